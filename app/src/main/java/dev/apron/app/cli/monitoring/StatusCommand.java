package dev.apron.app.cli.monitoring;

import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.control.EndpointCommand;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;

@Command(name = "status", description = "Shows the books, the endpoints and the lag of derived data.")
public final class StatusCommand implements Callable<Integer> {
    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        JsonNode status = hub.connect().get("/api/v1/status");
        if (output.json) {
            output.json(status);
        } else {
            print(status, output);
        }
        return 0;
    }

    public static void print(JsonNode status, Output output) {
        if (status.has("trouble")) {
            output.line(
                    "No message is accepted, since " + status.path("trouble").asString() + ".");
        }
        if (status.has("role")) {
            output.line(
                    "This hub is " + (status.path("role").asString().equals("active") ? "the active one" : "a standby")
                            + ", in the site " + status.path("site").asString() + "; the home is "
                            + status.path("homeSite").asString() + ".");
        }
        status.path("warnings").forEach(warning -> output.line("Warning: " + warning.asString()));
        output.table(
                List.of(),
                List.of(
                        List.of("Revision", status.path("revision").asString()),
                        List.of("Messages", counts(status.path("messages"))),
                        List.of("Deliveries", counts(status.path("deliveries"))),
                        List.of("Lag", counts(status.path("lag")))));
        List<List<String>> troubled = status.path("sources")
                .valueStream()
                .filter(source -> source.has("reason"))
                .map(source -> Output.cells(source, "source", "state", "polled", "reason"))
                .toList();
        if (!troubled.isEmpty()) {
            output.line("");
            output.table(List.of("SOURCE", "STATE", "POLLED", "REASON"), troubled);
        }
        output.section(status.path("hubs"), "url", "site", "role");
        if (!status.path("endpoints").isEmpty()) {
            output.line("");
            EndpointCommand.table(status.path("endpoints"), output);
        }
    }

    private static String counts(JsonNode counts) {
        return counts.isEmpty()
                ? "none"
                : counts.propertyStream()
                        .map(count -> String.format(
                                Locale.ROOT, "%,d %s", count.getValue().asLong(), count.getKey()))
                        .collect(Collectors.joining(", "));
    }
}
