package dev.apron.store.embedded.sql;

import dev.apron.core.sql.Answer;
import dev.apron.core.sql.BadQuery;
import dev.apron.core.sql.Sql;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Brings the rows of a query out of DuckDB. Its driver puts 2,048 rows at a time on the heap, so DuckDB itself is
 * made to turn all that can be large into text, and to refuse a row with too much of it. The whole answer lies in
 * memory that DuckDB does not count, so that has a limit too.
 */
final class Fetching {
    static final int LONGEST_ROW = 16_000;
    static final int MOST_MEGABYTES = 256;
    static final String TOO_LONG = "too much to fetch";
    private static final int MOST_COLUMNS = 250;

    private enum Kind {
        PLAIN,
        TIME,
        LOCAL_TIME,
        DATE,
        NESTED,
        TEXT;

        static Kind of(String type) {
            if (type.endsWith("]") || type.matches("(?s)(STRUCT|MAP|TUPLE)\\(.*")) {
                return NESTED;
            }
            if (type.matches("BOOLEAN|U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL.*")) {
                return PLAIN;
            }
            if (type.equals("TIMESTAMP_S")) {
                return LOCAL_TIME;
            }
            return type.startsWith("TIMESTAMP") ? TIME : type.equals("DATE") ? DATE : TEXT;
        }
    }

    private final List<String> names = new ArrayList<>();
    private final List<Kind> kinds = new ArrayList<>();

    Fetching(ResultSetMetaData columns) throws SQLException {
        if (columns.getColumnCount() > MOST_COLUMNS) {
            throw new BadQuery("it gives more than " + MOST_COLUMNS + " columns; select fewer");
        }
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            names.add(columns.getColumnLabel(i));
            kinds.add(Kind.of(columns.getColumnTypeName(i)));
        }
    }

    /** The query to run in place of the one that was described. */
    String around(String sql) {
        List<String> aliases = new ArrayList<>();
        List<String> values = new ArrayList<>();
        List<String> lengths = new ArrayList<>(List.of("0"));
        for (int i = 0; i < kinds.size(); i++) {
            String name = "c" + i;
            aliases.add(name);
            values.add(
                    switch (kinds.get(i)) {
                        case PLAIN, DATE -> name;
                        case TIME, LOCAL_TIME -> "CAST(" + name + " AS TIMESTAMP)";
                        case NESTED -> "CAST(to_json(" + name + ") AS VARCHAR)";
                        case TEXT -> "CAST(" + name + " AS VARCHAR)";
                    });
            if (kinds.get(i) == Kind.NESTED || kinds.get(i) == Kind.TEXT) {
                lengths.add("coalesce(strlen(" + values.get(i) + "), 0)");
            }
        }
        String length = String.join(" + ", lengths);
        String tooMuch = "%s > %s OR sum(%s + %s) OVER (ROWS UNBOUNDED PRECEDING) > %s"
                .formatted(length, LONGEST_ROW, length, 16 * kinds.size(), MOST_MEGABYTES << 20);
        return "SELECT %s, CASE WHEN %s THEN error('%s') END FROM (FROM (%s\n) LIMIT %s) answer(%s)"
                .formatted(
                        String.join(", ", values),
                        tooMuch,
                        TOO_LONG,
                        sql,
                        Sql.MOST_ROWS + 1,
                        String.join(", ", aliases));
    }

    void copy(ResultSet rows, Answer answer) throws SQLException, IOException {
        answer.columns(names);
        while (rows.next()) {
            List<@Nullable Object> values = new ArrayList<>(kinds.size());
            for (int i = 0; i < kinds.size(); i++) {
                values.add(value(rows, i + 1, kinds.get(i)));
            }
            answer.row(values);
        }
    }

    private static @Nullable Object value(ResultSet rows, int column, Kind kind) throws SQLException {
        Object value = kind == Kind.TIME || kind == Kind.LOCAL_TIME
                ? rows.getObject(column, LocalDateTime.class)
                : rows.getObject(column);
        if (kind == Kind.TIME && value instanceof LocalDateTime time) {
            return time.toInstant(ZoneOffset.UTC);
        }
        try {
            return kind == Kind.NESTED && value instanceof String json
                    ? JsonMapper.shared().readValue(json, Object.class)
                    : value;
        } catch (JacksonException notJson) {
            // DuckDB writes NaN and infinity, which JSON does not have.
            return value;
        }
    }
}
