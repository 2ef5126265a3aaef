package dev.apron.app.cli.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import dev.apron.config.SecretRef;
import dev.apron.config.secrets.Vault;
import java.io.Console;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "secret", description = "Stores the passwords and tokens that the configuration names as secret:NAME.")
public final class SecretCommand {
    private static final String API = "/api/v1/secrets";

    @Command(description = "Sets a secret to what it reads from standard input.")
    int set(
            @Parameters(index = "0", paramLabel = "NAME") String name,
            // Taken only to refuse it, since the usual complaint about a surplus argument would print it.
            @Parameters(index = "1..*", hidden = true) @Nullable List<String> surplus,
            @Option(
                            names = "--overlap",
                            paramLabel = "DURATION",
                            defaultValue = "0s",
                            description =
                                    "How long senders may still present the value before, such as 7d (default: not at all).")
                    String overlap,
            @Mixin HubOptions hub,
            @Mixin Output output)
            throws IOException {
        if (surplus != null) {
            throw new Failure(
                    "a value on the command line would stay in the shell's history; give it on standard input");
        }
        HubClient client = hub.connect();
        String path = path(name) + "?overlap=" + HubClient.encode(overlap) + "&" + ChangeOptions.AUTHOR;
        JsonNode label =
                client.call("PUT", path, unseen("Value: "), Map.of()).orFail().json();
        if (output.json) {
            output.json(label);
        } else if (label.has("overlapUntil")) {
            output.line("Set " + name + ". The value before is accepted until "
                    + label.path("overlapUntil").asString() + ".");
        } else {
            output.line("Set " + name + (label.path("version").asInt() > 1 ? ". No earlier value is accepted." : "."));
        }
        return 0;
    }

    @Command(description = "Lists the stored secrets, without their values.")
    int list(@Mixin HubOptions hub, @Mixin Output output) throws IOException {
        JsonNode secrets = hub.connect().get(API).path("secrets");
        if (output.json) {
            secrets.forEach(output::json);
        } else {
            output.table(
                    List.of("NAME", "VERSION", "SET", "BY", "READABLE", "OVERLAP UNTIL"),
                    secrets.valueStream()
                            .map(label ->
                                    Output.cells(label, "name", "version", "at", "by", "readable", "overlapUntil"))
                            .toList());
        }
        return 0;
    }

    @Command(description = "Removes a secret that the live configuration does not use.")
    int remove(@Parameters(paramLabel = "NAME") String name, @Mixin HubOptions hub, @Mixin Output output)
            throws IOException {
        JsonNode removed = hub.connect().delete(path(name));
        output.result(removed, "Removed " + name + ".");
        return 0;
    }

    private static String path(String name) {
        try {
            return API + "/" + new SecretRef(SecretRef.Source.STORE, name.replaceFirst("^secret:", "")).name();
        } catch (IllegalArgumentException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }

    /** From standard input; a terminal does not show it. */
    @SuppressWarnings("SystemConsoleNull")
    public static byte[] unseen(String prompt) throws IOException {
        // With this, later JDKs too have a console only at a terminal.
        System.setProperty("jdk.console", "java.base");
        Console console = System.console();
        char[] typed = console == null ? null : console.readPassword("%s", prompt);
        return typed == null ? System.in.readNBytes(Vault.MAX_BYTES + 3) : new String(typed).getBytes(UTF_8);
    }
}
