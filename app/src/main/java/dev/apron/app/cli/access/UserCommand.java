package dev.apron.app.cli.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.config.ChangeOptions;
import dev.apron.app.cli.config.SecretCommand;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "user", description = "Manages the people who can sign in to the console.")
public final class UserCommand {
    private static final String API = "/api/v1/users";
    private static final String OWN_PASSWORD = "Read the password from standard input, in place of a random one.";

    @Command(description = "Adds a user, and prints a random password for it.")
    int add(
            @Parameters(paramLabel = "NAME") String name,
            @Mixin GrantOptions grant,
            @Option(names = "--password-stdin", description = OWN_PASSWORD) boolean own,
            @Mixin HubOptions hub,
            @Mixin Output output)
            throws IOException {
        HubClient client = hub.connect();
        Map<String, @Nullable Object> body = grant.body();
        body.put("name", name);
        body.put("password", own ? password() : null);
        return print(client.post(API + "?" + ChangeOptions.AUTHOR, body), "Added %s.", output);
    }

    @Command(description = "Lists the users.")
    int list(@Mixin HubOptions hub, @Mixin Output output) throws IOException {
        return output.entries(
                hub.connect().get(API).path("users"),
                "name",
                "roles",
                "partner",
                "signedInAt",
                "createdAt",
                "createdBy");
    }

    @Command(description = "Replaces a user's roles, at once for its sessions too.")
    int roles(
            @Parameters(paramLabel = "NAME") String name,
            @Mixin GrantOptions grant,
            @Mixin HubOptions hub,
            @Mixin Output output)
            throws IOException {
        return print(hub.connect().put(path(name) + "/roles", grant.body()), "Changed the roles of %s.", output);
    }

    @Command(description = "Gives a user a new password, ends its sessions, and forgets its wrong attempts.")
    int password(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--password-stdin", description = OWN_PASSWORD) boolean own,
            @Mixin HubOptions hub,
            @Mixin Output output)
            throws IOException {
        JsonNode user = hub.connect().put(path(name) + "/password", own ? Map.of("password", password()) : Map.of());
        return print(user, "Changed the password of %s.", output);
    }

    @Command(description = "Removes a user, and ends its sessions.")
    int remove(@Parameters(paramLabel = "NAME") String name, @Mixin HubOptions hub, @Mixin Output output)
            throws IOException {
        return print(hub.connect().delete(path(name)), "Removed %s.", output);
    }

    private static int print(JsonNode user, String done, Output output) {
        if (output.json) {
            output.json(user);
        } else {
            output.line(done.replace("%s", user.path("name").asString()));
            if (user.has("password")) {
                output.line("The password is shown only now: "
                        + user.path("password").asString());
            }
        }
        return 0;
    }

    private static String path(String name) {
        return API + "/" + HubClient.encode(name);
    }

    /** Without the mark and the line end that a file or a shell puts around it. */
    private static String password() throws IOException {
        return new String(SecretCommand.unseen("Password: "), UTF_8).replaceAll("^\uFEFF|\\R+\\z", "");
    }
}
