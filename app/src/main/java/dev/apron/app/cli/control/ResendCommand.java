package dev.apron.app.cli.control;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.Query;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** The two commands that send messages again. Without {@code --yes} they only preview. */
public abstract class ResendCommand implements Callable<Integer> {
    @Command(name = "resend", description = "Sends the stored bytes of deliveries again, free of charge.")
    public static final class Resend extends ResendCommand {
        @Option(
                names = "--state",
                paramLabel = "STATE",
                description = "Of the deliveries: delivered (default) or cancelled.")
        @Nullable
        String state;

        @Override
        Query query() {
            return new Query("resend").with("state", state);
        }
    }

    @Command(
            name = "reprocess",
            description = "Processes originals under the live revision and sends the result, free of charge.")
    public static final class Reprocess extends ResendCommand {
        @Option(
                names = "--state",
                paramLabel = "STATE",
                description = "Of the messages: routed (default), rejected or filtered.")
        @Nullable
        String state;

        @Override
        Query query() {
            return new Query("reprocess").with("state", state);
        }
    }

    @Mixin
    Selecting.Copies copies = new Selecting.Copies();

    @Option(
            names = {"-y", "--yes"},
            description = "Start the job. Without this, only the preview is shown.")
    boolean yes;

    @Option(names = "--rate", paramLabel = "RATE", description = "The most messages to send (default: 100/s).")
    @Nullable
    String rate;

    @Option(names = "--unmarked", description = "Do not mark them as possible duplicates.")
    boolean unmarked;

    @Option(names = "--superseded", description = "Also send waybills that a later one has superseded.")
    boolean superseded;

    @Option(
            names = "--key",
            paramLabel = "TEXT",
            description = "An idempotency key. A new one starts the same job once more.")
    @Nullable
    String key;

    @Mixin
    ActionOptions action = new ActionOptions();

    @Mixin
    Output output = new Output();

    abstract Query query();

    @Override
    public Integer call() throws IOException {
        Query query = copies.in(query())
                .with("rate", rate)
                .with("unmarked", unmarked)
                .with("superseded", superseded)
                .with("dryRun", !yes);
        Map<String, String> headers = key == null ? Map.of() : Map.of("Idempotency-Key", HubClient.encode(key));
        JsonNode answer = action.post(query, copies.messages.body(), headers);
        if (output.json) {
            output.json(answer);
        } else if (!yes) {
            preview(answer);
        } else if (answer.path("repeated").asBoolean()) {
            output.line("Nothing new was started: the same request began the job "
                    + answer.path("id").asString() + ". To send it all once more, give a new --key.");
        } else {
            output.line("The job " + answer.path("id").asString() + " sends "
                    + Output.counted(answer.path("total").asLong(), "message", "messages") + "; see `apron job list`.");
        }
        return yes || answer.path("messages").asLong() > 0 ? 0 : Exit.NEGATIVE;
    }

    private void preview(JsonNode preview) {
        List<List<String>> rows = new ArrayList<>();
        bound(
                rows,
                "Since",
                copies.messages.period.since,
                preview.path("selection").path("since"));
        bound(
                rows,
                "Until",
                copies.messages.period.until,
                preview.path("selection").path("until"));
        rows.add(List.of("Messages", preview.path("messages").asString()));
        boolean any = preview.path("messages").asLong() > 0;
        if (any) {
            rows.add(List.of(
                    "Received",
                    preview.path("first").asString() + " to "
                            + preview.path("last").asString()));
            preview.path("endpoints")
                    .forEachEntry((endpoint, count) -> rows.add(List.of("To " + endpoint, count.asString())));
            rows.add(List.of(
                    "Marked PDM",
                    preview.path("marked").asString() + " of "
                            + preview.path("deliveries").asString()));
            rows.add(List.of(
                    "Takes", "about " + Math.max(1, preview.path("seconds").asLong()) + " s"));
        }
        preview.path("leftOut")
                .forEachEntry((reason, count) -> rows.add(List.of("Left out", count.asString() + ", since " + reason)));
        for (JsonNode old : preview.path("examples")) {
            rows.add(List.of(
                    "Superseded",
                    old.path("awb").asString() + ": " + old.path("id").asString() + " by "
                            + old.path("by").asString()));
        }
        output.table(List.of(), rows);
        output.line(any ? "Nothing was sent. Add --yes to start." : "There is nothing to send.");
    }

    private static void bound(List<List<String>> rows, String label, @Nullable String typed, JsonNode utc) {
        if (typed != null) {
            rows.add(List.of(label, typed + ", which is " + utc.asString()));
        }
    }
}
