package dev.apron.app.cli.archive;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "rebuild", description = "Builds derived data again from the journal, while routing goes on.")
public final class RebuildCommand implements Callable<Integer> {
    private static final String PATH = "/api/v1/rebuild";
    private static final Duration POLL = Duration.ofMillis(250);

    /** A follower tries again by itself, so only a failure that lasts ends the command. */
    private static final int FAILED_POLLS = 120;

    @Parameters(paramLabel = "NAME", description = "Entries of the status's lag, such as search (default: all).")
    List<String> names = new ArrayList<>();

    @Option(names = "--no-wait", description = "Return once it has begun.")
    boolean detached;

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException, InterruptedException {
        HubClient client = hub.connect();
        String query =
                names.stream().map(name -> "name=" + HubClient.encode(name)).collect(Collectors.joining("&", "?", ""));
        // Under load the lag may never be 0, so each is done on reaching what was there at the start.
        Map<String, Long> targets = new TreeMap<>();
        for (JsonNode data : client.post(PATH + query, Map.of())) {
            targets.put(
                    data.path("name").asString(),
                    data.path("reached").asLong() + data.path("lag").asLong());
        }
        for (int failed = 0; !detached && !targets.isEmpty(); ) {
            Thread.sleep(POLL.toMillis());
            String failure = poll(client, targets);
            failed = failure == null ? 0 : failed + 1;
            if (failed == FAILED_POLLS) {
                throw new Failure(failure + "; the hub keeps trying, and `apron status` shows its lag");
            }
        }
        return 0;
    }

    /** Strikes off what is done, and returns why something makes no headway, or null. */
    private @Nullable String poll(HubClient client, Map<String, Long> targets) {
        String failure = null;
        StringBuilder progress = new StringBuilder();
        for (JsonNode data : client.get(PATH)) {
            String name = data.path("name").asString();
            long reached = data.path("reached").asLong();
            Long target = targets.get(name);
            if (target != null && reached >= target) {
                targets.remove(name);
                output.result(
                        Map.of("name", name, "records", reached), "Rebuilt " + name + " from " + reached + " records.");
            } else if (target != null) {
                progress.append(name).append(' ').append(reached * 100 / target).append("%  ");
                failure = data.has("failure")
                        ? name + " is stuck: " + data.path("failure").asString()
                        : failure;
            }
        }
        if (Ansi.AUTO.enabled() && !output.json) {
            output.err().append("\033[K").append(progress).append('\r').flush();
        }
        return failure;
    }
}
