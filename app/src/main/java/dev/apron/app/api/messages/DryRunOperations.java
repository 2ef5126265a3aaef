package dev.apron.app.api.messages;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.http.Posting;
import dev.apron.app.view.DryRun;
import dev.apron.core.channel.Submission;
import dev.apron.core.hub.Hub;
import dev.apron.core.processing.Revision;
import java.util.List;

/** Trying a message. It is for staff alone, since it shows every recipient's copy and whom earlier messages came from. */
public final class DryRunOperations {
    private DryRunOperations() {}

    public static List<Operation> of(Hub hub) {
        return List.of(Operation.post(
                        "/api/v1/dry-run",
                        Access.INSPECT,
                        "What would become of the message in the body. Nothing is stored or sent.",
                        call -> run(hub, hub.switchboard().revision(), call, call.body()))
                .showingPayloads()
                .query("from", "The partner whose channel it would come through.")
                .query("to", "A recipient, in place of the envelope's. May repeat."));
    }

    public static Object run(Hub hub, Revision revision, Call call, byte[] message) {
        String from = call.query("from");
        if (from == null) {
            throw new Refusal(400, "The sender is missing; add ?from=PARTNER.");
        }
        String unknown = DryRun.unknown(revision, from);
        if (unknown != null) {
            throw new Refusal(400, unknown);
        }
        if (message.length == 0) {
            throw new Refusal(400, Posting.EMPTY);
        }
        return DryRun.of(
                revision,
                from,
                Submission.addresses(call.queries("to")),
                message,
                hub.clock().instant(),
                hub.recall());
    }
}
