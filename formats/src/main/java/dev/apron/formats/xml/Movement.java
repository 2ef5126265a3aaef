package dev.apron.formats.xml;

import static java.util.Objects.requireNonNullElse;

import dev.apron.formats.model.Flight;
import dev.apron.formats.model.FlightTime;
import dev.apron.formats.model.Moment;
import dev.apron.formats.model.StatusEvent;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The where and when of a status event. The model counts days from the date of the flight, as Cargo-IMP does, whereas
 * Cargo-XML gives each time its own date.
 */
record Movement(
        @Nullable Flight flight,
        @Nullable Moment at,
        @Nullable Integer dayShift,
        @Nullable String airport,
        @Nullable FlightTime departure,
        @Nullable FlightTime arrival,
        @Nullable String carrier) {

    static final Movement EMPTY = new Movement(null, null, null, null, null, null, null);

    /** The events that are dated by their flight, and have a route in place of an airport. */
    private static final Set<String> OF_A_FLIGHT = Set.of("BKD", "PRE", "MAN", "DEP");

    /** A time of its own date, and whether it is actual, estimated or scheduled. */
    private record Timed(@Nullable Moment moment, @Nullable String kind) {
        static Timed of(@Nullable FlightTime time, @Nullable LocalDate date) {
            return time == null || time.time() == null || date == null
                    ? new Timed(null, null)
                    : new Timed(
                            Moment.of(date.plusDays(requireNonNullElse(time.dayShift(), 0)), time.time(), null),
                            Objects.toString(time.kind(), null));
        }

        Timed bind(Binding xml, String event) {
            Moment bound = xml.localTime(event + "OccurrenceDateTime", moment);
            String code = xml.peek(event + "DateTimeTypeCode", kind);
            boolean known = bound != null && ("A".equals(code) || "E".equals(code) || "S".equals(code));
            xml.implied(event + "DateTimeTypeCode", known ? code : null);
            return new Timed(bound, known ? code : null);
        }

        boolean isDateOnly() {
            return "S".equals(kind) && moment != null && LocalTime.MIDNIGHT.equals(moment.time());
        }

        @Nullable
        FlightTime from(@Nullable LocalDate date) {
            return moment == null || moment.time() == null
                    ? null
                    : new FlightTime(
                            kind == null ? null : FlightTime.Kind.valueOf(kind), moment.time(), days(date, moment));
        }
    }

    static Movement of(StatusEvent event) {
        return new Movement(
                event.flight(),
                event.at(),
                event.dayShift(),
                event.airport(),
                event.departure(),
                event.arrival(),
                event.carrier());
    }

    Movement bind(Binding xml, String code, boolean transfer) {
        boolean ofAFlight = OF_A_FLIGHT.contains(code);
        Flight given = requireNonNullElse(flight, Flight.EMPTY);
        LocalDate base = Times.date(ofAFlight && given.date() != null ? given.date() : at);

        Flight id = requireNonNullElse(xml.value("ID", Leaf.FLIGHT, flight), Flight.EMPTY);
        Moment due =
                scheduledDay(xml.in("ScheduledArrivalEvent"), ofAFlight || dayShift == null ? null : base, ofAFlight);
        Timed arrived = Timed.of(arrival, base).bind(xml.in("ArrivalEvent"), "Arrival");
        Timed left = leaving(ofAFlight, base).bind(xml.in("DepartureEvent"), "Departure");
        String other = transfer ? xml.in("CarrierParty").code("PrimaryID", carrier) : null;
        List<String> places = xml.each(
                "SpecifiedLocation",
                places(given),
                "",
                (one, place) -> requireNonNullElse(Common.airport(one, place), ""));
        Binding specified = xml.in("SpecifiedEvent");
        Timed offered = happening(ofAFlight, base, left);
        Moment when = specified.value("OccurrenceDateTime", Leaf.TIME, offered.moment());
        Timed event = new Timed(when, specified.peek("DateTimeTypeCode", offered.kind()));
        boolean standsIn =
                ofAFlight && (event.isDateOnly() || (when != null && when.offset() == null && event.equals(left)));
        specified.implied("DateTimeTypeCode", when == null ? null : standsIn ? event.kind() : "A");

        Moment date = null;
        if (ofAFlight) {
            LocalDate day = Times.date(event.isDateOnly() ? when : left.moment());
            date = day == null ? null : Moment.of(day, null, null);
            when = standsIn ? null : when;
        } else if (left.kind() == null && left.moment() != null && code.equals("CRC")) {
            date = Times.withoutMidnight(left.moment());
            left = new Timed(null, null);
        }
        LocalDate from = Times.date(ofAFlight && date != null ? date : due != null ? due : when);
        Integer shift = due == null || when == null ? null : days(from, when);
        if (shift != null && from != null && when != null) {
            when = Moment.of(from, when.time(), when.offset());
        }
        int route = places.size() - 2;
        Flight flown = new Flight(
                id.carrier(),
                id.number(),
                date,
                route < 0 ? null : places.get(route),
                route < 0 ? null : places.get(route + 1),
                null,
                null);
        return new Movement(
                flown.equals(Flight.EMPTY) ? null : flown,
                when,
                shift,
                route == 0 ? null : Common.at(places, 0),
                left.from(from),
                arrived.from(from),
                other);
    }

    /** The day for which an arrival was planned, if it happened on another. */
    private static @Nullable Moment scheduledDay(Binding xml, @Nullable LocalDate day, boolean ofAFlight) {
        Moment offered = day == null ? null : Moment.of(day, null, null);
        String text = xml.peek("ScheduledOccurrenceDateTime", offered == null ? null : Times.print(offered));
        return !ofAFlight && text != null && text.endsWith("T00:00:00")
                ? xml.value("ScheduledOccurrenceDateTime", Leaf.DATE, offered)
                : null;
    }

    /** A report to customs names the date of a flight without any time. */
    private Timed leaving(boolean ofAFlight, @Nullable LocalDate base) {
        return !ofAFlight && departure == null && flight != null
                ? new Timed(flight.date(), null)
                : Timed.of(departure, base);
    }

    /** An event of a flight happens when that leaves. Without such a time, a scheduled midnight carries the date. */
    private Timed happening(boolean ofAFlight, @Nullable LocalDate base, Timed left) {
        LocalDate day = Times.date(at);
        if (at != null && day != null) {
            return new Timed(Moment.of(day.plusDays(requireNonNullElse(dayShift, 0)), at.time(), at.offset()), "A");
        }
        if (!ofAFlight || base == null) {
            return new Timed(null, null);
        }
        boolean sameDay = left.moment() != null && base.equals(Times.date(left.moment()));
        return sameDay ? left : new Timed(Moment.of(base, null, null), "S");
    }

    /** One place is the airport, two are a route, and three are both. */
    private List<String> places(Flight given) {
        boolean routed = given.origin() != null && given.destination() != null;
        String one = airport != null || routed ? airport : given.origin();
        return Common.concat(Common.listOf(one), routed ? List.of(given.origin(), given.destination()) : List.of());
    }

    private static @Nullable Integer days(@Nullable LocalDate from, Moment to) {
        LocalDate date = Times.date(to);
        return from == null || date == null || from.equals(date) ? null : (int) ChronoUnit.DAYS.between(from, date);
    }
}
