package dev.apron.store.cluster.local;

import dev.apron.core.store.Folders;
import dev.apron.store.cluster.Cluster;
import dev.apron.store.cluster.cassandra.Cassandra;
import dev.apron.store.cluster.cassandra.ClusterSettings;
import dev.apron.store.cluster.local.CassandraNode.Tuning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One real node for all tests of a JVM. It starts when first asked for, and goes with its data when the JVM ends. */
public final class SharedCassandra {
    /** This node is never started again, so it need not sync its schema, which is most of what a new table costs. It logs each read that meets a tombstone. */
    private static final Tuning THROWAWAY = Tuning.TRIAL.with(
            "tombstone_warn_threshold: 0\nwrite_request_timeout: 10s\nread_request_timeout: 10s\n",
            "-Xmx1g",
            "-Dcassandra.unsafesystem=true",
            "-Dcassandra.test.flush_local_schema_changes=false");

    private static final AtomicInteger KEYSPACES = new AtomicInteger();
    private static @Nullable SharedCassandra shared;

    private final LocalCassandra ring;
    private final Cassandra cassandra;

    private SharedCassandra() throws IOException {
        Path folder = Files.createTempDirectory("apron-cassandra");
        ring = LocalCassandra.start(folder, 1, 1, THROWAWAY);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(folder)));
        cassandra = Cassandra.connect(ClusterSettings.of(address()));
    }

    public static synchronized SharedCassandra get() throws IOException {
        if (shared == null) {
            shared = new SharedCassandra();
        }
        return shared;
    }

    /** The value of {@code --cassandra}. */
    public String address() {
        return ring.contacts("dc1");
    }

    public CassandraNode node() {
        return ring.nodes().get(0);
    }

    /** A value for {@code --keyspace} that no other test has. */
    public String newKeyspace() {
        return "test" + KEYSPACES.incrementAndGet();
    }

    /** A cluster with nothing in it. {@link Cluster#lead} opens its store, and again after that is closed. */
    public Cluster newCluster() throws IOException {
        return cluster(newKeyspace(), Duration.ofMinutes(1));
    }

    /** As one more hub sees a cluster. All share one connection, so there is nothing to close. */
    public Cluster cluster(String keyspace, Duration lease) throws IOException {
        return new Cluster(cassandra, keyspace, lease);
    }

    private void discard(Path folder) {
        ring.kill();
        Folders.tryToDelete(folder);
    }
}
