package dev.apron.formats.onerecord;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.apron.formats.Ascii;
import dev.apron.formats.model.Dates;
import dev.apron.formats.model.Moment;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times. A time without an offset is local, and is written so: no zone is ever made up. */
final class Times {
    private static final Pattern DATE_TIME = Pattern.compile(
            "(\\d{4})-(\\d\\d)-(\\d\\d)(?:[Tt ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?))?([Zz]|[+-]\\d\\d(?::?\\d\\d)?)?");

    private Times() {}

    static @Nullable Moment read(Node node, String term) {
        return node.one(term, value -> {
            String text = value.text();
            Moment moment = text == null ? null : parse(text.strip());
            if (text != null && moment == null) {
                node.graph.faults.error(
                        "ONE_RECORD_DATE",
                        value.offset,
                        term + " is " + Ascii.quote(text)
                                + "; give a date and time such as 2026-04-16T11:41:00+02:00.");
            }
            return moment;
        });
    }

    /** For a property that means a day, but must be a date and time: local midnight stands for no time. */
    static @Nullable Moment readDay(Node node, String term) {
        Moment moment = read(node, term);
        return moment != null && moment.offset() == null && LocalTime.MIDNIGHT.equals(moment.time())
                ? Moment.of(date(moment), null, null)
                : moment;
    }

    private static @Nullable Moment parse(String text) {
        Matcher parts = DATE_TIME.matcher(text);
        try {
            return parts.matches()
                    ? Moment.of(
                            LocalDate.of(
                                    Integer.parseInt(parts.group(1)),
                                    Integer.parseInt(parts.group(2)),
                                    Integer.parseInt(parts.group(3))),
                            parts.group(4) == null ? null : LocalTime.parse(parts.group(4)),
                            parts.group(5) == null
                                    ? null
                                    : ZoneOffset.of(parts.group(5).toUpperCase(Locale.ROOT)))
                    : null;
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** The date of a moment that was read here, and so has all its parts. */
    static LocalDate date(Moment complete) {
        return LocalDate.of(
                requireNonNull(complete.year()), requireNonNull(complete.month()), requireNonNull(complete.day()));
    }

    static void put(
            Node node, String term, @Nullable LocalDate date, @Nullable LocalTime time, @Nullable ZoneOffset offset) {
        if (date != null) {
            String text = date.atTime(requireNonNullElse(time, LocalTime.MIDNIGHT))
                    .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
            node.add(term, Value.literal(offset == null ? text : text + offset, "xsd:dateTime", null, 0));
        }
    }

    static void put(Node node, String term, @Nullable Moment moment, LocalDate near) {
        if (moment != null) {
            put(node, term, Dates.nearest(moment, near), moment.time(), moment.offset());
        }
    }

    /** Reads and writes dates with English months in any case, such as {@code 16APR2026}. */
    static DateTimeFormatter pattern(String pattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .toFormatter(Locale.ENGLISH);
    }
}
