package dev.apron.app.api.billing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Reply;
import dev.apron.app.api.Streamed;
import dev.apron.app.view.Json;
import dev.apron.config.Words;
import dev.apron.core.billing.Csv;
import dev.apron.core.ledger.Refused;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the operations of the ledger and of billing take and give alike. */
public final class UsageQuery {
    static final String JSON_LINES = "application/x-ndjson";
    private static final Pattern MONTH = Pattern.compile("(19[7-9]\\d|2\\d{3})-(0[1-9]|1[0-2])");

    /** Takes the records of an answer, and says whether more are wanted. */
    interface Sink {
        boolean write(List<@Nullable Object> record) throws IOException;
    }

    /** Writes the records of an answer. */
    interface Records {
        void into(Sink sink) throws IOException;
    }

    private UsageQuery() {}

    static Operation listing(Operation operation) {
        return operation
                .query("free", "true for what is not charged, in place of what is.")
                .query("limit", "The most records to give.")
                .query("format", "json, with one object a line, or csv.");
    }

    static Streamed list(Call call, List<String> columns, Records records) {
        boolean csv = call.choice("format", "json", "csv").equals("csv");
        long limit = requireNonNullElse(call.query("limit", UsageQuery::count), Long.MAX_VALUE);
        return new Streamed(csv ? Reply.CSV : JSON_LINES, out -> {
            long[] written = {0};
            out.write((csv ? Csv.row(columns) : "").getBytes(UTF_8));
            records.into(record -> {
                String line = csv ? Csv.row(record) : object(columns, record);
                out.write(line.getBytes(UTF_8));
                return ++written[0] < limit;
            });
        });
    }

    static boolean wantsFree(Call call) {
        return call.choice("free", "false", "true").equals("true");
    }

    /** A partner's token stands for that partner, whom alone it may ask about. */
    static @Nullable String party(Call call, String parameter) {
        String own = call.caller().partner();
        String asked = call.query(parameter);
        if (own != null && asked != null && !asked.equals(own)) {
            throw new Refusal(404, "This token sees only the usage of " + own + "; ask for that.");
        }
        return own != null ? own : asked;
    }

    static YearMonth month(String text) {
        Matcher month = MONTH.matcher(text);
        if (!month.matches()) {
            throw new Refusal(400, Words.quote(text) + " is no month from 1970 on; write it like 2027-01.");
        }
        return YearMonth.of(Integer.parseInt(month.group(1)), Integer.parseInt(month.group(2)));
    }

    static LocalDate day(String text) {
        try {
            return month(text.substring(0, 7)).atDay(LocalDate.parse(text).getDayOfMonth());
        } catch (DateTimeException | IndexOutOfBoundsException | Refusal e) {
            throw new Refusal(400, Words.quote(text) + " is no day from 1970 on; write it like 2027-01-31.");
        }
    }

    static long count(String text) {
        if (!text.matches("[1-9]\\d{0,17}")) {
            throw new IllegalArgumentException("write a whole number from 1 on");
        }
        return Long.parseLong(text);
    }

    private static String object(List<String> columns, List<@Nullable Object> values) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            Object value = values.get(i);
            if (value != null) {
                members.put(columns.get(i), value);
            }
        }
        return Json.MAPPER.writeValueAsString(members) + "\n";
    }

    static Refusal refusal(int status, Refused refused) {
        return new Refusal(status, refused.getMessage() + ".");
    }
}
