package dev.apron.app.cli.control;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.client.Query;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Input;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "held", description = "Lists held messages, and releases, rejects or repairs them.")
public final class HeldCommand {
    @Command(description = "Lists them, oldest first, with what they wait for.")
    int list(@Mixin Selecting.Messages messages, @Mixin ListingOptions listing, @Mixin Output output)
            throws IOException {
        Query query = messages.in(new Query("held")).with("id", messages.ids);
        return listing.print(
                query, "messages", output, "id", "receivedAt", "from", "type", "awbs", "waitsFor", "reason");
    }

    @Command(description = "Processes them again under the live revision, and joins parts whose time is up.")
    int release(
            @Mixin Selecting.Messages messages,
            @Option(
                            names = "--force",
                            description = "Let them go on as they are where a pre-processor would hold them.")
                    boolean force,
            @Mixin ActionOptions action,
            @Mixin Output output)
            throws IOException {
        return report(
                action.post(messages.in(new Query("held/release")).with("force", force), messages.body(), Map.of()),
                output);
    }

    @Command(description = "Rejects them, and tells their senders.")
    int reject(
            @Mixin Selecting.Messages messages,
            @Option(names = "--tell", paramLabel = "TEXT", description = "What the sender reads.") @Nullable
                    String tell,
            @Mixin ActionOptions action,
            @Mixin Output output)
            throws IOException {
        return report(
                action.post(messages.in(new Query("held/reject")).with("tell", tell), messages.body(), Map.of()),
                output);
    }

    @Command(description = "Prints the text of a message, to be edited for a repair.")
    int text(@Parameters(paramLabel = "ID") String id, @Mixin HubOptions hub) throws IOException {
        System.out.write(hub.connect()
                .call("GET", path(id, "text").toString(), null, Map.of())
                .orFail()
                .body());
        System.out.flush();
        return 0;
    }

    @Command(description = "Puts a new message in the place of a held or rejected one, which stays in the archive.")
    int repair(
            @Parameters(index = "0", paramLabel = "ID") String id,
            @Parameters(
                            index = "1",
                            paramLabel = "FILE",
                            description = "The message as it should be, or - for standard input.")
                    Path file,
            @Mixin ActionOptions action,
            @Mixin Output output)
            throws IOException {
        print(action.post(path(id, "repair"), Input.read(file), Map.of()), output);
        return 0;
    }

    private static Query path(String id, String verb) {
        return new Query("held/" + HubClient.encode(id) + "/" + verb);
    }

    private static int report(JsonNode report, Output output) {
        report.path("messages").forEach(message -> print(message, output));
        long settled = report.path("settled").asLong();
        long refused = report.path("refused").asLong();
        if (settled + refused == 0) {
            output.err().println("apron: no message that waits for a person matches; see `apron held list`.");
        } else if (settled + refused > 1 && !output.json) {
            output.line(Output.counted(settled, "message", "messages") + " settled, " + refused + " not.");
        }
        return settled == 0 || refused > 0 ? Exit.NEGATIVE : 0;
    }

    private static void print(JsonNode message, Output output) {
        if (output.json) {
            output.json(message);
        } else if (message.has("objection")) {
            output.line(message.path("objection").asString());
        } else {
            output.line(message.path("id").asString() + " is "
                    + message.path("state").asString() + " as "
                    + message.path("newId").asString() + ".");
        }
    }
}
