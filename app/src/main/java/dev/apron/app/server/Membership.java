package dev.apron.app.server;

import dev.apron.store.cluster.Cluster;
import dev.apron.store.cluster.cassandra.Cassandra;
import dev.apron.store.cluster.cassandra.ClusterSettings;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a hub takes part in a cluster.
 *
 * @param lease how long the other hubs wait for an active one that has fallen silent
 * @param advertised the address at which the other hubs reach this one; null for the one that it listens on
 * @param acceptUnsynced whether to run on nodes that acknowledge a write before it is on disk
 */
public record Membership(
        ClusterSettings cassandra,
        String keyspace,
        Duration lease,
        @Nullable String advertised,
        boolean acceptUnsynced) {
    public static final String KEYSPACE = "apron";
    public static final Duration LEASE = Duration.ofSeconds(8);

    public static Membership of(String contacts) {
        return new Membership(ClusterSettings.of(contacts), KEYSPACE, LEASE, null, false);
    }

    /** Refuses a Cassandra on which an acknowledged message could be lost. */
    public Cluster open(Cassandra connection) throws IOException {
        for (var node : connection.reachable()) {
            if (!acceptUnsynced && connection.acknowledgesUnsynced(node)) {
                throw new IOException(
                        "Cassandra at " + Cassandra.nameOf(node)
                                + " acknowledges writes before they are on disk; set commitlog_sync: batch in its cassandra.yaml, or take the risk with --accept-unsynced");
            }
        }
        return new Cluster(connection, keyspace, lease);
    }
}
