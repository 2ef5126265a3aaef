package dev.apron.store.cluster;

import dev.apron.config.Registry;
import dev.apron.core.ledger.Shelves;
import dev.apron.core.store.JournalStore;
import dev.apron.core.store.Store;
import dev.apron.core.store.Tables;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.journal.CassandraJournal;
import dev.apron.store.cluster.lease.Lease;
import dev.apron.store.cluster.lease.LeaseRow.Marks;
import dev.apron.store.cluster.registry.CassandraRegistry;
import dev.apron.store.cluster.sites.Inheritance;
import dev.apron.store.cluster.sites.Leftovers;
import dev.apron.store.cluster.sites.Mirror;
import dev.apron.store.cluster.tables.CassandraShelf;
import dev.apron.store.cluster.tables.CassandraTables;
import dev.apron.store.cluster.tables.MemoTable;
import java.io.IOException;
import java.time.Duration;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The cluster's store in the hands of the active hub. It renews the lease until it is closed, and then releases it. */
public final class ClusterStore implements Store {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterStore.class);
    private static final int RENEWALS_A_LEASE = 8;
    private static final Duration MIRRORING = Duration.ofMillis(250);

    private final Cluster cluster;
    private final int edition;
    private final Lease lease;
    private final Keyspace permanent;
    private final Keyspace derived;
    private final CassandraJournal journal;
    private final CassandraTables tables;
    private final CassandraRegistry registry;
    private final Mirror mirror;
    private final Leftovers leftovers;
    private final Chore renewal;
    private final Chore sites;
    private volatile UnaryOperator<Marks> progress = marks -> marks;
    private volatile boolean mirrored;
    private volatile boolean moved;

    ClusterStore(Cluster cluster, int edition, Lease lease, Duration duration) throws IOException {
        this.cluster = cluster;
        this.edition = edition;
        this.lease = lease;
        renewal = new Chore(
                "lease",
                "The lease cannot be renewed",
                duration.dividedBy(RENEWALS_A_LEASE),
                () -> lease.update(progress));
        try {
            if (cluster.homes().currentAnywhere().edition() != edition) {
                throw new IOException("the home has moved to another site");
            }
            Keyspace fenced = cluster.keyspace().fencedBy(lease);
            if (lease.marks().origin() == null) {
                Inheritance.take(fenced, edition, lease);
            }
            permanent = fenced.asChosen();
            derived = cluster.createDerived(edition).fencedBy(lease);
            journal = new CassandraJournal(permanent, lease);
            tables = new CassandraTables(derived, MemoTable.ROWS);
            registry = new CassandraRegistry(permanent, edition, lease);
            mirror = new Mirror(fenced, edition, lease, journal);
            leftovers = new Leftovers(fenced, cluster.homes(), edition, journal);
        } catch (IOException | RuntimeException e) {
            release();
            throw e;
        }
        progress = marks -> mirror.mark(journal.mark(marks));
        sites = new Chore("sites", "Another site does not answer, and falls behind", MIRRORING, this::tendSites);
    }

    @Override
    public JournalStore journal() {
        return journal;
    }

    @Override
    public Tables tables() {
        return tables;
    }

    @Override
    public Registry registry() {
        return registry;
    }

    /** The ledger's, whose tables are made if they are missing. */
    public Shelves shelves() throws IOException {
        CassandraShelf.define(derived);
        CassandraShelf.define(permanent);
        return CassandraShelf.in(derived, permanent);
    }

    /** For followers' tables and their cursors. It starts empty after a move to another site, and is then built again. */
    public Keyspace derived() {
        return derived;
    }

    /** For tables that the journal cannot give back. */
    public Keyspace permanent() {
        return permanent;
    }

    public Cluster cluster() {
        return cluster;
    }

    public Leftovers leftovers() {
        return leftovers;
    }

    /** Null if there is only one site. */
    public Mirror.@Nullable Lag replicationLag() {
        return mirrored ? mirror.lag() : null;
    }

    /** Whether another hub or another site has taken over, so that this store must be closed. */
    public boolean isDeposed() {
        return lease.hasEnded() || moved;
    }

    /** Whether the last renewal failed, which says that Cassandra has no quorum. */
    public boolean lacksQuorum() {
        return renewal.isFailing();
    }

    @Override
    public void close() {
        release();
        sites.close();
    }

    private void tendSites() throws IOException {
        mirrored = cluster.cassandra().replication(permanent.name()).size() > 1;
        if (mirrored) {
            moved = cluster.homes().currentAnywhere().edition() != edition;
            mirror.advance();
        }
    }

    private void release() {
        renewal.close();
        try {
            lease.release(progress);
        } catch (IOException e) {
            LOG.warn("The lease cannot be released, so the next hub waits until it has run out: {}", e.getMessage());
        }
    }
}
