package dev.apron.app.cli.client;

import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which of a hub's traffic a command is about. */
public final class PeriodOptions {
    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "The earliest receipt: ISO 8601, or a time ago such as 7d.")
    public @Nullable String since;

    @Option(names = "--until", paramLabel = "TIME", description = "Only what was received before this.")
    public @Nullable String until;

    public boolean isGiven() {
        return since != null || until != null;
    }

    /** The hub's traffic of this period, as JSON Lines. */
    public InputStream export(HubClient hub) {
        String query = (since == null ? "" : "since=" + HubClient.encode(since))
                + (until == null ? "" : "&until=" + HubClient.encode(until));
        return hub.stream("GET", "/api/v1/export?" + query, null);
    }
}
