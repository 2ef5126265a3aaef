package dev.apron.app.cli.access;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.client.Query;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.view.Json;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

@Command(name = "audit", description = "Lists who signed in, changed something or looked at a message, newest first.")
public final class AuditCommand implements Callable<Integer> {
    private static final int LARGEST_PAGE = 1000;

    @Option(names = "--by", paramLabel = "NAME", description = "Only what this user, or token:NAME, did.")
    @Nullable
    String by;

    @Option(
            names = "--event",
            paramLabel = "EVENT",
            description = "sign-in, sign-in-failed, sign-out, view, change or refused.")
    @Nullable
    String event;

    @Option(
            names = "--text",
            paramLabel = "TEXT",
            description = "Only entries that contain it, such as a message's id.")
    @Nullable
    String text;

    @Option(names = "--since", paramLabel = "TIME", description = "ISO 8601, or a time ago such as 7d.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "TIME", description = "Only what happened before this.")
    @Nullable
    String until;

    @Option(names = "--limit", paramLabel = "N", description = "The most entries to show (default: 100).")
    int limit = 100;

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        HubClient client = hub.connect();
        ArrayNode entries = Json.MAPPER.createArrayNode();
        String next = null;
        do {
            JsonNode page = client.get(new Query("audit")
                    .with("by", by)
                    .with("event", event)
                    .with("text", text)
                    .with("since", since)
                    .with("until", until)
                    .with("limit", Math.min(LARGEST_PAGE, limit - entries.size()))
                    .with("before", next)
                    .toString());
            page.path("entries").forEach(entries::add);
            next = page.has("next") ? page.path("next").asString() : null;
        } while (next != null && entries.size() < limit);
        int exit = output.entries(entries, "at", "by", "address", "event", "status", "request", "notes");
        if (next != null) {
            output.err().println("apron: there may be more; raise --limit, or select fewer.");
        }
        return exit;
    }
}
