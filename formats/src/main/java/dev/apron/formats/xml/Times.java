package dev.apron.formats.xml;

import dev.apron.formats.Ascii;
import dev.apron.formats.model.Moment;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Dates and times as XML spells them. Read by position, since a formatter would cost as much as the whole parse. */
final class Times {
    private static final int DATE_LENGTH = "2026-03-10".length();
    private static final int MAX_LENGTH = "2026-03-10T14:30:00.123456789+01:00".length();

    private Times() {}

    /** Time, seconds and offset may each be absent. */
    static @Nullable Moment parse(String raw) {
        String text = raw.strip().toUpperCase(Locale.ROOT);
        if (text.length() > MAX_LENGTH || !text.startsWith("-", 4) || !text.startsWith("-", 7)) {
            return null;
        }
        try {
            LocalDate date = LocalDate.of(digits(text, 0, 4), digits(text, 5, 2), digits(text, 8, 2));
            int end = DATE_LENGTH;
            LocalTime time = null;
            if ((text.startsWith("T", end) || text.startsWith(" ", end)) && text.startsWith(":", end + 3)) {
                time = LocalTime.of(digits(text, end + 1, 2), digits(text, end + 4, 2));
                end += 6;
                if (text.startsWith(":", end)) {
                    time = time.withSecond(digits(text, end + 1, 2));
                    end += 3;
                }
                if (text.startsWith(".", end)) {
                    int fraction = Ascii.afterDigits(text, end + 1);
                    time = time.withNano(digits(text.substring(end + 1, fraction) + "000000000", 0, 9));
                    end = fraction;
                }
            }
            return Moment.of(date, time, end == text.length() ? null : ZoneOffset.of(text.substring(end)));
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static int digits(String text, int from, int count) {
        if (Ascii.afterDigits(text, from) < from + count) {
            throw new DateTimeException("A digit is missing.");
        }
        return Integer.parseInt(text, from, from + count, 10);
    }

    /** Empty unless the date is whole. */
    static String print(Moment moment) {
        LocalDate date = date(moment);
        if (date == null) {
            return "";
        }
        LocalTime time = moment.time() == null ? LocalTime.MIDNIGHT : moment.time();
        // Most times are whole minutes, and the formatter takes microseconds.
        boolean whole = time.getSecond() == 0 && time.getNano() == 0;
        return date + "T" + (whole ? time + ":00" : DateTimeFormatter.ISO_LOCAL_TIME.format(time))
                + (moment.offset() == null ? "" : moment.offset());
    }

    static @Nullable LocalDate date(@Nullable Moment moment) {
        if (moment == null || moment.year() == null || moment.month() == null || moment.day() == null) {
            return null;
        }
        boolean exists = moment.month() >= 1
                && moment.month() <= 12
                && YearMonth.of(moment.year(), moment.month()).isValidDay(moment.day());
        return exists ? LocalDate.of(moment.year(), moment.month(), moment.day()) : null;
    }

    static @Nullable Moment withoutMidnight(@Nullable Moment moment) {
        return moment != null && LocalTime.MIDNIGHT.equals(moment.time())
                ? new Moment(moment.year(), moment.month(), moment.day(), null, moment.offset())
                : moment;
    }
}
