package dev.apron.app.cli.access;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a user or a token is to be trusted with. */
final class GrantOptions {
    @Option(
            names = "--role",
            paramLabel = "ROLE",
            split = ",",
            description = "admin, configurer, operator or billing. May repeat.")
    List<String> roles = new ArrayList<>();

    @Option(
            names = "--partner",
            paramLabel = "ID",
            description = "In place of roles: sees only what is this partner's.")
    @Nullable
    String partner;

    /** The body of a request, to which more may be added. */
    Map<String, @Nullable Object> body() {
        Map<String, @Nullable Object> body = new HashMap<>();
        body.put("roles", roles);
        body.put("partner", partner);
        return body;
    }
}
