package dev.apron.formats.model;

import static java.util.Objects.requireNonNullElse;

import dev.apron.formats.Content;
import java.lang.reflect.ParameterizedType;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Completes the dates that Cargo-IMP gives without a year or month. */
public final class Dates {
    /** Far enough to find a 29 February. */
    private static final int MONTHS_SEARCHED = 50;

    /** Whether a class of the model has a place for a date anywhere in it. Most have none. */
    private static final ClassValue<Boolean> DATED = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return type == Moment.class
                    || (type.isRecord()
                            && Stream.of(type.getRecordComponents())
                                    .map(component -> component.getGenericType() instanceof ParameterizedType list
                                            ? (Class<?>) list.getActualTypeArguments()[0]
                                            : component.getType())
                                    .anyMatch(this::get));
        }
    };

    private Dates() {}

    /** The date that fits what is known of a moment and lies nearest to another, if there is one. */
    public static @Nullable LocalDate nearest(@Nullable Moment moment, LocalDate near) {
        if (moment == null || moment.day() == null) {
            return null;
        }
        if (Math.abs(moment.day() - near.getDayOfMonth()) < 14
                && moment.day() >= 1
                && moment.day() <= near.lengthOfMonth()
                && requireNonNullElse(moment.month(), near.getMonthValue()) == near.getMonthValue()
                && requireNonNullElse(moment.year(), near.getYear()) == near.getYear()) {
            return near.withDayOfMonth(moment.day()); // The usual case, and no other month can be nearer.
        }
        YearMonth centre = YearMonth.of(requireNonNullElse(moment.year(), near.getYear()), near.getMonth());
        LocalDate best = null;
        for (int i = -MONTHS_SEARCHED; i <= MONTHS_SEARCHED; i++) {
            YearMonth month = centre.plusMonths(i);
            if ((moment.month() == null || moment.month() == month.getMonthValue())
                    && (moment.year() == null || moment.year() == month.getYear())
                    && month.isValidDay(moment.day())) {
                LocalDate date = month.atDay(moment.day());
                best = best == null || distance(date, near) <= distance(best, near) ? date : best;
            }
        }
        return best;
    }

    private static long distance(LocalDate one, LocalDate other) {
        return Math.abs(ChronoUnit.DAYS.between(one, other));
    }

    /** The content with every date completed: near a waybill's date of issue, or else near today. */
    public static Content completed(Content content, LocalDate today) {
        LocalDate issued = content instanceof Waybill waybill && waybill.issue() != null
                ? nearest(waybill.issue().date(), today)
                : null;
        return (Content) complete(content, requireNonNullElse(issued, today));
    }

    private static Object complete(Object value, LocalDate near) {
        if (value instanceof Moment moment) {
            LocalDate date = moment.year() == null || moment.month() == null ? nearest(moment, near) : null;
            return date == null
                    ? moment
                    : new Moment(
                            date.getYear(), date.getMonthValue(), date.getDayOfMonth(), moment.time(), moment.offset());
        }
        if (value instanceof List<?> list && !list.isEmpty()) {
            Object[] items = list.toArray();
            return completeAll(items, near) ? List.of(items) : list;
        }
        if (value instanceof Record && DATED.get(value.getClass())) {
            Shape shape = Shape.of(value.getClass());
            @Nullable Object[] values = shape.values(value);
            return completeAll(values, near) ? shape.make(values) : value;
        }
        return value;
    }

    /** Returns whether any has changed. What has not is not copied, which also makes it quick to compare. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean completeAll(@Nullable Object[] values, LocalDate near) {
        boolean changed = false;
        for (int i = 0; i < values.length; i++) {
            Object before = values[i];
            values[i] = before == null ? null : complete(before, near);
            changed |= values[i] != before;
        }
        return changed;
    }
}
