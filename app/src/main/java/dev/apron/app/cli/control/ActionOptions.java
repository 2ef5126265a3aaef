package dev.apron.app.cli.control;

import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.client.Query;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** What each command has that the hub records. */
final class ActionOptions {
    @Option(
            names = {"-m", "--message", "--why"},
            paramLabel = "TEXT",
            description = "Why, for the record.")
    @Nullable
    String why;

    @Mixin
    HubOptions hub = new HubOptions();

    JsonNode post(Query query) throws IOException {
        return post(query, new byte[0], Map.of());
    }

    JsonNode post(Query query, byte[] body, Map<String, String> headers) throws IOException {
        String path = query.with("why", why)
                .with("author", System.getProperty("user.name"))
                .toString();
        return hub.connect().call("POST", path, body, headers).orFail().json();
    }
}
