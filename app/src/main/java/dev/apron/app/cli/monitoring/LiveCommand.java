package dev.apron.app.cli.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.client.Query;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.view.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(name = "live", description = "Shows the links, the latest messages, and what is overdue or missing.")
public final class LiveCommand implements Callable<Integer> {
    private static final String DATA = "data: ";
    private static final String[] EVENT = {"at", "id", "type", "awb", "from", "to", "state"};
    private static final int SHOWN = 10;
    private static final int STEPS_IN_MINUTE = 12;

    @Option(names = "--partner", paramLabel = "PARTNER", description = "Only this partner's traffic.")
    @Nullable
    String partner;

    @Option(names = "--follow", description = "Print each message as it comes, until stopped.")
    boolean follow;

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        HubClient client = hub.connect();
        if (follow) {
            return follow(client);
        }
        JsonNode view = client.get(new Query("live").with("partner", partner).toString());
        if (output.json) {
            output.json(view);
            return 0;
        }
        if (view.at("/store/state").asString().equals("down")) {
            output.line("Redis is down, so this is what the hub has read again from its journal.");
        }
        List<List<String>> figures = new ArrayList<>();
        if (!view.has("partner")) {
            figures.add(List.of("Last minute", lastMinute(client.get("/api/v1/live/series"))));
            figures.add(List.of(
                    "AWBs today",
                    String.format(
                            Locale.ROOT,
                            "%,d (approximate)",
                            view.at("/distinctAwbs/today").asLong())));
        }
        String minutes = view.at("/minutes/traffic").asString();
        figures.add(List.of(
                "Last hour",
                minutes.substring(minutes.length() - 60).replace('0', '.').replace('1', '#')));
        output.table(List.of(), figures);
        output.section(view.path("links"), "channel", "direction", "state", "waiting", "parked", "reason");
        output.section(view.path("busiest"), "partner", "messages");
        output.section(first(view.path("latest")), EVENT);
        if (!view.path("overdueAnswers").isEmpty()) {
            output.line("");
            output.line("Answers that are overdue:");
            output.section(first(view.path("overdueAnswers")), "since", "id", "type", "awb", "from", "to");
        }
        long missing = view.at("/missingWaybills/count").asLong(0);
        if (missing > 0) {
            output.line("");
            output.line("Manifested with no waybill: " + Output.text(first(view.at("/missingWaybills/awbs")))
                    + (missing > SHOWN ? " and " + (missing - SHOWN) + " more" : ""));
        }
        return 0;
    }

    private int follow(HubClient client) throws IOException {
        String path = new Query("live/feed").with("partner", partner).toString();
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(client.stream("GET", path, null), UTF_8))) {
            for (String line; (line = lines.readLine()) != null; ) {
                if (line.startsWith(DATA)) {
                    print(Json.MAPPER.readTree(line.substring(DATA.length())));
                }
                // This also flushes.
                if (output.out().checkError()) {
                    return 0;
                }
            }
        }
        throw new Failure("the hub has ended the feed; run this again once it is back");
    }

    private void print(JsonNode event) {
        if (!event.has("id")) {
            output.err().println("(" + event.path("messages").asLong() + " more were too fast to show)");
        } else if (output.json) {
            output.json(event);
        } else {
            output.line(String.join("  ", Output.cells(event, EVENT)));
        }
    }

    private static String lastMinute(JsonNode series) {
        List<JsonNode> points = series.path("points").valueStream().toList();
        List<JsonNode> minute = points.subList(points.size() - STEPS_IN_MINUTE, points.size());
        return Stream.of("received", "rejected", "delivered")
                .map(count -> String.format(
                        Locale.ROOT,
                        "%,d %s",
                        minute.stream()
                                .mapToLong(point -> point.path(count).asLong())
                                .sum(),
                        count))
                .collect(Collectors.joining(", "));
    }

    private static JsonNode first(JsonNode rows) {
        return Json.MAPPER
                .createArrayNode()
                .addAll(rows.valueStream().limit(SHOWN).toList());
    }
}
