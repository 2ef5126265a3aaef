package dev.apron.app.cli.monitoring;

import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.view.Json;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(name = "alerts", description = "Lists the open alerts by harm, and then the latest that have ended.")
public final class AlertsCommand implements Callable<Integer> {
    @Option(names = "--open", description = "Leave out those that have ended.")
    boolean open;

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        List<JsonNode> alerts = hub.connect()
                .get("/api/v1/alerts")
                .path("alerts")
                .valueStream()
                .filter(alert -> !open || !alert.has("until"))
                .toList();
        int exit = output.entries(
                Json.MAPPER.createArrayNode().addAll(alerts), "since", "until", "kind", "subject", "unsent");
        for (JsonNode alert : alerts) {
            if (!output.json && !alert.has("until")) {
                output.line("");
                output.fields(alert, List.of("summary", "cause", "remedy"));
            }
        }
        return exit;
    }
}
