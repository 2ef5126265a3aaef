package dev.apron.app.cli.messages;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Input;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "send", description = "Submits messages as the partner whose token is in APRON_TOKEN.")
public final class SendCommand implements Callable<Integer> {
    private static final int TRIES = 10;

    @Option(
            names = "--to",
            paramLabel = "ADDRESS",
            description = "A recipient, in place of the envelope's. May repeat.")
    List<String> to = new ArrayList<>();

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "A message or a batch; - for standard input.")
    List<Path> files = new ArrayList<>();

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Input.requireReadable(files);
        HubClient client = hub.connectAsPartner();
        int exit = 0;
        for (Path file : files) {
            HubClient.Answer answer = submit(client, Input.read(file));
            if (answer.status() == 400 || answer.status() == 413) {
                output.err()
                        .println(Output.plain("apron: " + file + ": "
                                + answer.json().path("detail").asString()));
                exit = Exit.NEGATIVE;
                continue;
            }
            for (JsonNode message :
                    (answer.status() == 422 ? answer : answer.orFail()).json().path("messages")) {
                print(file, message);
                exit = message.path("state").asString().equals("rejected") ? Exit.NEGATIVE : exit;
            }
        }
        return exit;
    }

    /** The key makes it safe to try again when the outcome is unknown. */
    private HubClient.Answer submit(HubClient client, byte[] bytes) throws InterruptedException {
        String query =
                to.stream().map(address -> "to=" + HubClient.encode(address)).collect(Collectors.joining("&"));
        String path = "/api/v1/messages" + (query.isEmpty() ? "" : "?" + query);
        Map<String, String> key = Map.of("Idempotency-Key", UUID.randomUUID().toString());
        for (int tries = 1; ; tries++) {
            HubClient.Answer answer = client.call("POST", path, bytes, key);
            if ((answer.status() != 429 && answer.status() != 503) || tries == TRIES) {
                return answer;
            }
            Thread.sleep(1000);
        }
    }

    private void print(Path file, JsonNode message) {
        if (output.json) {
            output.json(((ObjectNode) message).put("file", file.toString()));
            return;
        }
        output.table(
                List.of(),
                List.of(List.of(
                        message.path("id").asString(), message.path("state").asString(), file.toString())));
        ShowCommand.printFindings(message, output);
    }
}
