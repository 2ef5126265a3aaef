package dev.apron.app.cli.control;

import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.client.Query;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** What each listing of the operator's has. */
final class ListingOptions {
    @Option(names = "--limit", paramLabel = "N", description = "The most entries to show (default: 100).")
    @Nullable
    Integer limit;

    @Mixin
    HubOptions hub = new HubOptions();

    /** Prints the entries that the answer has under a name, and returns the exit code. */
    int print(Query query, String name, Output output, String... fields) throws IOException {
        JsonNode page = hub.connect().get(query.with("limit", limit).toString());
        int exit = output.entries(page.path(name), fields);
        if (page.path("more").asBoolean()) {
            output.err().println("apron: there are more; raise --limit, or select fewer.");
        }
        return exit;
    }
}
