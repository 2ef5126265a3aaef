package dev.apron.app.cli.hub;

import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.server.DataFolder;
import dev.apron.app.server.Membership;
import dev.apron.core.ledger.Catalogue;
import dev.apron.core.ledger.Shelves;
import dev.apron.core.ledger.Shelving;
import dev.apron.core.store.Store;
import dev.apron.store.cluster.Cluster;
import dev.apron.store.cluster.ClusterStore;
import dev.apron.store.cluster.Transfer;
import dev.apron.store.cluster.cassandra.Cassandra;
import dev.apron.store.cluster.local.SparkClassPath;
import dev.apron.store.embedded.EmbeddedStore;
import dev.apron.store.embedded.RocksShelf;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "cluster",
        description = "Runs a cluster's servers for a trial, moves a node's data into one, or moves its home.",
        subcommands = {
            ClusterUpCommand.class,
            ClusterCommand.Create.class,
            ClusterCommand.Import.class,
            ClusterCommand.Takeover.class,
            ClusterCommand.SparkJars.class
        })
public final class ClusterCommand {
    private ClusterCommand() {}

    @Command(
            name = "create",
            description = "Makes a cluster's empty tables, as its first hub would, for a snapshot to be loaded into.")
    static final class Create implements Callable<Integer> {
        @Mixin
        CassandraOptions cassandra = new CassandraOptions();

        @Mixin
        Output output = new Output();

        @Override
        public Integer call() throws IOException {
            Membership membership = cassandra.membership(Membership.LEASE, null);
            try (Cassandra connection = Cassandra.connect(membership.cassandra())) {
                membership.open(connection).createAllTables();
                Map<String, Integer> replicas = connection.replication(membership.keyspace());
                output.result(
                        Map.of("keyspace", membership.keyspace(), "replicas", replicas),
                        "The keyspace " + membership.keyspace() + " is ready, with the replicas " + replicas + ".");
            }
            return 0;
        }
    }

    @Command(
            name = "spark-classpath",
            description = "Fetches Spark if need be, and prints the class path of a program that reads the tables.")
    static final class SparkJars implements Callable<Integer> {
        @Mixin
        Output output = new Output();

        @Override
        public Integer call() throws IOException {
            SparkClassPath spark = SparkClassPath.fetch();
            if (output.json) {
                output.json(Map.of(
                        "apron",
                        spark.module().toString(),
                        "connector",
                        spark.connector().toString(),
                        "spark",
                        spark.jars().toString()));
            } else {
                output.line(spark.toString());
            }
            return 0;
        }
    }

    @Command(name = "import", description = "Copies all that a stopped single node has stored into an empty cluster.")
    static final class Import implements Callable<Integer> {
        @Option(names = "--data", paramLabel = "DIR", description = "The node's data folder (default: ./apron-data).")
        Path data = Path.of("apron-data");

        @Mixin
        CassandraOptions cassandra = new CassandraOptions();

        @Mixin
        Output output = new Output();

        @Override
        public Integer call() throws IOException {
            DataFolder folder = new DataFolder(data);
            if (!folder.holdsSingleNode() || folder.isShadow()) {
                throw new Failure(data + " holds no data of a live single node, or was imported already; check --data");
            }
            Membership membership = cassandra.membership(Membership.LEASE, null);
            try (Store node = new EmbeddedStore(folder.store());
                    Cassandra connection = Cassandra.connect(membership.cassandra());
                    ClusterStore cluster = membership.open(connection).lead();
                    Shelves shelves = RocksShelf.in(folder.store())) {
                long records = Transfer.copy(
                        node,
                        cluster,
                        () -> new Catalogue(shelves.imports())
                                .copyTo(new Shelving(cluster.shelves().imports(), Duration.ZERO)));

                folder.markImported();
                output.result(
                        Map.of("records", records),
                        records + " records were copied. Start the hub on the same folder, with --cassandra.");
            }
            return 0;
        }
    }

    @Command(
            name = "takeover",
            description = "Makes a site the cluster's home, so that one of its hubs becomes active.")
    static final class Takeover implements Callable<Integer> {
        @Mixin
        CassandraOptions cassandra = new CassandraOptions();

        @Mixin
        Output output = new Output();

        @Override
        public Integer call() throws IOException {
            Membership membership = cassandra.membership(Membership.LEASE, null);
            try (Cassandra connection = Cassandra.connect(membership.cassandra())) {
                if (connection.replication(membership.keyspace()).isEmpty()) {
                    throw new Failure("there is no keyspace " + membership.keyspace() + "; check --keyspace");
                }
                Cluster cluster = membership.open(connection);
                String before = cluster.glance().homeSite();
                cluster.moveHomeHere();
                output.result(
                        Map.of("homeSite", connection.site(), "before", before),
                        before.equals(connection.site())
                                ? "The home is " + before + " already."
                                : "The home has moved from " + before + " to " + connection.site()
                                        + ". `apron status` shows when a hub there is active.");
            }
            return 0;
        }
    }
}
