package dev.apron.app.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Keyring;
import dev.apron.app.api.http.Api;
import dev.apron.app.api.http.ApiServer;
import dev.apron.app.api.http.Forwarder;
import dev.apron.app.api.http.Gate;
import dev.apron.channels.EventLoop;
import dev.apron.channels.http.Doors;
import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Registry;
import dev.apron.config.SecretRef;
import dev.apron.config.live.StartupFile;
import dev.apron.core.hub.HubPremises;
import dev.apron.core.hub.Latecomers;
import dev.apron.store.cluster.Chore;
import dev.apron.store.cluster.Cluster;
import dev.apron.store.cluster.ClusterStore;
import dev.apron.store.cluster.Transfer;
import dev.apron.store.cluster.cassandra.Cassandra;
import dev.apron.store.cluster.lease.Roster;
import dev.apron.store.cluster.lease.Roster.Card;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One hub of a cluster. It stands by, runs a {@link Node} for as long as it has the lease, and stands by again. */
public final class ClusterNode {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterNode.class);
    private static final Duration TICK = Duration.ofMillis(250);
    private static final Duration COLLECTING = Duration.ofSeconds(1);
    /** After a failure to become active, so that another hub gets its turn. */
    private static final Duration STANDING_BACK = Duration.ofSeconds(2);

    /** After a power cut, hubs and Cassandra's nodes come up together, and the nodes are slower. */
    private static final Duration STARTING = Duration.ofMinutes(5);

    private static final String END_OF_CERTIFICATE = "-----END CERTIFICATE-----";

    /** One spell as the active hub. */
    private record Term(ClusterStore store, Api api, Parts parts) {}

    private final EventLoop loop;
    private final Cluster cluster;
    private final DataFolder data;
    private final Path spool;
    private final Setup setup;
    private final byte @Nullable [] fileAtStart;
    private volatile @Nullable Fellows fellows;
    private volatile @Nullable Standby standby;
    private volatile @Nullable Term term;
    private volatile long notBefore = System.nanoTime();

    private ClusterNode(EventLoop loop, Cluster cluster, DataFolder data, Path spool, Setup setup) throws IOException {
        this.loop = loop;
        this.cluster = cluster;
        this.data = data;
        this.spool = spool;
        this.setup = setup;
        Registry registry = cluster.readOnly().registry();
        Transfer.requireFinished(registry);
        if (!setup.opens(data, registry)) {
            throw new IOException(
                    "the cluster's secrets are sealed with another key; give this hub the APRON_SECRET_KEY of the others, which may lie in their secret.key");
        }
        fileAtStart = StartupFile.lastAccepted(registry);
    }

    /** Returns once it is active, or can pass requests to the hub that is; or else once it is clear that neither is near. */
    public static Running start(DataFolder data, Path spool, Listening listening, Setup setup, Membership membership)
            throws IOException, InvalidConfiguration {
        if (data.holdsSingleNode()) {
            throw new IOException(
                    data.path()
                            + " holds a single node's data; move them with `apron cluster import`, or give this hub a new folder");
        }
        long deadline = System.nanoTime() + STARTING.toNanos();
        while (true) {
            try {
                return startOnce(data, spool, listening, setup, membership);
            } catch (Cassandra.Unanswered e) {
                if (deadline - System.nanoTime() < 0) {
                    throw e;
                }
                LOG.warn("This hub cannot start yet, and tries again: {}", e.getMessage());
                LockSupport.parkNanos(STANDING_BACK.toNanos());
            }
        }
    }

    private static Running startOnce(
            DataFolder data, Path spool, Listening listening, Setup setup, Membership membership)
            throws IOException, InvalidConfiguration {
        Parts parts = new Parts();
        try {
            data.create();
            Cluster cluster = membership.open(parts.keep(Cassandra.connect(membership.cassandra())));
            EventLoop loop = parts.keep(new EventLoop());
            ClusterNode node = new ClusterNode(loop, cluster, data, spool, setup);
            // The server answers what it has begun before the term ends, and the term ends before anything else.
            Parts duties = parts.keep(new Parts());
            String url = listening.open(parts.keep(new ApiServer(loop, node::handle)));
            node.join(
                    node.card(listening, requireNonNullElse(membership.advertised(), url)), membership.lease(), duties);
            return Running.at(url, listening, data, parts);
        } catch (IOException | InvalidConfiguration | RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    private Card card(Listening listening, String url) throws IOException {
        String certificate = "";
        if (listening.tls() != null) {
            String chain = Files.readString(listening.tls().certificate(), ISO_8859_1);
            certificate = chain.substring(chain.indexOf("-----BEGIN CERTIFICATE"), chain.indexOf(END_OF_CERTIFICATE))
                    + END_OF_CERTIFICATE;
        }
        return new Card(
                cluster.hub(),
                url,
                cluster.cassandra().site(),
                certificate,
                Roster.fingerprint(data.ensureAdminToken()),
                Roster.fingerprint(setup.keyText(data).strip()));
    }

    private void join(Card self, Duration lease, Parts duties) throws IOException, InvalidConfiguration {
        Fellows known = new Fellows(cluster, self);
        HubPremises noChannels = duties.keep(new HubPremises(SecretRef::name, spool, loop));
        Gate gate = new Gate(data.ensureAdminToken(), known, Doors.of(noChannels), Keyring.NONE);
        Standby waiting = duties.keep(new Standby(loop, cluster, known, setup, gate));
        fellows = known;
        standby = waiting;
        duties.<AutoCloseable>keep(known::leave);
        duties.<AutoCloseable>keep(this::stepDown);
        Chore.Task look = () -> {
            known.refresh();
            waiting.follow(known.otherActive());
        };
        look.run();
        duties.keep(new Chore("roster", "The other hubs cannot be seen", TICK, look));
        long deadline = System.nanoTime() + lease.multipliedBy(2).toNanos();
        while (!tryToLead(known) && !known.isAdmitted() && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(TICK.toNanos());
        }
        if (term == null) {
            LOG.info(
                    "This hub stands by.{}",
                    setup.file() == null
                            ? ""
                            : " Edits to its file count once it is active; `apron config apply` makes them now.");
        }
        duties.keep(new Chore("succession", "This hub cannot take over", TICK, () -> tend(known)));
    }

    private void handle(HttpServerRequest request) {
        Term active = term;
        Standby waiting = standby;
        Fellows known = fellows;
        String via = request.getHeader(Forwarder.VIA);
        if (known == null || waiting == null || (active != null && via != null && known.find(via) == null)) {
            Forwarder.refuse(request, "the hub is still joining its cluster");
        } else if (active != null) {
            active.api().handle(request);
        } else {
            waiting.handle(request);
        }
    }

    private void tend(Fellows known) throws IOException {
        Term active = term;
        if (active != null && active.store().isDeposed()) {
            LOG.warn("Another hub has taken over, and this one stands by.");
            stepDown();
        } else if (active == null && System.nanoTime() - notBefore >= 0) {
            try {
                tryToLead(known);
            } catch (InvalidConfiguration e) {
                throw new IOException(e.getMessage(), e);
            }
        }
    }

    private boolean tryToLead(Fellows known) throws IOException, InvalidConfiguration {
        ClusterStore store = cluster.tryToLead();
        if (store == null) {
            return false;
        }
        Parts parts = new Parts();
        try {
            parts.keep(store);
            // Another hub's file that was accepted since this one started is newer, and this one's would undo it.
            boolean stale = !Arrays.equals(fileAtStart, StartupFile.lastAccepted(store.registry()));
            Node node = parts.keep(new Node(
                    store,
                    loop,
                    data,
                    spool,
                    stale ? setup.withoutFile() : setup,
                    new ActiveRole(store, known),
                    Clock.systemUTC()));
            parts.keep(new Chore(
                    "leftovers",
                    "What the former home holds has to wait",
                    COLLECTING,
                    () -> store.leftovers()
                            .collect((archive, fork, end) -> Latecomers.takeIn(node.hub(), archive, fork, end))));
            term = new Term(store, node.api(), parts);
            LOG.info("This hub is the active one.");
            return true;
        } catch (IOException | InvalidConfiguration | RuntimeException e) {
            parts.close();
            notBefore = System.nanoTime() + STANDING_BACK.toNanos();
            throw e;
        }
    }

    private void stepDown() {
        Term ending = term;
        term = null;
        if (ending != null) {
            ending.parts().close();
        }
    }
}
