package dev.apron.formats.onerecord;

import static java.util.Objects.requireNonNullElse;

import dev.apron.formats.model.Dates;
import dev.apron.formats.model.Flight;
import dev.apron.formats.model.FlightTime;
import dev.apron.formats.model.Moment;
import dev.apron.formats.model.Stop;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Flights as {@code TransportMovement}s: those of a waybill's booking, and the one that an event refers to. */
final class Movements {
    record Route(List<Flight> flights, List<Stop> stops) {}

    record Leg(
            @Nullable Flight flight,
            @Nullable FlightTime departure,
            @Nullable FlightTime arrival) {}

    private static final Pattern IDENTIFIER = Pattern.compile(
            "(?i)([A-Z]{3}(?= ?\\d{3})|[A-Z0-9]{2})? ?(\\d{1,5}[A-Z]?)?(?:/(\\d\\d[A-Z]{3}\\d{4}|\\d{4}-\\d\\d-\\d\\d))?");
    private static final DateTimeFormatter DAY = Times.pattern("ddMMMuuuu");
    private static final String TIMES = "movementTimes";

    private Movements() {}

    static Route readRoute(Node booking) {
        List<Node> movements = new ArrayList<>();
        for (Node sequence :
                booking.openAll("activitySequences", "sequenceNumber", one -> isFlight(one.peek("activity")))) {
            movements.add(sequence.open("activity"));
        }
        boolean routed = movements.stream().anyMatch(movement -> movement.has("operatingParties"));
        List<Flight> flights = new ArrayList<>();
        List<Stop> stops = new ArrayList<>();
        for (Node movement : movements) {
            Flight flight = flight(movement);
            Node time = time(movement, "D", "S");
            flight = time == null ? flight : flight.with(Flight::date, Times.readDay(time, "movementTimestamp"));
            boolean numbered = flight.carrier() != null || flight.date() != null;
            if (numbered) {
                flights.add(flight);
            }
            String operator = operator(movement);
            if (operator != null || (flight.destination() != null && !(routed && numbered))) {
                stops.add(new Stop(flight.destination(), operator == null ? flight.carrier() : operator));
            }
        }
        return new Route(List.copyOf(flights), List.copyOf(stops));
    }

    private static boolean isFlight(Node activity) {
        String stage = Codes.peek(activity, "modeQualifier");
        return (activity.is("TransportMovement") || activity.has("arrivalLocation"))
                && !activity.isLink()
                && !stage.equals("PRE_CARRIAGE")
                && !stage.equals("ON_CARRIAGE");
    }

    private static @Nullable String operator(Node movement) {
        if (!movement.peek("operatingParties").peek("partyDetails").has("airlineCode")) {
            return null;
        }
        Node party = movement.open("operatingParties");
        Codes.read(party, "partyRole");
        return party.open("partyDetails").text("airlineCode");
    }

    /** A flight goes with the step of the routing at the same position, if both name the same carrier. */
    static void writeRoute(Node waybill, Route route, @Nullable String origin, LocalDate near) {
        for (int i = 0; i < Math.max(route.flights.size(), route.stops.size()); i++) {
            Flight flight = i < route.flights.size() ? route.flights.get(i) : null;
            Stop stop = i < route.stops.size() ? route.stops.get(i) : null;
            Node movement = stop == null ? null : stop(waybill, stop);
            if (flight == null) {
                continue;
            }
            String from = flight.origin();
            if (stop != null && movement != null && flies(flight, stop)) {
                String previous = i == 0 ? origin : route.stops.get(i - 1).airport();
                from = from == null && flight.destination() == null ? previous : from;
            } else {
                movement = movement(waybill);
                Codes.putAirport(movement, "arrivalLocation", flight.destination());
            }
            Codes.putAirport(movement, "departureLocation", from);
            movement.put("transportIdentifier", identifier(flight, null));
            if (Dates.nearest(flight.date(), near) != null) {
                Times.put(putTime(movement, "SD"), "movementTimestamp", flight.date(), near);
            }
        }
    }

    private static boolean flies(Flight flight, Stop stop) {
        return stop.carrier() != null
                && stop.carrier().equals(flight.carrier())
                && (flight.destination() == null || flight.destination().equals(stop.airport()));
    }

    private static Node stop(Node waybill, Stop stop) {
        Node movement = movement(waybill);
        Codes.putAirport(movement, "arrivalLocation", stop.airport());
        if (stop.carrier() != null) {
            Node party = movement.child("operatingParties", "Party");
            Codes.put(party, "partyRole", "ParticipantIdentifier", "AIR");
            party.child("partyDetails", "Carrier").put("airlineCode", stop.carrier());
        }
        return movement;
    }

    private static Node movement(Node waybill) {
        Node booking = waybill.child("referredBookingOption", "Booking");
        Node sequence = booking.item("activitySequences", "ActivitySequence");
        return sequence.put(
                        "sequenceNumber",
                        String.valueOf(booking.values("activitySequences").size()))
                .child("activity", "TransportMovement");
    }

    /**
     * The flight of an event, with its times counted in days from the flight's date.
     *
     * @param eventDay from which to count instead, if the flight has no date
     */
    static Leg readLeg(Node movement, @Nullable LocalDate eventDay, boolean needsDate) {
        Flight flight = flight(movement);
        Node departure = time(movement, "D", "AES");
        Node arrival = time(movement, "A", "AES");
        Moment leaves = departure == null ? null : Times.read(departure, "movementTimestamp");
        LocalDate day = flight.date() == null ? eventDay : Times.date(flight.date());
        if (flight.date() == null && !flight.equals(Flight.EMPTY) && leaves != null && (needsDate || day == null)) {
            day = Times.date(leaves);
            flight = flight.with(Flight::date, Moment.of(day, null, null));
        }
        return new Leg(
                flight.equals(Flight.EMPTY) ? null : flight, flightTime(departure, day), flightTime(arrival, day));
    }

    private static @Nullable FlightTime flightTime(@Nullable Node time, @Nullable LocalDate day) {
        Moment moment = time == null ? null : Times.read(time, "movementTimestamp");
        if (time == null || moment == null) {
            return null;
        }
        int shift = day == null ? 0 : (int) ChronoUnit.DAYS.between(day, Times.date(moment));
        return new FlightTime(
                FlightTime.Kind.valueOf(milestone(time).substring(0, 1)), moment.time(), shift == 0 ? null : shift);
    }

    static void writeLeg(Node event, Leg leg, @Nullable LocalDate flightDay, LocalDate day) {
        if (leg.flight == null && leg.departure == null && leg.arrival == null) {
            return;
        }
        Node movement = event.child("transportMovementReference", "TransportMovement");
        if (leg.flight != null) {
            movement.put("transportIdentifier", identifier(leg.flight, flightDay));
            Codes.putAirport(movement, "departureLocation", leg.flight.origin());
            Codes.putAirport(movement, "arrivalLocation", leg.flight.destination());
        }
        putTime(movement, "D", leg.departure, day);
        putTime(movement, "A", leg.arrival, day);
    }

    private static void putTime(Node movement, String direction, @Nullable FlightTime time, LocalDate day) {
        if (time != null && time.kind() != null && time.time() != null) {
            LocalDate shifted = day.plusDays(requireNonNullElse(time.dayShift(), 0));
            Times.put(putTime(movement, time.kind() + direction), "movementTimestamp", shifted, time.time(), null);
        }
    }

    private static Node putTime(Node movement, String milestone) {
        Node time = movement.make(TIMES, TIMES + ":" + milestone, "MovementTime");
        Codes.put(time, "movementMilestone", "MovementIndicator", milestone);
        return time;
    }

    /** Opens the departure (D) or arrival (A) time of the first of these kinds that is given. */
    private static @Nullable Node time(Node movement, String direction, String kinds) {
        for (int i = 0; i < kinds.length(); i++) {
            String wanted = kinds.charAt(i) + direction;
            for (Node time : movement.links(TIMES)) {
                if (time.has("movementTimestamp") && milestone(time).equals(wanted)) {
                    List.of("movementMilestone", "movementTimeType", "direction")
                            .forEach(term -> Codes.read(time, term));
                    movement.take(TIMES, Set.of(time));
                    return time.placeAt(movement, TIMES + ":" + wanted);
                }
            }
        }
        return null;
    }

    /** Such as SD, the scheduled departure. Some senders give a direction and a kind instead. */
    private static String milestone(Node time) {
        String milestone = Codes.peek(time, "movementMilestone");
        String kind = Codes.peek(time, "movementTimeType");
        String direction = Codes.peek(time, "direction");
        return !milestone.isEmpty() || kind.isEmpty() || !direction.endsWith("BOUND")
                ? milestone
                : kind.charAt(0) + (direction.equals("OUTBOUND") ? "D" : "A");
    }

    private static Flight flight(Node movement) {
        Flight flight = requireNonNullElse(movement.one("transportIdentifier", Movements::parse), Flight.EMPTY);
        return new Flight(
                flight.carrier(),
                flight.number(),
                flight.date(),
                Codes.airport(movement, "departureLocation"),
                Codes.airport(movement, "arrivalLocation"),
                null,
                null);
    }

    private static @Nullable Flight parse(Value identifier) {
        String text = identifier.text();
        Matcher parts = IDENTIFIER.matcher(text == null ? "?" : text.strip().toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            return null;
        }
        String day = parts.group(3);
        try {
            Moment date = day == null
                    ? null
                    : Moment.of(day.contains("-") ? LocalDate.parse(day) : LocalDate.parse(day, DAY), null, null);
            return new Flight(parts.group(1), parts.group(2), date, null, null, null, null);
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static @Nullable String identifier(Flight flight, @Nullable LocalDate day) {
        String identifier = requireNonNullElse(flight.carrier(), "")
                + requireNonNullElse(flight.number(), "")
                + (day == null ? "" : "/" + DAY.format(day).toUpperCase(Locale.ROOT));
        return identifier.isEmpty() ? null : identifier;
    }
}
