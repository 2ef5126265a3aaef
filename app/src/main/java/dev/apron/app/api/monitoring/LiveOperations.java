package dev.apron.app.api.monitoring;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Events;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.config.Words;
import dev.apron.core.alerts.Alerts;
import dev.apron.core.hub.Hub;
import dev.apron.core.live.Live;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The live view, its feed and the alerts. */
public final class LiveOperations {
    private static final String PARTNER = "Only this partner's traffic, as it sees it itself.";

    private LiveOperations() {}

    public static List<Operation> of(Hub hub, Live live, Alerts alerts) {
        return List.of(
                Operation.get(
                                "/api/v1/live",
                                Access.TRAFFIC,
                                "The links, the latest messages, and what is overdue or missing.",
                                call -> live.picture(partner(hub, call)))
                        .query("partner", PARTNER),
                Operation.get(
                        "/api/v1/live/series",
                        Access.STAFF,
                        "Throughput and latency in the last quarter of an hour.",
                        call -> live.series()),
                Operation.get(
                                "/api/v1/live/feed",
                                Access.TRAFFIC,
                                "Each message from now on, as server-sent events.",
                                call -> feed(live, partner(hub, call)))
                        .query("partner", PARTNER),
                Operation.get(
                        "/api/v1/alerts",
                        Access.STAFF,
                        "The open alerts by harm, and then the latest that have ended.",
                        call -> Map.of("alerts", alerts.list())));
    }

    private static Events feed(Live live, @Nullable String partner) {
        return new Events(listener -> live.feed().listen(partner, listener));
    }

    private static @Nullable String partner(Hub hub, Call call) {
        String own = call.caller().partner();
        String asked = call.query("partner");
        if (own != null && asked != null && !asked.equals(own)) {
            throw new Refusal(404, "A partner sees only its own traffic; leave out the parameter partner.");
        }
        Set<String> known =
                hub.switchboard().revision().configuration().partners().keySet();
        if (own == null && asked != null && !known.contains(asked)) {
            throw new Refusal(404, "There is no partner " + Words.quote(asked) + "; " + Words.suggest(asked, known));
        }
        return own != null ? own : asked;
    }
}
