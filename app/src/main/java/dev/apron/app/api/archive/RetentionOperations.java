package dev.apron.app.api.archive;

import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Streamed;
import dev.apron.app.view.Json;
import dev.apron.config.Times;
import dev.apron.config.Words;
import dev.apron.core.backup.Backup;
import dev.apron.core.follower.Following;
import dev.apron.core.hub.Hub;
import dev.apron.core.journal.Action;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.Position;
import dev.apron.core.ledger.Shelf;
import dev.apron.core.retention.LegalHold;
import dev.apron.core.retention.Retention;
import dev.apron.core.store.Store;
import dev.apron.formats.AwbNumber;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Legal holds, erasure and backup. */
public final class RetentionOperations {
    private static final String HOLD = "/api/v1/retention/holds/{name}";
    private static final String FORMER = "`true` for a partner that is no longer configured.";
    private static final String WHY = "The reason, for the record.";

    /** How long an erasure waits for the derived data to drop the content too. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final Hub hub;
    private final Retention retention;

    private RetentionOperations(Hub hub, Retention retention) {
        this.hub = hub;
        this.retention = retention;
    }

    public static List<Operation> of(Hub hub, Store store, Shelf imports, Retention retention) {
        RetentionOperations operations = new RetentionOperations(hub, retention);
        return List.of(
                Operation.get(
                        "/api/v1/retention",
                        Access.ADMIN,
                        "The legal holds, and the partners whose erasure is not complete.",
                        call -> Map.of(
                                "holds", retention.instructions().holds().values(),
                                "erasing", retention.instructions().erasures().keySet())),
                Operation.put(HOLD, Access.ADMIN, "Keeps the messages that meet all criteria.", operations::hold)
                        .query("partner", "The sender, or a recipient.")
                        .query("former", FORMER)
                        .query("awb", "A waybill's number.")
                        .query("message", "The id of one message.")
                        .query("since", "The earliest time of receipt.")
                        .query("until", "The end of the period of receipt.")
                        .query("why", WHY),
                Operation.delete(HOLD, Access.ADMIN, "Lifts a legal hold.", operations::lift)
                        .query("why", WHY),
                Operation.post(
                                "/api/v1/retention/erasures/{partner}",
                                Access.ADMIN,
                                "Removes the content of all that a partner has sent, for good.",
                                operations::erase)
                        .query("why", WHY)
                        .query("former", FORMER),
                Operation.get(
                                "/api/v1/backup",
                                Access.ADMIN,
                                "A copy of the journal, the configuration and imported usage, as `restore` reads it.",
                                call -> new Streamed("application/gzip", out -> {
                                    hub.record(new Action(
                                                    hub.clock().instant(),
                                                    call.caller().name(),
                                                    "",
                                                    "backup",
                                                    Map.of()))
                                            .join();
                                    retention.pausedFor(() -> Backup.write(hub, store, imports, out));
                                }))
                        .showingPayloads());
    }

    private LegalHold hold(Call call) throws IOException {
        Instant now = hub.clock().instant();
        Position message = call.query("message", text -> required(Position.parse(text.strip()), "the id of a message"));
        MessageRecord named = message == null ? null : hub.message(message);
        if (message != null && (named == null || named.content().isRemoved())) {
            throw new Refusal(404, "There is no such message, or its content is gone already; check the id.");
        }
        String partner = call.query("partner");
        LegalHold hold;
        try {
            hold = new LegalHold(
                    call.path("name"),
                    now,
                    call.caller().name(),
                    why(call),
                    partner,
                    call.query("awb", text -> required(AwbNumber.parse(text), "a number such as 020-12345675")),
                    message,
                    call.query("since", text -> Times.parse(text, now)),
                    call.query("until", text -> Times.parse(text, now)));
        } catch (IllegalArgumentException e) {
            throw new Refusal(400, "The hold is wrong: " + e.getMessage() + ".");
        }
        if (partner != null) {
            refuseUnknown(partner, call);
        }
        if (!retention.hold(hold)) {
            throw new Refusal(409, "There is a legal hold of this name already; choose another.");
        }
        return hold;
    }

    private Map<String, String> lift(Call call) throws IOException {
        String name = call.path("name");
        if (!retention.lift(name, call.caller().name(), why(call))) {
            throw new Refusal(
                    404,
                    "There is no legal hold " + Words.quote(name)
                            + "; `apron retention list` shows those that there are.");
        }
        return Map.of("lifted", name);
    }

    private JsonNode erase(Call call) throws IOException, InterruptedException {
        String partner = call.path("partner");
        refuseUnknown(partner, call);
        ObjectNode result =
                Json.MAPPER.valueToTree(retention.erase(partner, call.caller().name(), why(call)));
        ArrayNode behind = result.put("partner", partner).putArray("behind");
        for (Following following : hub.followers()) {
            if (following.catchUp(following.failure() == null ? PATIENCE : Duration.ZERO) > 0) {
                behind.add(following.name());
            }
        }
        return result;
    }

    /** A mistyped id would look like success. */
    private void refuseUnknown(String partner, Call call) {
        Set<String> known =
                hub.switchboard().revision().configuration().partners().keySet();
        if (!known.contains(partner) && !"true".equals(call.query("former"))) {
            throw new Refusal(
                    404,
                    "There is no partner " + Words.quote(partner)
                            + "; check the id, or give --former for one that has left.");
        }
    }

    private static String why(Call call) {
        return requireNonNullElse(call.query("why"), "");
    }

    private static <T> T required(@Nullable T value, String wanted) {
        if (value == null) {
            throw new IllegalArgumentException("give " + wanted);
        }
        return value;
    }
}
