package dev.apron.app.api.archive;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.config.Words;
import dev.apron.core.channel.Unavailable;
import dev.apron.core.follower.Following;
import dev.apron.core.hub.Hub;
import dev.apron.core.journal.Action;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Building derived data again from the journal, while routing goes on. */
public final class RebuildOperations {
    private RebuildOperations() {}

    public static List<Operation> of(Hub hub) {
        return List.of(
                Operation.post(
                                "/api/v1/rebuild",
                                Access.OPERATE,
                                "Drops derived data and starts to build it again.",
                                call -> start(hub, call))
                        .query("name", "An entry of the status's `lag`; may be repeated (default: all)."),
                Operation.get(
                        "/api/v1/rebuild",
                        Access.STAFF,
                        "How far each kind of derived data has come.",
                        call -> progress(hub, hub.followers())));
    }

    /**
     * @param reached the number of journal records that are taken in
     * @param failure why it makes no headway, if it does not
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Progress(
            String name, long reached, long lag, @Nullable String failure) {}

    private static List<Progress> start(Hub hub, Call call) throws Unavailable {
        List<String> known = hub.followers().stream().map(Following::name).toList();
        List<String> names = call.queries("name").isEmpty() ? known : call.queries("name");
        for (String name : names) {
            if (!known.contains(name)) {
                throw new Refusal(
                        400, "There is no derived data " + Words.quote(name) + "; " + Words.suggest(name, known) + ".");
            }
        }
        hub.record(new Action(
                        hub.clock().instant(),
                        call.caller().name(),
                        "",
                        "rebuild",
                        Map.of("data", String.join(" ", names))))
                .join();
        List<Following> chosen = hub.followers().stream()
                .filter(following -> names.contains(following.name()))
                .toList();
        chosen.forEach(Following::rebuild);
        return progress(hub, chosen);
    }

    private static List<Progress> progress(Hub hub, List<Following> followers) {
        long records = hub.committed().sequence();
        return followers.stream()
                .map(following -> {
                    long lag = following.lag();
                    return new Progress(following.name(), Math.max(0, records - lag), lag, following.failure());
                })
                .toList();
    }
}
