package dev.apron.app.cli.messages;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "show", description = "Shows a message, and what has become of its deliveries.")
public final class ShowCommand implements Callable<Integer> {
    private static final List<String> FIELDS = List.of(
            "id",
            "receivedAt",
            "state",
            "from",
            "via",
            "revision",
            "answers",
            "original",
            "closedBy",
            "contentRemoved",
            "envelope",
            "sender",
            "recipients",
            "type",
            "version",
            "awbs",
            "origin",
            "destination",
            "pieces",
            "weight",
            "weightUnit",
            "statusCodes");

    @Parameters(paramLabel = "ID", description = "The id of a message, or of one of its deliveries.")
    String id = "";

    @Option(names = "--raw", description = "Print only the received bytes.")
    boolean raw;

    @Option(names = "--hex", description = "Print only the received bytes, as hexadecimal codes.")
    boolean hex;

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        HubClient client = hub.connect();
        String path = "/api/v1/messages/" + HubClient.encode(id);
        if (raw || hex) {
            byte[] bytes =
                    client.call("GET", path + "/raw", null, Map.of()).orFail().body();
            if (hex) {
                HexView.lines(bytes).forEach(output::line);
            } else {
                System.out.write(bytes);
                System.out.flush();
            }
        } else if (output.json) {
            output.json(client.get(path));
        } else {
            print(client.get(path));
        }
        return 0;
    }

    static void printFindings(JsonNode message, Output output) {
        for (JsonNode finding : message.path("findings")) {
            int line = finding.path("line").asInt(0);
            output.line("  " + finding.path("severity").asString() + " "
                    + finding.path("code").asString() + (line == 0 ? "" : ", line " + line) + ": "
                    + finding.path("text").asString());
        }
    }

    private void print(JsonNode message) {
        output.fields(message, FIELDS);
        if (!message.path("findings").isEmpty()) {
            output.line("");
            printFindings(message, output);
        }
        output.section(message.path("changes"), "by", "to", "kind", "field", "before", "after");
        output.section(
                message.path("deliveries"),
                "id",
                "to",
                "endpoint",
                "addresses",
                "route",
                "state",
                "attempts",
                "proof",
                "reason");
    }
}
