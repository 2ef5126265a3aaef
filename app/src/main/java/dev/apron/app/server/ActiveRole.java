package dev.apron.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Reply;
import dev.apron.app.api.http.Forwarder;
import dev.apron.app.api.http.Gate;
import dev.apron.core.limits.RouteLimits.Entrance;
import dev.apron.core.store.Diagnosis;
import dev.apron.store.cluster.ClusterStore;
import dev.apron.store.cluster.Examination;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.lease.Roster.Card;
import dev.apron.store.cluster.sites.Mirror;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What the active hub of a cluster adds to the API of a single node. */
final class ActiveRole implements Role {
    /** Marks an answer that was read from a single replica, or without the active hub. */
    static final String BEHIND = "Apron-Possibly-Behind";

    private static final double LAG_SECONDS = 10;
    private static final String SHARE_KEY = "give every hub the same APRON_SECRET_KEY";

    private final ClusterStore store;
    private final Fellows fellows;

    ActiveRole(ClusterStore store, Fellows fellows) {
        this.store = store;
        this.fellows = fellows;
    }

    /** Answers a query from a single replica, and says so in the answer. */
    static Object possiblyBehind(Operation operation, Call call) throws Exception {
        Object answer = Keyspace.fromOneReplica(() -> operation.handler().answer(call));
        call.answerWith(BEHIND, "true");
        return answer instanceof ObjectNode json ? json.put("possiblyBehind", true) : answer;
    }

    @Override
    public Gate.Peers peers() {
        return fellows;
    }

    @Override
    public Entrance entrance(@Nullable String via) {
        return new Entrance(
                requireNonNullElse(fellows.find(via), fellows.self()).url(), fellows.count());
    }

    @Override
    public List<Operation> adapt(List<Operation> operations) {
        return operations.stream()
                .map(operation -> operation.answeredBy(call -> answer(operation, call)))
                .toList();
    }

    @Override
    public List<Diagnosis> examine() throws IOException {
        List<Diagnosis> found = new ArrayList<>(Examination.of(store));
        long standbys = fellows.standbysAtHome();
        found.add(Diagnosis.of(
                "standby",
                standbys > 0,
                standbys + " in the home site",
                "Start a second hub on another machine, with the same --cassandra."));
        List<String> others = fellows.withAnotherKey();
        found.add(Diagnosis.of(
                "secret-key",
                others.isEmpty(),
                others.isEmpty() ? "the same on all hubs" : "another on " + String.join(", ", others),
                "Before storing a secret, " + SHARE_KEY + "."));
        Mirror.Lag lag = store.replicationLag();
        if (lag != null) {
            found.add(Diagnosis.of(
                    "replication-lag",
                    lag.seconds() < LAG_SECONDS,
                    lag.records() + " records, " + lag.seconds() + " s",
                    "Check the other site's nodes, and the link to it."));
        }
        List<String> away = store.leftovers().sites();
        if (!away.isEmpty()) {
            found.add(Diagnosis.of(
                    "former-home",
                    false,
                    String.join(", ", away) + " may still hold acknowledged messages",
                    "Bring its nodes back; the hub then takes them in."));
        }
        return found;
    }

    private Object answer(Operation operation, Call call) throws Exception {
        if (operation.method().equals("PUT")
                && operation.path().startsWith("/api/v1/secrets/")
                && !fellows.withAnotherKey().isEmpty()) {
            throw new Refusal(
                    409,
                    "The hub at " + fellows.withAnotherKey().get(0) + " could not read this secret after a takeover; "
                            + SHARE_KEY + ".");
        }
        boolean unsure = store.lacksQuorum() || !store.journal().isWriter();
        Object answer = unsure && operation.method().equals("GET")
                ? possiblyBehind(operation, call)
                : operation.handler().answer(call);
        Card asked = requireNonNullElse(fellows.find(call.header(Forwarder.VIA)), fellows.self());
        if (operation.path().equals("/api/v1/status") && answer instanceof ObjectNode status) {
            fellows.describe(asked, fellows.self().id()).forEach(status::putPOJO);
            Optional.ofNullable(store.replicationLag()).ifPresent(lag -> status.putPOJO("replicationLag", lag));
        } else if (operation.path().equals("/metrics") && answer instanceof Reply metrics) {
            return new Reply(
                    200, metrics.contentType(), (new String(metrics.body(), UTF_8) + gauges(asked)).getBytes(UTF_8));
        }
        return answer;
    }

    private String gauges(Card asked) {
        Mirror.Lag lag = store.replicationLag();
        return gauge(
                        "apron_active",
                        "1 if the hub that was asked is the active one",
                        asked.id().equals(fellows.self().id()) ? 1 : 0)
                + (lag == null
                        ? ""
                        : gauge("apron_replication_lag_seconds", "How far another site may be behind", lag.seconds()));
    }

    private static String gauge(String name, String meaning, double value) {
        return "# HELP " + name + " " + meaning + "\n# TYPE " + name + " gauge\n" + name + " " + value + "\n";
    }
}
