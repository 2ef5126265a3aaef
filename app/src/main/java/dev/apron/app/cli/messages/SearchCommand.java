package dev.apron.app.cli.messages;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "search", description = "Finds messages by fields and words, newest first.")
public final class SearchCommand implements Callable<Integer> {
    private static final int PAGE = 500;

    @Parameters(
            paramLabel = "EXPRESSION",
            arity = "1..*",
            description = "In Lucene's classic syntax, such as 'type:FWB AND origin:FRA AND received:[7d TO *]'.")
    List<String> words = new ArrayList<>();

    @Option(names = "--limit", paramLabel = "N", description = "The most messages to print (default: 100).")
    int limit = 100;

    @Option(names = "--after", paramLabel = "MARK", description = "Go on where an earlier search stopped.")
    @Nullable
    String after;

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        if (limit < 1) {
            throw new Failure("--limit is " + limit + "; give 1 or more");
        }
        HubClient client = hub.connect();
        String path = "/api/v1/search?q=" + HubClient.encode(String.join(" ", words));
        List<List<String>> rows = new ArrayList<>();
        String next = after;
        int found = 0;
        long behind = 0;
        do {
            JsonNode page = client.get(path + "&limit=" + Math.min(PAGE, limit - found)
                    + (next == null ? "" : "&after=" + HubClient.encode(next)));
            for (JsonNode message : page.path("messages")) {
                found++;
                if (output.json) {
                    output.json(message);
                } else {
                    rows.add(row(message));
                }
            }
            behind = Math.max(behind, page.path("behind").asLong());
            next = page.has("next") ? page.path("next").asString() : null;
        } while (next != null && found < limit);

        if (!rows.isEmpty()) {
            output.table(List.of("ID", "RECEIVED", "TYPE", "AWB", "FROM", "TO", "STATE"), rows);
        }
        warnIfBehind(behind, output);
        if (next != null) {
            output.err().println("There are more; raise --limit, or go on with --after " + next);
        } else if (found == 0) {
            throw new Failure(Exit.NEGATIVE, "no message matches; try fewer words, or a wildcard such as FRA*");
        }
        return 0;
    }

    static void warnIfBehind(long records, Output output) {
        if (records > 0) {
            output.err().println("The index is " + records + " records behind, so newer messages may be missing.");
        }
    }

    /** To the second. */
    static String time(JsonNode time) {
        return Output.text(time).replaceFirst("\\.\\d+", "");
    }

    private static List<String> row(JsonNode message) {
        JsonNode awbs = message.path("awbs");
        return List.of(
                Output.text(message.path("id")),
                time(message.path("receivedAt")),
                Output.text(message.path("type")),
                Output.text(awbs.path(0)) + (awbs.size() > 1 ? " +" + (awbs.size() - 1) : ""),
                Output.text(message.path("from")),
                message.path("deliveries")
                        .valueStream()
                        .filter(delivery ->
                                !Output.text(delivery.path("purpose")).equals("answer"))
                        .map(delivery -> Output.text(delivery.path("to")))
                        .distinct()
                        .collect(Collectors.joining(" ")),
                Output.text(message.path("state")));
    }
}
