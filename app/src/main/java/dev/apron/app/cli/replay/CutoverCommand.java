package dev.apron.app.cli.replay;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "cutover",
        description = "Moves partners between this hub and the broker that it replaces.",
        subcommands = {CutoverCommand.Waiting.class, CutoverCommand.In.class, CutoverCommand.Back.class})
public final class CutoverCommand {
    private static final String PATH = "/api/v1/cutover";

    @Command(name = "list", description = "Lists the partners that a relay still serves.")
    static final class Waiting implements Callable<Integer> {
        @Mixin
        HubOptions hub = new HubOptions();

        @Mixin
        Output output = new Output();

        @Override
        public Integer call() throws IOException {
            JsonNode partners = hub.connect().get(PATH).path("partners");
            if (output.json) {
                partners.forEach(output::json);
            } else {
                output.line("Partners behind a relay: " + partners.size() + ".");
                output.section(partners, "partner", "behind");
            }
            return 0;
        }
    }

    abstract static class Move implements Callable<Integer> {
        @Parameters(arity = "1..*", paramLabel = "PARTNER", description = "The partners of this wave.")
        List<String> partners = new ArrayList<>();

        @Mixin
        HubOptions hub = new HubOptions();

        @Mixin
        Output output = new Output();

        int move(String path, Function<JsonNode, String> sentence) throws IOException {
            String query = "author=" + HubClient.encode(System.getProperty("user.name", ""))
                    + partners.stream()
                            .map(id -> "&partner=" + HubClient.encode(id))
                            .collect(Collectors.joining());
            JsonNode moved = hub.connect()
                    .call("POST", PATH + path + query, new byte[0], Map.of())
                    .orFail()
                    .json();
            output.result(moved, "Revision " + moved.path("revision").asLong() + ": " + sentence.apply(moved));
            return 0;
        }
    }

    @Command(name = "in", description = "Serves partners through their own endpoints from now on.")
    static final class In extends Move {
        @Override
        public Integer call() throws IOException {
            return move("/in?", moved -> "this hub serves " + String.join(", ", partners) + ".");
        }
    }

    @Command(name = "back", description = "Has a relay serve partners, and hands it what they are still owed.")
    static final class Back extends Move {
        @Option(
                names = "--to",
                required = true,
                paramLabel = "RELAY",
                description = "The partner that stands for the old broker.")
        String relay = "";

        @Override
        public Integer call() throws IOException {
            return move(
                    "/back?to=" + HubClient.encode(relay) + "&",
                    moved -> relay + " serves " + String.join(", ", partners) + ". Deliveries handed over: "
                            + moved.path("handedOver").asLong() + ".");
        }
    }
}
