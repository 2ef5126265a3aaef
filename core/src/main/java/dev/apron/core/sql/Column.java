package dev.apron.core.sql;

/** One column of a {@link Table}. Any value but a list may be null. */
public record Column(String name, Type type, String meaning) {
    /** What a column holds, and as which class a {@link Row} has it. */
    public enum Type {
        /** Text that seldom repeats: any object, which stands for its {@code toString()}. */
        ID,
        /** Text that often repeats: any object, which stands for its {@code toString()}. */
        TEXT,
        /** A {@code List<String>}. */
        TEXTS,
        /** An {@code Instant} of whole microseconds. In SQL it is a timestamp in UTC. */
        TIME,
        /** An {@code Instant} of whole seconds, whose time in UTC is that of some clock. In SQL it has no zone. */
        LOCAL_TIME,
        /** An {@code Integer} or a {@code Long}. In SQL it is a BIGINT. */
        INTEGER,
        /** A {@code BigDecimal} that fits DECIMAL(28, 9). */
        DECIMAL,
        /** A {@code Boolean}. */
        BOOLEAN
    }
}
