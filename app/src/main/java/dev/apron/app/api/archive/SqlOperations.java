package dev.apron.app.api.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Discretion;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Streamed;
import dev.apron.app.api.Witness;
import dev.apron.config.Times;
import dev.apron.core.sql.Answer;
import dev.apron.core.sql.BadQuery;
import dev.apron.core.sql.Column;
import dev.apron.core.sql.Period;
import dev.apron.core.sql.Report;
import dev.apron.core.sql.Sql;
import dev.apron.core.sql.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Queries for staff, and reports for everyone. */
public final class SqlOperations {
    private static final int ROWS = 1000;
    private static final String FORMAT = "json (the default) or csv.";

    private record Listed(String name, String meaning) {}

    private record Described(String name, String meaning, List<Field> columns) {}

    private record Field(String name, String type, String meaning) {}

    private interface Asking {
        Sql.Extent ask(Sql sql, Answer answer) throws IOException, InterruptedException;
    }

    private final @Nullable Sql sql;
    private final Clock clock;
    private final Path scratch;

    private SqlOperations(@Nullable Sql sql, Clock clock, Path scratch) {
        this.sql = sql;
        this.clock = clock;
        this.scratch = scratch;
    }

    /** With no engine, they say so. */
    public static List<Operation> of(@Nullable Sql sql, Clock clock, Path scratch) {
        SqlOperations operations = new SqlOperations(sql, clock, scratch);
        return List.of(
                Operation.post(
                                "/api/v1/sql",
                                Access.INSPECT,
                                "Runs the SELECT in the body, and gives its columns and rows.",
                                operations::query)
                        .query("limit", "Gives only the first rows, and says if there are more.")
                        .query("format", FORMAT)
                        .showingPayloads(),
                Operation.get(
                        "/api/v1/sql/tables",
                        Access.INSPECT,
                        "The tables, with their columns.",
                        call -> Arrays.stream(Table.values())
                                .map(SqlOperations::described)
                                .toList()),
                Operation.get(
                        "/api/v1/reports",
                        Access.PARTNER,
                        "The ready-made reports.",
                        call -> Arrays.stream(Report.values())
                                .map(report -> new Listed(report.toString(), report.meaning()))
                                .toList()),
                Operation.get(
                                "/api/v1/reports/{name}",
                                Access.PARTNER,
                                "The columns and rows of a report.",
                                operations::report)
                        .query("since", "The earliest receipt: ISO 8601, or a time ago (default: 7d before the end).")
                        .query("until", "Only what was received before this.")
                        .query("partner", "Only this partner's own traffic, which is all that a partner gets.")
                        .query("limit", "The most rows (default: " + ROWS + ").")
                        .query("format", FORMAT));
    }

    private Streamed query(Call call) throws IOException, InterruptedException {
        String text = new String(call.body(), UTF_8);
        call.note("query", Discretion.ofQuery(text));
        call.note("tables", Discretion.tablesIn(text));
        // Also if it fails, since an error can quote the rows.
        call.recordAs(Witness.Event.VIEW, call.caller().name());
        Integer limit = call.query("limit") == null ? null : call.limit(ROWS, Sql.MOST_ROWS);
        return answer(
                call,
                "The query",
                (engine, answer) ->
                        limit == null ? engine.query(text, Sql.PATIENCE, answer) : engine.preview(text, limit, answer));
    }

    private Streamed report(Call call) throws IOException, InterruptedException {
        Report report = Report.named(call.path("name"));
        if (report == null) {
            throw new Refusal(
                    404,
                    "There is no such report; give one of "
                            + Arrays.stream(Report.values())
                                    .map(Report::toString)
                                    .collect(Collectors.joining(", ")) + ".");
        }
        String own = call.caller().partner();
        String asked = call.query("partner");
        if (own != null && asked != null && !own.equals(asked)) {
            throw new Refusal(403, "A partner gets reports on its own traffic only; leave out the partner.");
        }
        if (report == Report.SHIPMENTS && !call.caller().may(Access.TRAFFIC)) {
            throw new Refusal(403, "This report lists shipments, which your role may not see; ask for milestones.");
        }
        Period period = period(call);
        int limit = call.limit(ROWS, Sql.MOST_ROWS);
        return answer(
                call,
                "The report",
                (engine, answer) -> own != null
                        ? engine.ownReport(report, period, own, limit, answer)
                        : engine.report(report, period, asked, limit, answer));
    }

    private Period period(Call call) {
        Instant now = clock.instant();
        Instant until = call.query("until", text -> Times.parse(text, now));
        Instant since = requireNonNullElse(
                call.query("since", text -> Times.parse(text, now)),
                requireNonNullElse(until, now).minus(Duration.ofDays(7)));
        if (until != null && !since.isBefore(until)) {
            throw new Refusal(400, "The period is empty; give a since that is before until.");
        }
        return new Period(since, requireNonNullElse(until, Period.ALWAYS.until()));
    }

    private Streamed answer(Call call, String subject, Asking asking) throws IOException, InterruptedException {
        if (sql == null) {
            throw new Refusal(
                    501,
                    "DuckDB has no build for this system; run the hub on Linux, on Windows or on a Mac with Apple silicon.");
        }
        Spool spool = new Spool(scratch, call.choice("format", "json", "csv").equals("csv"));
        Streamed reply = null;
        try {
            Sql.Extent extent = asking.ask(sql, spool);
            call.answerWith("Apron-Behind", Long.toString(extent.behind()));
            call.answerWith("Apron-Complete", Boolean.toString(extent.complete()));
            reply = spool.reply(extent);
            return reply;
        } catch (BadQuery e) {
            throw new Refusal(400, subject + " failed: " + e.getMessage() + ".");
        } finally {
            if (reply == null) {
                spool.close();
            }
        }
    }

    private static Described described(Table table) {
        return new Described(
                table.toString(),
                table.meaning(),
                table.columns().stream()
                        .map(column -> new Field(column.name(), type(column), column.meaning()))
                        .toList());
    }

    private static String type(Column column) {
        return switch (column.type()) {
            case ID, TEXT -> "text";
            case TEXTS -> "array of text";
            case TIME -> "timestamp";
            case LOCAL_TIME -> "local timestamp";
            case INTEGER, DECIMAL, BOOLEAN -> column.type().name().toLowerCase(Locale.ROOT);
        };
    }
}
