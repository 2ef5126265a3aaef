package dev.apron.formats.onerecord;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.apron.formats.Weight;
import dev.apron.formats.model.CustomsLine;
import dev.apron.formats.model.Dates;
import dev.apron.formats.model.FlightTime;
import dev.apron.formats.model.Moment;
import dev.apron.formats.model.Quantity;
import dev.apron.formats.model.ShipmentStatus;
import dev.apron.formats.model.StatusEvent;
import dev.apron.formats.model.StatusReport;
import dev.apron.formats.model.Uld;
import dev.apron.formats.model.Volume;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Status events, each for a shipment that carries its waybill's number. */
final class Statuses {
    /** These are about a flight as a whole, so Cargo-IMP dates them by it. */
    private static final Set<String> OF_FLIGHT = Set.of("BKD", "PRE", "MAN", "DEP");

    /** The event that stands in when a report has only remarks or customs lines. */
    private static final String NO_EVENT = "OSI";

    private static final Pattern CODE = Pattern.compile("[A-Z]{3}(_[A-Z]{4})?");

    private Statuses() {}

    static boolean isEvent(Node node) {
        return node.is("LogisticsEvent") || node.is("StatusUpdateEvent") || node.has("eventCode");
    }

    /** The status code, with a discrepancy as in {@code DIS_MSCA}; empty if the event has another kind of code. */
    static String code(Node event) {
        String code = Codes.peek(event, "eventCode");
        return CODE.matcher(code).matches() ? code : "";
    }

    /**
     * Whether the other formats can tell this event truly. They would report a planned event as one that has happened,
     * and an event of one piece as the whole shipment's.
     */
    static boolean isStatus(Node event) {
        String kind = Codes.peek(event, "eventTimeType");
        return !code(event).isEmpty()
                && (kind.isEmpty() || kind.equals("ACTUAL") || code(event).equals("BKD"))
                && isConsignment(subject(event));
    }

    private static boolean isConsignment(Node subject) {
        return subject.types.isEmpty() || subject.is("Shipment") || subject.is("Waybill");
    }

    static List<String> codes(Graph graph) {
        return inOrder(graph).stream()
                .map(event -> code(event).substring(0, 3))
                .filter(code -> !code.equals(NO_EVENT))
                .toList();
    }

    private static Node subject(Node event) {
        return event.peek(event.term("eventFor", "linkedObject"));
    }

    /** Reads the events of a graph, by shipment. */
    static StatusReport read(Graph graph, Node origin) {
        Map<Node, Node> waybills = new HashMap<>();
        Map<Node, Node> subjects = new HashMap<>();
        for (Node node : graph.nodes) {
            node.links("shipment").forEach(shipment -> waybills.putIfAbsent(shipment, node));
            node.links("events").forEach(event -> subjects.putIfAbsent(event, node));
        }
        Node nothing = graph.outside();
        Map<Node, List<Node>> events = new LinkedHashMap<>();
        for (Node event : inOrder(graph)) {
            Node subject = subjects.getOrDefault(event, event.has("linkedObject") ? subject(event) : nothing);
            if (isStatus(event) && isConsignment(subject)) {
                events.computeIfAbsent(subject, unused -> new ArrayList<>()).add(event);
            }
        }
        List<ShipmentStatus> shipments = new ArrayList<>();
        events.forEach((subject, own) -> {
            boolean ofWaybill = subject.is("Waybill") || subject.has("waybillNumber");
            Node shipment =
                    (ofWaybill ? subject.peek("shipment") : subject).placeAt(origin, "shipments:" + shipments.size());
            Node waybill = (ofWaybill ? subject : waybills.getOrDefault(shipment, graph.outside()))
                    .placeAt(shipment, "waybill");
            waybill.take("shipment", Set.of(shipment));
            subject.take("events", new HashSet<>(own));
            own.forEach(event -> event.take("linkedObject", Set.of(subject)));
            shipments.add(Annex.read(waybill, annex -> shipment(waybill, shipment, own, annex)));
        });
        return new StatusReport(List.copyOf(shipments), List.of());
    }

    /** Flattening reorders a document, so the events that Apron writes together are numbered. Others stay as they stand. */
    private static List<Node> inOrder(Graph graph) {
        Map<Node, Integer> positions = new LinkedHashMap<>();
        for (Node node : graph.nodes) {
            if (node.has("eventCode") && !code(node).isEmpty()) {
                positions.put(
                        node,
                        Annex.read(
                                node,
                                annex -> requireNonNullElse(annex.get("position", Integer.class), Integer.MAX_VALUE)));
            }
        }
        return positions.keySet().stream()
                .sorted(Comparator.comparing(positions::get))
                .toList();
    }

    private static ShipmentStatus shipment(Node waybill, Node shipment, List<Node> nodes, Annex annex) {
        List<Node> pieces = Pieces.open(shipment);
        Quantity whole = Pieces.quantity(shipment, pieces, annex);
        List<CustomsLine> customs = Customs.read(shipment, pieces);
        Set<Integer> ofEvents = new HashSet<>();
        List<StatusEvent> events = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i).placeAt(shipment, "events:" + i);
            StatusEvent event = Annex.read(node, own -> {
                List<CustomsLine> lines = new ArrayList<>();
                for (int line : own.list("ociLineNumbers", Integer.class)) {
                    if (line >= 1 && line <= customs.size() && ofEvents.add(line)) {
                        lines.add(customs.get(line - 1));
                    }
                }
                return event(node, whole, List.copyOf(lines), own);
            });
            if (!event.equals(StatusEvent.EMPTY.with(StatusEvent::code, NO_EVENT))) {
                events.add(event);
            }
        }
        Quantity quantity = whole;
        for (int i = 0; i < events.size() && quantity == null; i++) {
            Quantity recorded = events.get(i).quantity();
            quantity = recorded != null && "T".equals(recorded.code())
                    ? Quantity.total(recorded.pieces(), recorded.weight())
                    : null;
        }
        List<String> remarks = new ArrayList<>(Waybills.instructions(shipment, false));
        remarks.addAll(Waybills.instructions(shipment, true));
        return new ShipmentStatus(
                Waybills.awb(waybill),
                Codes.airport(waybill, "departureLocation"),
                Codes.airport(waybill, "arrivalLocation"),
                quantity,
                IntStream.range(0, customs.size())
                        .filter(i -> !ofEvents.contains(i + 1))
                        .mapToObj(customs::get)
                        .toList(),
                List.copyOf(events),
                List.copyOf(remarks));
    }

    private static StatusEvent event(Node node, @Nullable Quantity whole, List<CustomsLine> customs, Annex annex) {
        String full = requireNonNull(node.one("eventCode", Codes::capitals));
        String code = full.substring(0, 3);
        if (Codes.peek(node, "eventTimeType").equals("ACTUAL")) {
            Codes.read(node, "eventTimeType");
        }
        Moment at = Times.read(node, "eventDate");
        Integer dayShift = annex.get("dayShift", Integer.class);
        if (at != null && dayShift != null) {
            at = Moment.of(Times.date(at).minusDays(dayShift % 366), at.time(), at.offset());
        }
        Movements.Leg leg = Movements.readLeg(
                node.open("transportMovementReference"), at == null ? null : Times.date(at), OF_FLIGHT.contains(code));
        String place = node.term("eventLocation", "recordedAtLocation");
        String airport = Codes.airport(node, place);
        if (airport != null) {
            node.peek(place).moveTo("eventLocation");
        }
        Node counterpart = node.open(counterpart(code));
        return new StatusEvent(
                code,
                leg.flight(),
                at,
                dayShift,
                airport,
                quantity(node, whole, annex),
                leg.departure(),
                leg.arrival(),
                counterpart.text("name"),
                counterpart.text("airlineCode"),
                node.attempt("recordingOrganization", carrier -> carrier.text("airlineCode")),
                annex.get("transferManifest", String.class),
                full.length() > 3 ? full.substring(4) : annex.get("discrepancy", String.class),
                customs,
                annex.list("ulds", Uld.class));
    }

    /** An event that is not partial and counts nothing itself is about the whole shipment. */
    private static @Nullable Quantity quantity(Node event, @Nullable Quantity whole, Annex annex) {
        Boolean partial = Measures.flag(event, "partialEventIndicator");
        Integer pieces = Measures.count(event, "recordedPieceCount");
        Weight weight = Measures.weight(event, "recordedWeight");
        Volume volume = Measures.volume(event, "recordedVolume");
        boolean isPart = Boolean.TRUE.equals(partial);
        if (pieces == null && weight == null && volume == null && !isPart) {
            boolean unsaid = annex.get("quantity.none", String.class) != null;
            if (whole != null
                    && "T".equals(whole.code())
                    && !unsaid
                    && !code(event).equals(NO_EVENT)) {
                return Quantity.total(whole.pieces(), whole.weight());
            }
            event.release("partialEventIndicator");
            return null;
        }
        Quantity rest = requireNonNullElse(annex.get("quantity", Quantity.class), Quantity.EMPTY);
        // Fewer pieces than the shipment has are a part, whether or not the sender says so.
        isPart |=
                partial == null && pieces != null && whole != null && whole.pieces() != null && pieces < whole.pieces();
        return new Quantity(
                requireNonNullElse(rest.code(), isPart ? "P" : "T"),
                pieces,
                weight,
                volume,
                rest.densityGroup(),
                rest.totalPieces());
    }

    /** The property for the party or carrier that an event names. */
    private static String counterpart(String code) {
        return switch (code) {
            case "FOH", "RCS", "RCT", "DPU", "DOC" -> "transferredFrom";
            case "NFD" -> "notifiedOrganization";
            default -> "transferredTo";
        };
    }

    /** Returns the events, which stand at the top of the document. */
    static List<Node> write(StatusReport report, Node origin, LocalDate today) {
        List<Node> events = new ArrayList<>();
        for (ShipmentStatus status : report.shipments()) {
            Node shipment = origin.item("shipments", "Shipment");
            if (status.awb() != null
                    || status.origin() != null
                    || status.destination() != null
                    || status.quantity() != null) {
                Node waybill = shipment.child("waybill", "Waybill");
                Waybills.writeHeading(waybill, status.awb(), status.origin(), status.destination());
                Pieces.write(waybill, shipment, status.quantity());
            }
            Waybills.writeInstructions(shipment, status.remarks(), true);
            List<CustomsLine> customs = new ArrayList<>(status.customs());
            for (StatusEvent event : status.events().isEmpty()
                    ? List.of(StatusEvent.EMPTY.with(StatusEvent::code, NO_EVENT))
                    : status.events()) {
                Node node = shipment.item("events", "StatusUpdateEvent");
                write(event, node, today);
                if (event.quantity() == null && status.quantity() != null && !NO_EVENT.equals(event.code())) {
                    Annex.put(node, "quantity.none", true);
                }
                Annex.put(
                        node,
                        "ociLineNumbers",
                        IntStream.rangeClosed(
                                        customs.size() + 1,
                                        customs.size() + event.customs().size())
                                .boxed()
                                .toList());
                customs.addAll(event.customs());
                events.add(node);
            }
            Customs.write(shipment, customs);
            // Servers take events one by one, each pointing to its shipment.
            shipment.values("events").forEach(value -> value.implied = true);
            shipment.links("events").forEach(event -> event.link("eventFor", shipment));
        }
        for (int i = 0; i < events.size() && events.size() > 1; i++) {
            Annex.put(events.get(i), "position", i + 1);
        }
        return events;
    }

    /** An event that came without a shipment goes without one. */
    static void unlinkEmptyShipments(List<Node> events) {
        for (Node event : events) {
            Node shipment = event.peek("eventFor");
            if (shipment.isLink() && !Printer.hasAddress(shipment)) {
                event.properties.remove("eventFor");
            }
        }
    }

    private static void write(StatusEvent event, Node node, LocalDate today) {
        String code = requireNonNullElse(event.code(), "");
        boolean joined = event.discrepancy() != null
                && CODE.matcher(code + "_" + event.discrepancy()).matches();
        Codes.put(node, "eventCode", "StatusCode", joined ? code + "_" + event.discrepancy() : code);
        Annex.put(node, "discrepancy", joined ? null : event.discrepancy());
        Codes.putConstant(node, "eventTimeType", "ACTUAL");
        Moment at = event.at();
        LocalDate day = Dates.nearest(at, today);
        LocalDate flightDay =
                event.flight() == null ? null : Dates.nearest(event.flight().date(), requireNonNullElse(day, today));
        FlightTime departure = event.departure();
        if (at != null && day != null) {
            Times.put(node, "eventDate", day.plusDays(requireNonNullElse(event.dayShift(), 0)), at.time(), at.offset());
        } else if (code.equals("DEP")
                && flightDay != null
                && departure != null
                && departure.kind() == FlightTime.Kind.A) {
            Times.put(
                    node,
                    "eventDate",
                    flightDay.plusDays(requireNonNullElse(departure.dayShift(), 0)),
                    departure.time(),
                    null);
        }
        Annex.put(node, "dayShift", event.dayShift());
        Codes.putAirport(node, "eventLocation", event.airport());
        writeQuantity(event.quantity(), node);
        LocalDate base = flightDay == null ? day : flightDay;
        Movements.writeLeg(
                node,
                base == null
                        ? new Movements.Leg(event.flight(), null, null)
                        : new Movements.Leg(event.flight(), departure, event.arrival()),
                flightDay,
                requireNonNullElse(base, today));
        if (event.name() != null || event.carrier() != null) {
            node.child(counterpart(code), event.carrier() == null ? "Company" : "Carrier")
                    .put("name", event.name())
                    .put("airlineCode", event.carrier());
        }
        if (event.reportingCarrier() != null) {
            node.child("recordingOrganization", "Carrier").put("airlineCode", event.reportingCarrier());
        }
        Annex.put(node, "transferManifest", event.transferManifest());
        Annex.put(node, "ulds", event.ulds());
    }

    private static void writeQuantity(@Nullable Quantity quantity, Node event) {
        if (quantity == null) {
            return;
        }
        String code = requireNonNullElse(quantity.code(), "T");
        event.put("partialEventIndicator", !code.equals("T")).put("recordedPieceCount", quantity.pieces());
        Measures.put(event, "recordedWeight", quantity.weight());
        Measures.put(event, "recordedVolume", quantity.volume());
        Annex.put(
                event,
                "quantity",
                new Quantity(
                        code.equals("T") || code.equals("P") ? null : code,
                        null,
                        null,
                        null,
                        quantity.densityGroup(),
                        quantity.totalPieces()));
    }
}
