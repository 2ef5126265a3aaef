package dev.apron.app.cli.messages;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.config.PluginOption;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Input;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.view.DryRun;
import dev.apron.config.InvalidConfiguration;
import dev.apron.core.channel.Submission;
import dev.apron.core.processing.Revision;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "dry-run",
        description =
                "Shows what would become of a message: findings, changes, route and outbound bytes. Nothing is stored or sent.")
public final class DryRunCommand implements Callable<Integer> {
    private static final List<String> FIELDS =
            List.of("state", "from", "via", "answers", "envelope", "sender", "recipients", "type", "version", "awbs");

    @Option(
            names = "--from",
            required = true,
            paramLabel = "PARTNER",
            description = "The partner whose channel it would come through.")
    String from = "";

    @Option(
            names = "--to",
            paramLabel = "ADDRESS",
            description = "A recipient, in place of the envelope's. May repeat.")
    List<String> to = new ArrayList<>();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "Try this configuration, with no hub and so with no earlier messages.")
    @Nullable
    Path config;

    @Parameters(paramLabel = "FILE", description = "A message or a batch; - for standard input.")
    Path file = Path.of("-");

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    PluginOption plugins = new PluginOption();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException, InvalidConfiguration {
        byte[] bytes = Input.read(file);
        if (bytes.length == 0 || bytes.length > Submission.LIMIT) {
            throw new Failure(
                    Exit.NEGATIVE,
                    file + " is " + (bytes.length == 0 ? "empty" : "larger than 8 MiB")
                            + ", so a hub would not take it; give another");
        }
        JsonNode result = config == null ? onHub(bytes) : alone(config, bytes);
        if (output.json) {
            output.json(result);
        } else {
            result.path("messages").forEach(this::print);
            output.fields(
                    result,
                    Stream.of("routes", "processors")
                            .filter(list -> !result.path(list).isEmpty())
                            .toList());
        }
        return result.path("messages").valueStream().anyMatch(DryRunCommand::isStopped) ? Exit.NEGATIVE : 0;
    }

    private JsonNode onHub(byte[] bytes) throws IOException {
        String query = "?from=" + HubClient.encode(from)
                + to.stream().map(address -> "&to=" + HubClient.encode(address)).collect(Collectors.joining());
        return hub.connect()
                .call("POST", "/api/v1/dry-run" + query, bytes, Map.of())
                .orFail()
                .json();
    }

    private JsonNode alone(Path configuration, byte[] bytes) throws IOException, InvalidConfiguration {
        Revision revision = new Revision(0, plugins.model(hub.data).read(configuration));
        String unknown = DryRun.unknown(revision, from);
        if (unknown != null) {
            throw new Failure(unknown);
        }
        return DryRun.of(revision, from, Submission.addresses(to), bytes, Instant.now(), memo -> null);
    }

    private static boolean isStopped(JsonNode message) {
        return Stream.concat(Stream.of(message), message.path("deliveries").valueStream())
                .anyMatch(node -> Set.of("rejected", "held", "refused", "parked")
                        .contains(node.path("state").asString()));
    }

    private void print(JsonNode message) {
        output.fields(message, FIELDS);
        if (!message.path("findings").isEmpty()) {
            output.line("");
            ShowCommand.printFindings(message, output);
        }
        output.section(message.path("changes"), "by", "to", "kind", "field", "before", "after");
        output.section(message.path("deliveries"), "to", "endpoint", "addresses", "state", "why", "reason");
        for (JsonNode delivery : message.path("deliveries")) {
            String field = delivery.has("payloadBase64") ? "payloadBase64" : "payload";
            if (delivery.has(field)) {
                output.line("");
                output.line("To " + delivery.path("to").asString() + "/"
                        + delivery.path("endpoint").asString() + (field.equals("payload") ? ":" : ", in base 64:"));
                delivery.path(field).asString().lines().forEach(line -> output.line("  " + line));
            }
        }
        output.line("");
    }
}
