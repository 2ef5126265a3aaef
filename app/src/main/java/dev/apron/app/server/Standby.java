package dev.apron.app.server;

import dev.apron.app.api.Access;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Witness;
import dev.apron.app.api.billing.CurrentLedger;
import dev.apron.app.api.billing.LedgerOperations;
import dev.apron.app.api.http.Api;
import dev.apron.app.api.http.Forwarder;
import dev.apron.app.api.http.Gate;
import dev.apron.app.api.messages.MessageOperations;
import dev.apron.app.api.monitoring.StatusOperations;
import dev.apron.app.console.ConsoleFiles;
import dev.apron.app.view.Json;
import dev.apron.channels.EventLoop;
import dev.apron.config.history.History;
import dev.apron.config.history.Storage;
import dev.apron.core.hub.Changes;
import dev.apron.core.hub.Lookup;
import dev.apron.core.ledger.Ledger;
import dev.apron.core.ledger.Terms;
import dev.apron.core.settings.Configuration;
import dev.apron.core.store.Store;
import dev.apron.store.cluster.Cluster;
import dev.apron.store.cluster.lease.Roster.Card;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Answers for a hub that is not the active one: it passes each request on. While there is no active hub to be reached,
 * it shows administrators the status, the archive and the ledger by itself, and serves the console, which says so.
 */
final class Standby implements AutoCloseable {
    private static final String NO_ACTIVE = "no hub is active";
    private static final String LIVE = "/health/live";
    private static final String STATUS = "/api/v1/status";

    private final EventLoop loop;
    private final Cluster cluster;
    private final Fellows fellows;
    private final Setup setup;
    private final Api own;
    private @Nullable Card active;
    private @Nullable Forwarder forwarder;

    Standby(EventLoop loop, Cluster cluster, Fellows fellows, Setup setup, Gate gate) {
        this.loop = loop;
        this.cluster = cluster;
        this.fellows = fellows;
        this.setup = setup;
        List<Operation> reads = new ArrayList<>(MessageOperations.of(() -> Lookup.of(cluster.readOnly())));
        reads.add(Operation.get(STATUS, Access.STAFF, "The role of this hub.", call -> status()));
        reads.addAll(LedgerOperations.of(this::ledger));
        reads.replaceAll(read -> read.answeredBy(call -> ActiveRole.possiblyBehind(read, call)));
        reads.add(StatusOperations.LIVE);
        reads.addAll(ConsoleFiles.operations());
        own = new Api(loop, gate, Witness.LOG, reads);
    }

    /** From any thread; null if there is no other active hub. */
    void follow(@Nullable Card next) {
        loop.execute(() -> {
            if (!Objects.equals(next, active)) {
                if (forwarder != null) {
                    forwarder.close();
                }
                active = next;
                forwarder = next == null
                        ? null
                        : new Forwarder(
                                loop,
                                next.url(),
                                next.certificate(),
                                fellows.self().id().toString(),
                                this::answerAlone);
            }
        });
    }

    /** On the loop. A request is passed on once at most. */
    void handle(HttpServerRequest request) {
        if (forwarder == null
                || LIVE.equals(request.path())
                || request.headers().contains(Forwarder.VIA)) {
            answerAlone(request);
        } else {
            forwarder.handle(request);
        }
    }

    @Override
    public void close() {
        follow(null);
        own.close();
    }

    private void answerAlone(HttpServerRequest request) {
        String path = String.valueOf(request.path());
        String token =
                String.valueOf(request.getHeader(HttpHeaders.AUTHORIZATION)).replaceFirst("(?i)^Bearer\\s+", "");
        boolean readable =
                (path.equals(STATUS) || path.equals("/api/v1/ledger") || path.matches("/api/v1/messages/[^/]+(/raw)?"))
                        && fellows.vouchFor(token.strip());
        boolean answerable =
                (path.equals(LIVE) || readable) && !request.headers().contains(Forwarder.VIA);
        if (request.method().equals(HttpMethod.GET) && (answerable || ConsoleFiles.serves(path))) {
            own.handle(request);
        } else {
            Forwarder.refuse(request, NO_ACTIVE);
        }
    }

    private CurrentLedger ledger() throws IOException {
        Store store = cluster.readOnly();
        return new CurrentLedger(
                Ledger.asOfNow(cluster.shelves(), store, new Terms(history(store)), Clock.systemUTC()), null);
    }

    private History<Configuration> history(Store store) throws IOException {
        return History.open(new Storage<>(setup.model(), Changes.MIGRATIONS), store.registry());
    }

    private ObjectNode status() throws IOException {
        long revision = history(cluster.readOnly()).latest().number();
        ObjectNode status =
                Json.MAPPER.createObjectNode().put("revision", revision).put("trouble", NO_ACTIVE);
        fellows.describe(fellows.self(), null).forEach(status::putPOJO);
        return status;
    }
}
