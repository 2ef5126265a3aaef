package dev.apron.app.api.control;

import static dev.apron.app.api.control.Controls.action;
import static dev.apron.app.api.control.Controls.limit;
import static dev.apron.app.api.control.Controls.listing;
import static dev.apron.app.api.control.Controls.page;
import static dev.apron.app.api.control.Controls.selection;
import static dev.apron.app.api.control.Controls.signature;
import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Reply;
import dev.apron.core.books.Job;
import dev.apron.core.control.Control;
import dev.apron.core.control.Deliveries;
import dev.apron.core.control.Endpoints;
import dev.apron.core.control.Holds;
import dev.apron.core.control.Request;
import dev.apron.core.control.Resending;
import dev.apron.core.control.Selection;
import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.Position;
import dev.apron.core.settings.Rate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operator's control over endpoints, deliveries, held messages and re-sending, and the record of it. */
public final class ControlOperations {
    private static final List<String> NONE = List.of();
    private static final List<String> ENDPOINT = List.of("endpoint");
    private static final List<String> PERIOD = List.of("partner", "since", "until");
    private static final List<String> MESSAGES = List.of("id", "from", "type", "awb", "since", "until");
    private static final List<String> COPIES = plus(MESSAGES, "partner", "endpoint", "state");
    private static final List<String> OPEN = plus(COPIES, "job");

    private static final String DRAIN = "The most to send until nothing waits, such as 50/s.";
    private static final String DRY_RUN = "Only say what would be done.";
    private static final String AFTER = "The last id of the page before.";

    private ControlOperations() {}

    public static List<Operation> of(Control control) {
        return Stream.of(
                        endpoints(control.endpoints()),
                        deliveries(control.deliveries()),
                        holds(control.holds()),
                        jobs(control.resending()),
                        records(control))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Operation> endpoints(Endpoints endpoints) {
        return Controls.guarded(
                Operation.get(
                                "/api/v1/endpoints",
                                Access.STAFF,
                                "How each endpoint is doing.",
                                call -> Map.of("endpoints", endpoints.list(call.query("endpoint"))))
                        .query("endpoint", "Only this one, as PARTNER or PARTNER/NAME."),
                action(
                        "endpoints/test",
                        "Tries the connection step by step, and sends no message.",
                        ENDPOINT,
                        call -> Map.of("tests", endpoints.test(endpoint(call), signature(call)))),
                action(
                        "endpoints/hold",
                        "Sends nothing until the endpoint is released.",
                        ENDPOINT,
                        call -> Map.of("endpoints", endpoints.hold(endpoint(call), signature(call)))),
                action(
                                "endpoints/switch",
                                "Sends through the fallback until the endpoint is released.",
                                ENDPOINT,
                                call -> Map.of(
                                        "endpoints", endpoints.switchOver(endpoint(call), rate(call), signature(call))))
                        .query("rate", DRAIN),
                action(
                                "endpoints/release",
                                "Ends a hold, a switch or a pause.",
                                ENDPOINT,
                                call -> Map.of(
                                        "endpoints",
                                        "true".equals(call.query("restored"))
                                                ? endpoints.releaseRestored(rate(call), signature(call))
                                                : endpoints.release(endpoint(call), rate(call), signature(call))))
                        .query("restored", "`true` for all that a restore has held, in place of a name.")
                        .query("rate", DRAIN));
    }

    private static List<Operation> deliveries(Deliveries deliveries) {
        return Controls.guarded(
                listing(
                                "deliveries",
                                "The deliveries that are waiting or parked, oldest first.",
                                OPEN,
                                call -> page(
                                        "deliveries",
                                        deliveries.list(
                                                selection(call),
                                                call.query("after", ControlOperations::delivery),
                                                limit(call))))
                        .query("after", AFTER),
                action(
                                "deliveries/retry",
                                "Tries deliveries again; without ids or a state, the parked ones.",
                                OPEN,
                                call -> deliveries.retry(selection(call), call.flag("dryRun"), signature(call)))
                        .query("dryRun", DRY_RUN),
                action(
                                "deliveries/cancel",
                                "Cancels deliveries; without ids or a state, the parked ones.",
                                OPEN,
                                call -> deliveries.cancel(selection(call), call.flag("dryRun"), signature(call)))
                        .query("dryRun", DRY_RUN));
    }

    private static List<Operation> holds(Holds holds) {
        return Controls.guarded(
                listing("held", "The messages that are held, oldest first.", MESSAGES, call -> {
                            Position after = requireNonNullElse(call.query("after", Selection::id), Position.START);
                            return page("messages", holds.list(selection(call), after, limit(call)));
                        })
                        .query("after", AFTER),
                Operation.get(
                                "/api/v1/held/{id}/text",
                                Access.INSPECT,
                                "The text to edit for a repair.",
                                call -> new Reply(200, "application/octet-stream", holds.text(id(call))))
                        .showingPayloads(),
                action(
                                "held/release",
                                "Processes held messages again, under the live revision.",
                                MESSAGES,
                                call -> holds.release(selection(call), call.flag("force"), signature(call)))
                        .query("force", "Let them go on as they are where a pre-processor would hold them."),
                action(
                                "held/reject",
                                "Rejects held messages, and tells their senders.",
                                MESSAGES,
                                call -> holds.reject(selection(call), told(call), signature(call)))
                        .query("tell", "What the sender reads."),
                action(
                        "held/{id}/repair",
                        "Puts the body in the place of a held or rejected message.",
                        NONE,
                        call -> holds.repair(id(call), call.body(), signature(call))));
    }

    private static List<Operation> jobs(Resending resending) {
        return Controls.guarded(
                again(resending, Job.RESEND, "Sends the stored bytes of deliveries again, free of charge."),
                again(
                        resending,
                        Job.REPROCESS,
                        "Processes originals under the live revision and sends them, free of charge."),
                Operation.get(
                        "/api/v1/jobs",
                        Access.INSPECT,
                        "The jobs that re-send or reprocess, newest first.",
                        call -> Map.of("jobs", resending.list())),
                Operation.get(
                        "/api/v1/jobs/{id}",
                        Access.INSPECT,
                        "How far a job has come.",
                        call -> resending.get(id(call))),
                action("jobs/{id}/pause", "Pauses a job.", NONE, call -> resending.pause(id(call), signature(call))),
                action(
                        "jobs/{id}/resume",
                        "Lets a paused job go on.",
                        NONE,
                        call -> resending.resume(id(call), signature(call))),
                action(
                        "jobs/{id}/cancel",
                        "Ends a job, and cancels its deliveries that still wait.",
                        NONE,
                        call -> resending.cancel(id(call), signature(call))));
    }

    private static List<Operation> records(Control control) {
        return Controls.guarded(
                listing(
                        "actions",
                        "What operators have done, with who and why, newest first.",
                        PERIOD,
                        call -> page("actions", control.actions(selection(call), limit(call)))),
                listing(
                        "throttles",
                        "Who was held to a rate limit and when, newest first.",
                        PERIOD,
                        call -> page("throttles", control.throttlings(selection(call), limit(call)))));
    }

    private static Operation again(Resending resending, String verb, String summary) {
        return action(verb, summary + " An Idempotency-Key makes the request safe to repeat.", COPIES, call -> {
                    Request request = new Request(
                            verb,
                            selection(call),
                            requireNonNullElse(rate(call), Request.USUAL_RATE),
                            !call.flag("unmarked"),
                            call.flag("superseded"));
                    if (call.flag("dryRun")) {
                        return resending.preview(request);
                    }
                    String typed = Controls.words(call) + " " + request.marked() + " " + request.superseded();
                    Resending.Started started =
                            resending.start(request, typed, call.header("Idempotency-Key"), signature(call));
                    return Reply.json(started.repeated() ? 200 : 202, started);
                })
                .query("dryRun", "Only give the preview.")
                .query("rate", "The most messages to send; 100/s by default.")
                .query("unmarked", "Do not mark them as possible duplicates.")
                .query("superseded", "Also send waybills that a later one has superseded.");
    }

    private static String endpoint(Call call) {
        if (call.queries("endpoint").size() != 1) {
            throw new Refusal(400, "One endpoint must be named; give it as endpoint=PARTNER or PARTNER/NAME.");
        }
        return Controls.text(call, "endpoint");
    }

    private static @Nullable Rate rate(Call call) {
        return call.query("rate", Rate::parse);
    }

    private static Position id(Call call) {
        return Selection.id(call.path("id"));
    }

    private static DeliveryId delivery(String text) {
        DeliveryId id = DeliveryId.parse(text);
        if (id == null) {
            throw new IllegalArgumentException("it is no delivery's id; copy it from the listing");
        }
        return id;
    }

    private static String told(Call call) {
        String told = Controls.text(call, "tell");
        return told.isEmpty() ? "The operator of the hub has rejected this message." : told;
    }

    private static List<String> plus(List<String> words, String... more) {
        return Stream.concat(words.stream(), Stream.of(more)).toList();
    }
}
