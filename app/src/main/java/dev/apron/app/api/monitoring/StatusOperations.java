package dev.apron.app.api.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.api.Access;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Reply;
import dev.apron.app.view.Json;
import dev.apron.core.hub.Hub;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** Health, the books and the metrics. */
public final class StatusOperations {
    public static final Operation LIVE = Operation.get(
            "/health/live", Access.OPEN, "Whether the process answers.", call -> Map.of("status", "live"));

    private StatusOperations() {}

    public static List<Operation> of(Hub hub, Supplier<List<String>> warnings, Supplier<String> metrics) {
        return List.of(
                LIVE,
                Operation.get("/health/ready", Access.OPEN, "Whether the hub accepts messages.", call -> {
                    if (hub.trouble() != null) {
                        throw Refusal.unavailable("the hub cannot store messages");
                    }
                    return Map.of("status", "ready");
                }),
                Operation.get(
                        "/api/v1/status",
                        Access.STAFF,
                        "The books, the endpoints and the lag of derived data.",
                        call -> Json.MAPPER
                                .<ObjectNode>valueToTree(hub.status())
                                .putPOJO("warnings", warnings.get())),
                Operation.get(
                        "/metrics",
                        Access.STAFF,
                        "Metrics for Prometheus.",
                        call -> new Reply(
                                200,
                                "text/plain; version=0.0.4; charset=utf-8",
                                metrics.get().getBytes(UTF_8))));
    }
}
