package dev.apron.store.cluster;

import dev.apron.core.ledger.Shelves;
import dev.apron.core.store.Store;
import dev.apron.store.cluster.cassandra.Cassandra;
import dev.apron.store.cluster.cassandra.Cells;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.cassandra.Schema;
import dev.apron.store.cluster.journal.Epochs;
import dev.apron.store.cluster.journal.Records;
import dev.apron.store.cluster.lease.Lease;
import dev.apron.store.cluster.lease.LeaseRow;
import dev.apron.store.cluster.lease.Roster;
import dev.apron.store.cluster.lease.Watch;
import dev.apron.store.cluster.registry.Entries;
import dev.apron.store.cluster.sites.Homes;
import dev.apron.store.cluster.tables.CassandraShelf;
import dev.apron.store.cluster.tables.CassandraTables;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.SortedMap;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cluster as one hub sees it, whether it is the active one or not. Thread-safe, and blocks. */
public final class Cluster {
    /** Raised only by a release that earlier ones cannot run beside. */
    private static final int FORMAT = 1;

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,31}");
    private static final List<String> SCHEMA =
            List.of(LeaseRow.TABLE, Epochs.TABLE, Records.TABLE, Cells.TABLE, Entries.TABLE, Homes.TABLE, Roster.TABLE);

    private final Cassandra cassandra;
    private final Keyspace keyspace;
    private final Duration lease;
    private final UUID hub = UUID.randomUUID();
    private final Homes homes;
    private final Watch watch = new Watch();

    /** Makes the keyspace and its tables if need be. */
    public Cluster(Cassandra cassandra, String name, Duration lease) throws IOException {
        if (!NAME.matcher(name).matches()) {
            throw new IOException("\"" + name + "\" cannot name a keyspace; use up to 32 small letters, digits and _");
        }
        this.cassandra = cassandra;
        this.keyspace = new Keyspace(cassandra, name);
        this.lease = lease;
        Schema schema = new Schema(cassandra, name);
        schema.create(cassandra.plannedReplication());
        SortedMap<String, Integer> replicas = cassandra.replication(name);
        if (replicas.getOrDefault(cassandra.site(), 0) == 0) {
            throw new IOException("the keyspace " + name + " has no replicas in the site " + cassandra.site()
                    + "; add them with ALTER KEYSPACE and NetworkTopologyStrategy, and run `nodetool rebuild`");
        }
        int format = schema.version("format");
        if (format > FORMAT) {
            throw new IOException("the keyspace " + name + " has the format " + format + ", and this Apron reads "
                    + FORMAT + "; run the release that wrote it, or a later one");
        }
        schema.define("store", SCHEMA);
        if (format == 0) {
            keyspace.write("INSERT INTO $.versions (part, version) VALUES ('format', ?)", FORMAT);
        }
        homes = new Homes(keyspace);
        homes.found(cassandra.site());
    }

    /** Who is active, as far as this site knows; null if nobody is. */
    public record Lead(String homeSite, @Nullable UUID hub) {}

    /** The id of this hub. */
    public UUID hub() {
        return hub;
    }

    public Roster roster() {
        return new Roster(keyspace);
    }

    public Lead glance() throws IOException {
        Homes.Home home = homes.current();
        return new Lead(home.site(), LeaseRow.glance(keyspace, home.edition()).holder());
    }

    /** Makes the tables that otherwise wait for an active hub, so that all of a snapshot can be loaded. */
    public void createAllTables() throws IOException {
        CassandraShelf.define(keyspace);
    }

    /** Makes this site the home. One of its hubs then takes the lease. */
    public void moveHomeHere() throws IOException {
        homes.moveTo(cassandra.site());
    }

    /** What can be read without the lease, as of now. */
    public Store readOnly() throws IOException {
        int edition = homes.current().edition();
        return new ReadOnlyStore(keyspace, derived(edition), edition);
    }

    /** The ledger's, to be read without the lease. */
    public Shelves shelves() throws IOException {
        return CassandraShelf.in(derived(homes.current().edition()), keyspace);
    }

    public Cassandra cassandra() {
        return cassandra;
    }

    /** Takes the lease if this site is the home, and the lease is free or was seen unchanged for its whole length. */
    public synchronized @Nullable ClusterStore tryToLead() throws IOException {
        Homes.Home home = homes.current();
        if (!home.site().equals(cassandra.site())) {
            return null;
        }
        LeaseRow row = LeaseRow.glance(keyspace, home.edition());
        if (!watch.isFree(row)) {
            return null;
        }
        Lease taken = Lease.take(keyspace, home.edition(), hub, lease, row);
        return taken == null ? null : new ClusterStore(this, home.edition(), taken, lease);
    }

    /** For a task that needs the store to itself. */
    public ClusterStore lead() throws IOException {
        ClusterStore store = tryToLead();
        if (store == null) {
            throw new IOException("a hub is active on the keyspace " + keyspace.name() + "; stop it first");
        }
        return store;
    }

    Keyspace keyspace() {
        return keyspace;
    }

    Homes homes() {
        return homes;
    }

    private Keyspace derived(int edition) {
        return new Keyspace(cassandra, keyspace.name() + "_derived" + edition);
    }

    Keyspace createDerived(int edition) throws IOException {
        Keyspace derived = derived(edition);
        new Schema(cassandra, derived.name()).create(cassandra.replication(keyspace.name()));
        derived.define("books", CassandraTables.SCHEMA);
        return derived;
    }
}
