package dev.apron.app.cli.control;

import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.client.Query;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "endpoint", description = "Lists, tests, holds, switches and releases endpoints.")
public final class EndpointCommand {
    private static final String NAME = "PARTNER[/NAME]";
    private static final String DRAIN = "The most to send until nothing waits, such as 50/s.";

    @Command(description = "Shows how the endpoints are doing.")
    int list(
            @Parameters(paramLabel = NAME, arity = "0..1") @Nullable String name,
            @Mixin HubOptions hub,
            @Mixin Output output)
            throws IOException {
        return print(
                hub.connect().get(new Query("endpoints").with("endpoint", name).toString()), output);
    }

    @Command(description = "Tries the connection, names the step that fails, and sends no message.")
    int test(@Parameters(paramLabel = NAME) String name, @Mixin ActionOptions action, @Mixin Output output)
            throws IOException {
        JsonNode tests =
                action.post(new Query("endpoints/test").with("endpoint", name)).path("tests");
        if (output.json) {
            tests.forEach(output::json);
        } else {
            output.table(
                    List.of("ENDPOINT", "STEP", "RESULT", "NOTE"),
                    tests.valueStream().flatMap(EndpointCommand::steps).toList());
        }
        return tests.valueStream().allMatch(test -> test.path("passed").asBoolean()) ? 0 : Exit.NEGATIVE;
    }

    @Command(description = "Sends nothing until the endpoint is released. Its deliveries wait.")
    int hold(@Parameters(paramLabel = NAME) String name, @Mixin ActionOptions action, @Mixin Output output)
            throws IOException {
        return print(action.post(new Query("endpoints/hold").with("endpoint", name)), output);
    }

    @Command(name = "switch", description = "Sends through the endpoint's fallback until it is released.")
    int switchOver(
            @Parameters(paramLabel = NAME) String name,
            @Option(names = "--rate", paramLabel = "RATE", description = DRAIN) @Nullable String rate,
            @Mixin ActionOptions action,
            @Mixin Output output)
            throws IOException {
        return print(
                action.post(new Query("endpoints/switch").with("endpoint", name).with("rate", rate)), output);
    }

    @Command(description = "Ends a hold, a switch or a pause.")
    int release(
            @Parameters(paramLabel = NAME, arity = "0..1") @Nullable String name,
            @Option(names = "--restored", description = "All that `apron restore` has held, in place of a name.")
                    boolean restored,
            @Option(names = "--rate", paramLabel = "RATE", description = DRAIN) @Nullable String rate,
            @Mixin ActionOptions action,
            @Mixin Output output)
            throws IOException {
        if (restored == (name != null)) {
            throw new Failure("it is not clear what to release; give either a name or --restored");
        }
        return print(
                action.post(new Query("endpoints/release")
                        .with("endpoint", name)
                        .with("restored", restored)
                        .with("rate", rate)),
                output);
    }

    private static Stream<List<String>> steps(JsonNode test) {
        String endpoint = test.path("endpoint").asString();
        if (test.has("trouble")) {
            return Stream.of(
                    List.of(endpoint, "start", "failed", test.path("trouble").asString()));
        }
        return test.path("steps")
                .valueStream()
                .map(step -> List.of(
                        endpoint,
                        step.path("step").asString(),
                        step.path("passed").asBoolean() ? "passed" : "failed",
                        step.path("note").asString()));
    }

    private static int print(JsonNode answer, Output output) {
        JsonNode endpoints = answer.path("endpoints");
        if (output.json) {
            endpoints.forEach(output::json);
        } else {
            table(endpoints, output);
        }
        return 0;
    }

    public static void table(JsonNode endpoints, Output output) {
        output.table(
                List.of("ENDPOINT", "STATE", "WAITING", "PARKED", "OLDEST", "NOTE"),
                endpoints
                        .valueStream()
                        .map(endpoint -> Stream.concat(
                                        Output.cells(endpoint, "endpoint", "state", "waiting", "parked", "oldest")
                                                .stream(),
                                        Stream.of(note(endpoint)))
                                .toList())
                        .toList());
    }

    private static String note(JsonNode endpoint) {
        JsonNode orders = endpoint.path("orders");
        String why = orders.path("why").asString("");
        String ordered =
                orders.path("verb").asString("") + " by " + orders.path("by").asString("") + " at "
                        + orders.path("at").asString("") + (why.isEmpty() ? "" : ": " + why);
        return Stream.of(
                        labelled("through ", endpoint.path("through")),
                        labelled("", endpoint.path("reason")),
                        labelled("next attempt at ", endpoint.path("nextAttempt")),
                        labelled("draining at ", orders.path("rate")),
                        labelled("done at about ", endpoint.path("drainedAt")),
                        orders.isMissingNode() ? "" : ordered)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
    }

    private static String labelled(String label, JsonNode value) {
        return value.isMissingNode() ? "" : label + value.asString();
    }
}
