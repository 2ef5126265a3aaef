package dev.apron.formats.model;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * A date and time, of which Cargo-IMP mostly leaves out the year and sometimes the month.
 *
 * @param month 1 to 12
 */
public record Moment(
        @Nullable Integer year,
        @Nullable Integer month,
        @Nullable Integer day,
        @Nullable LocalTime time,
        @Nullable ZoneOffset offset)
        implements Editable<Moment> {
    public static final Moment EMPTY = Records.empty(Moment.class);

    public static Moment of(LocalDate date, @Nullable LocalTime time, @Nullable ZoneOffset offset) {
        return new Moment(date.getYear(), date.getMonthValue(), date.getDayOfMonth(), time, offset);
    }
}
