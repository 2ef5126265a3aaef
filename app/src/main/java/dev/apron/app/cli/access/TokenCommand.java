package dev.apron.app.cli.access;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.config.ChangeOptions;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "token", description = "Manages the API tokens of scripts, monitors and people.")
public final class TokenCommand {
    private static final String API = "/api/v1/tokens";

    @Command(description = "Makes a token, and prints it this once.")
    int create(
            @Parameters(paramLabel = "NAME") String name,
            @Mixin GrantOptions grant,
            @Option(names = "--expires", paramLabel = "DURATION", description = "Such as 90d (default: never).")
                    @Nullable
                    String expires,
            @Mixin HubOptions hub,
            @Mixin Output output)
            throws IOException {
        Map<String, @Nullable Object> body = grant.body();
        body.put("name", name);
        body.put("expiresIn", expires);
        JsonNode token = hub.connect().post(API + "?" + ChangeOptions.AUTHOR, body);
        if (output.json) {
            output.json(token);
        } else {
            output.line(token.path("token").asString());
            output.err().println("apron: the token is shown only now; keep it safe.");
        }
        return 0;
    }

    @Command(description = "Lists the tokens, without their secrets.")
    int list(@Mixin HubOptions hub, @Mixin Output output) throws IOException {
        return output.entries(
                hub.connect().get(API).path("tokens"),
                "name",
                "roles",
                "partner",
                "expiresAt",
                "createdAt",
                "createdBy");
    }

    @Command(description = "Revokes a token.")
    int revoke(@Parameters(paramLabel = "NAME") String name, @Mixin HubOptions hub, @Mixin Output output)
            throws IOException {
        JsonNode token = hub.connect().delete(API + "/" + HubClient.encode(name));
        output.result(token, "Revoked " + token.path("name").asString() + ".");
        return 0;
    }
}
