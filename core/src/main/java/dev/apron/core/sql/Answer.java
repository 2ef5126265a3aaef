package dev.apron.core.sql;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the result of a query. An exception from it ends the query, and is passed on as it is. */
public interface Answer {
    /** Called once, before any row. */
    void columns(List<String> names) throws IOException;

    /**
     * A value is null, a {@code String}, {@code Boolean}, {@code Number}, {@code Instant}, {@code LocalDateTime} or {@code LocalDate}, or a
     * {@code List} or {@code Map} of such.
     */
    void row(List<@Nullable Object> values) throws IOException;
}
