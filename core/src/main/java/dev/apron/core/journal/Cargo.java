package dev.apron.core.journal;

import static java.util.Objects.requireNonNullElse;

import dev.apron.formats.AwbNumber;
import dev.apron.formats.Content;
import dev.apron.formats.Weight;
import dev.apron.formats.model.Booking;
import dev.apron.formats.model.Consignment;
import dev.apron.formats.model.Dates;
import dev.apron.formats.model.Flight;
import dev.apron.formats.model.FlightTime;
import dev.apron.formats.model.House;
import dev.apron.formats.model.HouseList;
import dev.apron.formats.model.Manifest;
import dev.apron.formats.model.Moment;
import dev.apron.formats.model.Party;
import dev.apron.formats.model.Quantity;
import dev.apron.formats.model.ShipmentStatus;
import dev.apron.formats.model.StatusEvent;
import dev.apron.formats.model.StatusReport;
import dev.apron.formats.model.Stop;
import dev.apron.formats.model.UnloadingPoint;
import dev.apron.formats.model.Waybill;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The shipments and events that a message tells of, in far less memory than its whole content. */
public record Cargo(List<Lot> lots, List<Event> events) {
    public static final Cargo NONE = new Cargo(List.of(), List.of());

    /** A waybill, a house, a booking or a line of a manifest. */
    public record Lot(
            @Nullable AwbNumber awb,
            @Nullable String house,
            @Nullable String origin,
            List<String> stopovers,
            @Nullable String destination,
            @Nullable Integer pieces,
            @Nullable Weight weight,
            @Nullable String shipper,
            @Nullable String consignee) {}

    /**
     * A status of a shipment.
     *
     * @param time by the clock of the station
     */
    public record Event(
            @Nullable AwbNumber awb,
            @Nullable String origin,
            @Nullable String destination,
            @Nullable Integer totalPieces,
            @Nullable String code,
            @Nullable LocalDateTime time,
            @Nullable String airport,
            @Nullable String flight,
            @Nullable Integer pieces) {}

    /** Dates with no year or month are completed near the time of receipt. */
    public static Cargo of(Content content, Instant received) {
        if (content instanceof Waybill waybill) {
            return new Cargo(List.of(lot(waybill)), List.of());
        }
        if (content instanceof StatusReport report) {
            return new Cargo(List.of(), events(report, LocalDate.ofInstant(received, ZoneOffset.UTC)));
        }
        if (content instanceof HouseList list) {
            List<House> houses = list.houses().isEmpty() ? List.of(House.EMPTY) : list.houses();
            return new Cargo(houses.stream().map(house -> lot(list, house)).toList(), List.of());
        }
        if (content instanceof Manifest manifest) {
            List<Lot> lots = new ArrayList<>();
            for (UnloadingPoint point : manifest.points()) {
                point.loose().forEach(loose -> lots.add(lot(loose, List.of(), null, null)));
                point.ulds().forEach(uld -> uld.consignments().forEach(in -> lots.add(lot(in, List.of(), null, null))));
            }
            return new Cargo(lots, List.of());
        }
        if (content instanceof Booking booking && booking.consignment() != null) {
            Consignment cargo = booking.consignment();
            List<String> stopovers =
                    stopovers(booking.legs(), Flight::destination, cargo.origin(), cargo.destination());
            return new Cargo(List.of(lot(cargo, stopovers, booking.shipper(), booking.consignee())), List.of());
        }
        return NONE;
    }

    /** The events of a status. A waybill counts as one with the code {@code FWB}. */
    static List<Event> milestones(Content content, Instant received) {
        if (content instanceof Waybill waybill) {
            Lot lot = lot(waybill);
            return List.of(new Event(
                    lot.awb(), lot.origin(), lot.destination(), lot.pieces(), "FWB", null, null, null, lot.pieces()));
        }
        return content instanceof StatusReport ? of(content, received).events() : List.of();
    }

    private static Lot lot(Waybill waybill) {
        Quantity quantity = requireNonNullElse(waybill.quantity(), Quantity.EMPTY);
        return new Lot(
                waybill.awb(),
                null,
                waybill.origin(),
                stopovers(waybill.routing(), Stop::airport, waybill.origin(), waybill.destination()),
                waybill.destination(),
                quantity.pieces(),
                quantity.weight(),
                name(waybill.shipper()),
                name(waybill.consignee()));
    }

    private static Lot lot(HouseList master, House house) {
        return new Lot(
                master.awb(),
                house.number(),
                either(house.origin(), master.origin()),
                List.of(),
                either(house.destination(), master.destination()),
                house.pieces(),
                house.weight(),
                name(house.shipper()),
                name(house.consignee()));
    }

    private static Lot lot(
            Consignment cargo, List<String> stopovers, @Nullable Party shipper, @Nullable Party consignee) {
        Quantity quantity = requireNonNullElse(cargo.quantity(), Quantity.EMPTY);
        return new Lot(
                cargo.awb(),
                null,
                cargo.origin(),
                stopovers,
                cargo.destination(),
                quantity.pieces(),
                quantity.weight(),
                name(shipper),
                name(consignee));
    }

    private static <T> List<String> stopovers(
            List<T> steps, Function<T, @Nullable String> to, @Nullable String origin, @Nullable String destination) {
        List<String> airports = null;
        for (int i = 0; i < steps.size(); i++) {
            String airport = to.apply(steps.get(i));
            if (airport != null && !airport.equals(origin) && !airport.equals(destination)) {
                airports = airports == null ? new ArrayList<>(2) : airports;
                airports.add(airport);
            }
        }
        return airports == null ? List.of() : airports;
    }

    private static @Nullable String name(@Nullable Party party) {
        if (party == null || party.name().isEmpty()) {
            return null;
        }
        return party.name().size() == 1 ? party.name().get(0) : String.join(" ", party.name());
    }

    private static List<Event> events(StatusReport report, LocalDate today) {
        List<Event> events = new ArrayList<>(1);
        for (ShipmentStatus shipment : report.shipments()) {
            Quantity whole = requireNonNullElse(shipment.quantity(), Quantity.EMPTY);
            for (StatusEvent event : shipment.events()) {
                Flight flight = requireNonNullElse(event.flight(), Flight.EMPTY);
                events.add(new Event(
                        shipment.awb(),
                        shipment.origin(),
                        shipment.destination(),
                        either(whole.totalPieces(), whole.pieces()),
                        event.code(),
                        time(event, flight, today),
                        either(event.airport(), flight.origin()),
                        flight.number() == null ? null : requireNonNullElse(flight.carrier(), "") + flight.number(),
                        either(
                                requireNonNullElse(event.quantity(), Quantity.EMPTY)
                                        .pieces(),
                                whole.pieces())));
            }
        }
        return events;
    }

    /** A departure has no time of its own in Cargo-IMP, but that of its flight. */
    private static @Nullable LocalDateTime time(StatusEvent event, Flight flight, LocalDate today) {
        Moment at = event.at();
        if (at != null && at.time() != null) {
            return time(at, at.time(), event.dayShift(), today);
        }
        FlightTime departure = event.departure();
        return "DEP".equals(event.code()) && departure != null && departure.time() != null
                ? time(flight.date(), departure.time(), departure.dayShift(), today)
                : null;
    }

    private static @Nullable LocalDateTime time(
            @Nullable Moment day, LocalTime time, @Nullable Integer shift, LocalDate today) {
        LocalDate date = Dates.nearest(day, today);
        return date == null || date.getYear() < 1900 || date.getYear() > 9000
                ? null
                : date.plusDays(requireNonNullElse(shift, 0)).atTime(time);
    }

    private static <T> @Nullable T either(@Nullable T first, @Nullable T second) {
        return first != null ? first : second;
    }
}
