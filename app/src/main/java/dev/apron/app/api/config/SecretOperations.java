package dev.apron.app.api.config;

import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.channels.http.Doors;
import dev.apron.config.Durations;
import dev.apron.config.InvalidConfiguration;
import dev.apron.config.model.Document;
import dev.apron.config.secrets.Vault;
import dev.apron.core.hub.Changes;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Setting secrets. Nothing gives one back. */
public final class SecretOperations {
    private static final String PATH = "/api/v1/secrets";

    private SecretOperations() {}

    public static List<Operation> of(Changes changes, Doors doors) {
        return List.of(
                Operation.get(
                                PATH,
                                Access.CONFIGURE,
                                "The stored secrets, without their values.",
                                call -> list(changes, call))
                        .query("q", "Only those with this text in their name.")
                        .query("limit", "By default all."),
                Operation.put(
                                PATH + "/{name}",
                                Access.CONFIGURE,
                                "Stores the body as the secret's value.",
                                call -> set(changes, doors, call))
                        .query(
                                "overlap",
                                "How long senders may still present the value before, such as 7d. By default not at all.")
                        .query("author", "The person behind the token."),
                Operation.delete(
                        PATH + "/{name}",
                        Access.CONFIGURE,
                        "Removes a secret that is not used.",
                        call -> remove(changes, call)));
    }

    private static Object list(Changes changes, Call call) {
        String sought = requireNonNullElse(call.query("q"), "").toLowerCase(Locale.ROOT);
        List<Vault.Label> found = changes.secrets().stream()
                .filter(label -> label.name().toLowerCase(Locale.ROOT).contains(sought))
                .sorted(Comparator.comparing(
                        (Vault.Label label) -> !label.name().equalsIgnoreCase(sought)))
                .toList();
        return Map.of(
                "secrets",
                found.stream().limit(call.number("limit", found.size())).toList(),
                "total",
                found.size());
    }

    private static Object set(Changes changes, Doors doors, Call call) throws IOException {
        Duration overlap = requireNonNullElse(call.query("overlap", Durations::parse), Duration.ZERO);
        try {
            // Editors and `echo` end a value with a line end, which is never meant.
            String value = Document.text("the secret", call.body()).replaceFirst("\\r?\\n\\z", "");
            Vault.Label label = changes.setSecret(call.path("name"), value, overlap, call.author());
            doors.reindex();
            return label;
        } catch (InvalidConfiguration e) {
            throw ConfigOperations.refusal(400, e);
        }
    }

    private static Object remove(Changes changes, Call call) throws IOException {
        try {
            if (!changes.removeSecret(call.path("name"), call.caller().name())) {
                throw new Refusal(
                        404, "There is no secret of this name; `apron secret list` shows those that there are.");
            }
            return Map.of("name", call.path("name"));
        } catch (InvalidConfiguration e) {
            throw ConfigOperations.refusal(409, e);
        }
    }
}
