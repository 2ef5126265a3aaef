package dev.apron.app.cli.control;

import dev.apron.app.cli.client.Query;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(name = "delivery", description = "Lists, retries and cancels the deliveries that are waiting or parked.")
public final class DeliveryCommand {
    private static final String DRY_RUN = "Only count them.";

    static final class Open {
        @Mixin
        Selecting.Copies copies = new Selecting.Copies();

        @Option(names = "--state", paramLabel = "STATE", description = "parked, waiting, or open for both.")
        @Nullable
        String state;

        @Option(names = "--job", paramLabel = "ID", description = "The job that made them.")
        @Nullable
        String job;

        Query in(String path) {
            return copies.in(new Query(path)).with("state", state).with("job", job);
        }
    }

    @Command(description = "Lists them, oldest first, each with the reason why it is not delivered.")
    int list(@Mixin Open open, @Mixin ListingOptions listing, @Mixin Output output) throws IOException {
        Query query = open.in("deliveries").with("id", open.copies.messages.ids);
        return listing.print(
                query, "deliveries", output, "id", "endpoint", "state", "attempts", "type", "awb", "behind", "reason");
    }

    @Command(description = "Tries them again now. Without ids or --state, only the parked ones.")
    int retry(
            @Mixin Open open,
            @Option(names = "--dry-run", description = DRY_RUN) boolean dryRun,
            @Mixin ActionOptions action,
            @Mixin Output output)
            throws IOException {
        return decide("retry", "retried", open, dryRun, action, output);
    }

    @Command(description = "Gives them up. Without ids or --state, only the parked ones.")
    int cancel(
            @Mixin Open open,
            @Option(names = "--dry-run", description = DRY_RUN) boolean dryRun,
            @Mixin ActionOptions action,
            @Mixin Output output)
            throws IOException {
        return decide("cancel", "cancelled", open, dryRun, action, output);
    }

    private static int decide(String verb, String done, Open open, boolean dryRun, ActionOptions action, Output output)
            throws IOException {
        JsonNode decided = action.post(
                open.in("deliveries/" + verb).with("dryRun", dryRun), open.copies.messages.body(), Map.of());
        long matched = decided.path("matched").asLong();
        long missed = decided.path("missed").asLong();
        if (output.json) {
            output.json(decided);
        } else if (matched == 0) {
            boolean onlyParked = open.state == null && open.copies.messages.ids.isEmpty();
            output.line(
                    onlyParked
                            ? "No parked delivery matches. Add --state waiting for those that wait."
                            : "No open delivery matches. `apron show ID` tells what has become of one.");
        } else {
            output.line(Output.counted(matched - missed, "delivery", "deliveries") + (dryRun ? " would be " : " ")
                    + done + ".");
            missed(missed, output);
        }
        return matched == 0 || missed > 0 ? Exit.NEGATIVE : 0;
    }

    static void missed(long missed, Output output) {
        if (missed > 0) {
            output.line(Output.counted(missed, "other was", "others were")
                    + " being sent or settled just then; see `apron delivery list`.");
        }
    }
}
