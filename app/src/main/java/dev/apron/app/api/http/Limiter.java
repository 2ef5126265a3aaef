package dev.apron.app.api.http;

import dev.apron.app.api.Access;
import dev.apron.app.api.Caller;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.core.limits.RouteLimits;
import dev.apron.core.limits.RouteLimits.Entrance;
import dev.apron.core.limits.Throttled;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts the configured rate limits in front of operations. */
public final class Limiter {
    private final RouteLimits limits;
    private final Function<@Nullable String, Entrance> entrances;
    private volatile Set<String> known = Set.of();

    /** The function tells from a request's {@link Forwarder#VIA} which hub it came to. */
    public Limiter(RouteLimits limits, Function<@Nullable String, Entrance> entrances) {
        this.limits = limits;
        this.entrances = entrances;
    }

    /** An open operation has no caller to count for, and stays as it is. */
    public List<Operation> guard(List<Operation> operations) {
        known = operations.stream()
                .filter(operation -> operation.access() != Access.OPEN)
                .map(Limiter::route)
                .collect(Collectors.toSet());
        return operations.stream()
                .map(operation -> operation.access() == Access.OPEN ? operation : guard(operation))
                .toList();
    }

    /** Of limits that hold nobody. Never blocks. */
    public List<String> warnings() {
        return limits.routes().stream()
                .filter(route -> !known.contains(route))
                .map(route -> "hub.apiLimits names " + route
                        + ", which is no route that needs a token; copy one from /api/v1/openapi.json")
                .toList();
    }

    private Operation guard(Operation operation) {
        String route = route(operation);
        return operation.answeredBy(call -> {
            Caller caller = call.caller();
            try {
                limits.pass(
                        route,
                        caller.partner() != null ? caller.partner() : "staff:" + caller.name(),
                        () -> entrances.apply(call.header(Forwarder.VIA)));
            } catch (Throttled throttled) {
                call.answerWith("Retry-After", Long.toString(throttled.seconds()));
                throw new Refusal(429, "Not done, since " + throttled.getMessage() + "; ask again after Retry-After.");
            }
            return operation.handler().answer(call);
        });
    }

    private static String route(Operation operation) {
        return operation.method() + " " + operation.path();
    }
}
