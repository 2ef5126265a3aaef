package dev.apron.bench.archive;

import dev.apron.core.sql.Answer;
import dev.apron.core.sql.Column;
import dev.apron.core.sql.Engine;
import dev.apron.core.sql.Query;
import dev.apron.core.sql.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** The rows of {@link RowFiles} in PostgreSQL, with an index for each filter of the reports. */
final class PostgresTables implements Engine {
    private final Connection connection;

    PostgresTables(Connection connection, Path rows) throws IOException, SQLException {
        this.connection = connection;
        run("SET work_mem = '256MB'; SET maintenance_work_mem = '1GB'; SET random_page_cost = 1.1; SET jit = off");
        // The planner puts it inline, so the index on viewers serves it.
        run(
                "CREATE FUNCTION array_contains(text[], text) RETURNS boolean IMMUTABLE PARALLEL SAFE RETURN $1 @> ARRAY[$2]");
        for (Table table : RowFiles.TABLES) {
            run(table.columns().stream()
                    .map(column -> column.name() + " " + type(column))
                    .collect(Collectors.joining(", ", "CREATE UNLOGGED TABLE " + table + " (", ")")));
            try (InputStream in = Files.newInputStream(RowFiles.file(rows, table))) {
                connection.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY " + table + " FROM STDIN", in);
            }
        }
        index();
    }

    private void index() throws SQLException {
        for (Table table : RowFiles.TABLES) {
            run("CREATE INDEX ON " + table + " (received_at)");
            if (table.columns().stream().anyMatch(column -> column.name().equals("viewers"))) {
                run("CREATE INDEX ON " + table + " USING gin (viewers)");
            }
        }
        run("CREATE INDEX ON messages (received_at) INCLUDE (from_partner, reason) WHERE state = 'rejected'");
        run("CREATE INDEX ON deliveries (from_partner, received_at)");
        run("CREATE INDEX ON deliveries (to_partner, received_at)");
        run("CREATE INDEX ON copies (to_partner, received_at)");
        run("CREATE INDEX ON copy_milestones (to_partner, received_at)");
        run("VACUUM ANALYZE");
    }

    long bytes() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet size =
                        statement.executeQuery("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables")) {
            size.next();
            return size.getLong(1);
        }
    }

    @Override
    public void run(Query query, Answer answer) throws IOException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query.sql())) {
            while (rows.next()) {
                List<@Nullable Object> values = new ArrayList<>();
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    Object value = rows.getObject(i);
                    values.add(
                            value instanceof Timestamp
                                    ? rows.getObject(i, LocalDateTime.class).toInstant(ZoneOffset.UTC)
                                    : value);
                }
                answer.row(values);
            }
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    private void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String type(Column column) {
        return switch (column.type()) {
            case ID, TEXT -> "text";
            case TEXTS -> "text[]";
            case TIME, LOCAL_TIME -> "timestamp";
            case INTEGER -> "bigint";
            case DECIMAL -> "numeric";
            case BOOLEAN -> "boolean";
        };
    }
}
