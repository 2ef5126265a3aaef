package dev.apron.app.api.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Reply;
import dev.apron.app.api.Streamed;
import dev.apron.app.api.config.ConfigOperations;
import dev.apron.app.api.config.DraftOperations;
import dev.apron.app.view.ReplayPage;
import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Times;
import dev.apron.config.live.Edit;
import dev.apron.config.model.Document;
import dev.apron.core.hub.Changes;
import dev.apron.core.hub.Hub;
import dev.apron.core.replay.Replay;
import dev.apron.core.replay.Report;
import dev.apron.core.replay.compare.Tolerances;
import dev.apron.core.replay.recording.Export;
import dev.apron.core.settings.Configuration;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A hub's own traffic: as a recording, and tried under a draft of the configuration. */
public final class ReplayOperations {
    private static final String SINCE = "The earliest receipt, as ISO 8601 or as a time ago such as 7d.";
    private static final String UNTIL = "Only what was received before this. By default now.";

    private static final long HEAP_AN_EXPORT = 256 << 20;

    private final Hub hub;
    private final Changes changes;

    /** A replay takes a core for as long as it runs, and the traffic needs the others. */
    private final Lock turn = new ReentrantLock();

    /** An export holds a whole submission with all its copies, for as long as its caller takes to read them. */
    private final Semaphore exports =
            new Semaphore((int) Math.max(1, Runtime.getRuntime().maxMemory() / HEAP_AN_EXPORT));

    private ReplayOperations(Hub hub, Changes changes) {
        this.hub = hub;
        this.changes = changes;
    }

    public static List<Operation> of(Hub hub, Changes changes) {
        ReplayOperations operations = new ReplayOperations(hub, changes);
        return List.of(
                Operation.get(
                                "/api/v1/export",
                                Access.INSPECT,
                                "Archived traffic as a recording, in JSON Lines.",
                                operations::export)
                        .showingPayloads()
                        .query("since", SINCE)
                        .query("until", UNTIL),
                operations.impact("/api/v1/impact", "the configuration", operations::written),
                operations.impact(
                        "/api/v1/config/draft/impact",
                        "the draft's parts",
                        call -> DraftOperations.merged(call, changes)));
    }

    private interface Drafting {
        Configuration draft(Call call) throws IOException, InvalidConfiguration;
    }

    private Operation impact(String path, String body, Drafting drafting) {
        return Operation.post(
                        path,
                        Access.INSPECT,
                        "Which past messages would go elsewhere or look different under " + body + " in the body.",
                        call -> impact(call, drafting))
                .showingPayloads()
                .query("since", SINCE + " By default 1d.")
                .query("until", UNTIL)
                .query("format", "json, the default, or html.");
    }

    private Object export(Call call) throws IOException {
        Export traffic = traffic(call, null);
        return new Streamed("application/jsonl", out -> {
            if (!exports.tryAcquire()) {
                throw Refusal.unavailable("other exports take all the memory that exports may have");
            }
            try {
                traffic.writeTo(out);
            } finally {
                exports.release();
            }
        });
    }

    private Object impact(Call call, Drafting drafting) throws IOException {
        String format = requireNonNullElse(call.query("format"), "json");
        if (!format.equals("json") && !format.equals("html")) {
            throw new Refusal(400, "The format is not known; write json or html.");
        }
        if (!turn.tryLock()) {
            throw Refusal.unavailable("another draft is being tried");
        }
        try (Export traffic = traffic(call, hub.clock().instant().minus(Duration.ofDays(1)))) {
            Report report = new Replay(drafting.draft(call), Tolerances.NONE, 1).run(traffic, Replay.Watcher.NONE);
            return format.equals("json")
                    ? report
                    : new Reply(
                            200,
                            "text/html; charset=utf-8",
                            ReplayPage.of(report).getBytes(UTF_8));
        } catch (InvalidConfiguration e) {
            throw ConfigOperations.refusal(422, e);
        } finally {
            turn.unlock();
        }
    }

    /** An edited export is merged as applying it would. Anything else is a whole configuration. */
    private Configuration written(Call call) throws IOException, InvalidConfiguration {
        Document document = Document.parse("the draft", call.body());
        if (document.tree().isNull()) {
            throw new InvalidConfiguration("the draft is empty; send a configuration as the body");
        }
        return document.baseRevision().isEmpty()
                ? changes.model().read(document)
                : Edit.of(changes.history(), document)
                        .onto(changes.model(), changes.history().latest().value());
    }

    private Export traffic(Call call, @Nullable Instant usualStart) throws IOException {
        Instant now = hub.clock().instant();
        Instant given = call.query("since", text -> Times.parse(text, now));
        Instant since = given == null ? usualStart : given;
        Instant until = call.query("until", text -> Times.parse(text, now));
        if (since != null && until != null && !since.isBefore(until)) {
            throw new Refusal(400, "The period ends before it begins; make since the earlier time.");
        }
        return new Export(hub, since, until);
    }
}
