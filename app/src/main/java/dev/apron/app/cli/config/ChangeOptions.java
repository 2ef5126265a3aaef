package dev.apron.app.cli.config;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Input;
import dev.apron.app.cli.terminal.Output;
import dev.apron.config.Times;
import dev.apron.config.model.Document;
import dev.apron.core.channel.Submission;
import dev.apron.core.hub.Backlog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** What the commands that change the configuration share. */
public final class ChangeOptions {
    static final String API = "/api/v1/config";
    public static final String AUTHOR = "author=" + HubClient.encode(System.getProperty("user.name", ""));

    @Option(
            names = {"-m", "--message"},
            paramLabel = "TEXT",
            description = "Why, for the history.")
    String comment = "";

    @Option(
            names = "--at",
            paramLabel = "TIME",
            description = "When to apply it, such as 2027-03-01T00:00Z or 2027-03-01T00:00[Europe/Berlin].")
    @Nullable
    String at;

    @Option(names = "--dry-run", description = "Check it and print the diff, but change nothing.")
    boolean dryRun;

    @Option(
            names = "--backlog",
            paramLabel = "WHAT",
            description = "For the open deliveries of endpoints that it removes: deliver, keep or cancel.")
    @Nullable
    Backlog backlog;

    /** A file, or standard input for {@code -}. */
    static byte[] read(Path file) throws IOException {
        return Input.isStandard(file) ? System.in.readNBytes(Document.MAX_BYTES + 1) : Document.bytesOf(file);
    }

    static String name(Path file) {
        return Input.isStandard(file) ? "standard input" : file.toString();
    }

    /** The request is a path below the configuration's, with the start of a query. */
    int send(HubOptions hub, Output output, String request, Path file) throws IOException {
        byte[] body = read(file);
        if (body.length > Submission.LIMIT) {
            throw new Failure(name(file) + " is over 8 MiB; send it as JSON, or as several files that only add");
        }
        return send(hub, output, request + "&name=" + HubClient.encode(name(file)), body);
    }

    int send(HubOptions hub, Output output, String request, byte[] body) throws IOException {
        String path = API + request + "&" + AUTHOR + "&comment=" + HubClient.encode(comment) + "&dryRun=" + dryRun
                + (at == null ? "" : "&at=" + HubClient.encode(at))
                + (backlog == null ? "" : "&backlog=" + backlog);
        HubClient.Answer answer = hub.connect().call("POST", path, body, Map.of());
        if (output.json) {
            output.json(answer.json());
        }
        JsonNode outcome = answer.orFail().json();
        if (!output.json) {
            print(outcome.path("changes"), "", output);
            output.line(summary(outcome));
        }
        warn(outcome.path("blocks"), output);
        return 0;
    }

    static void print(JsonNode changes, String indent, Output output) {
        changes.forEach(change -> output.line(indent + change.path("text").asString()));
    }

    static void warn(JsonNode blocked, Output output) {
        for (JsonNode change : blocked) {
            output.err()
                    .println(Output.plain("apron: with this, the future change "
                            + change.path("id").asString() + " of "
                            + change.path("by").asString() + ", due at "
                            + change.path("at").asString() + ", is blocked:"));
            change.path("reasons")
                    .forEach(reason -> output.err().println("apron:   " + Output.plain(reason.asString())));
        }
    }

    private String summary(JsonNode outcome) {
        long revision = outcome.path("revision").asLong();
        if (outcome.path("changes").isEmpty()) {
            return "Nothing to change; revision " + revision + " stays live.";
        }
        if (dryRun) {
            return "This was a dry run; revision " + revision + " stays live.";
        }
        return at == null
                ? "Revision " + revision + " is live."
                : "Scheduled as " + outcome.path("id").asString() + ", for " + Times.parse(at) + ".";
    }
}
