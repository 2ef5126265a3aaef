package dev.apron.app.api.monitoring;

import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.view.Rejections;
import dev.apron.core.hub.Hub;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.search.Hit;
import dev.apron.core.search.Search;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The newest rejections by reason. It reads a bounded number of messages, however large the archive is. */
public final class RejectionOperation {
    private static final int MOST = 1000;

    private RejectionOperation() {}

    public static Operation of(Hub hub, Search search) {
        return Operation.get(
                        "/api/v1/rejections",
                        Access.INSPECT,
                        "The hub's newest " + MOST + " rejections and those among partners' newest " + MOST
                                + " FNA and XFNM, by reason.",
                        call -> answer(hub, search, call))
                .showingPayloads()
                .query("since", "How far back, in hours or days such as 24h or 7d (default: 24h).");
    }

    private static Object answer(Hub hub, Search search, Call call) throws IOException, InterruptedException {
        String since = requireNonNullElse(call.query("since"), "24h");
        if (!since.matches("[1-9]\\d{0,3}[hd]")) {
            throw new Refusal(400, "The value of since is wrong; give hours or days, such as 24h or 7d.");
        }
        Rejections rejections = new Rejections();
        boolean complete = true;
        long behind = 0;
        for (String kind : List.of("state:rejected", "state:routed type:(FNA OR XFNM)")) {
            Search.Found found = search.find(kind + " received:[" + since + " TO *]", null, null, MOST + 1);
            complete &= found.hits().size() <= MOST;
            behind = Math.max(behind, found.behind());
            for (Hit hit : found.hits().stream().limit(MOST).toList()) {
                MessageRecord message = hub.message(hit.id());
                if (message != null) {
                    rejections.add(hit.id(), message);
                }
            }
        }
        return Map.of("groups", rejections.groups(), "complete", complete, "behind", behind);
    }
}
