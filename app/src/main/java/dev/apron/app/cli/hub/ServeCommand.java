package dev.apron.app.cli.hub;

import static java.util.Objects.requireNonNullElse;

import dev.apron.app.cli.config.PluginOption;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.cli.terminal.Stopping;
import dev.apron.app.server.ClusterNode;
import dev.apron.app.server.DataFolder;
import dev.apron.app.server.Listening;
import dev.apron.app.server.Membership;
import dev.apron.app.server.Node;
import dev.apron.app.server.Running;
import dev.apron.app.server.Setup;
import dev.apron.config.Durations;
import dev.apron.config.InvalidConfiguration;
import dev.apron.store.cluster.redis.RedisSettings;
import dev.apron.store.cluster.solr.SolrSettings;
import dev.apron.store.cluster.spark.SparkSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Runs a hub until it is stopped.")
public final class ServeCommand implements Callable<Integer> {
    private static final String SPARK_OPTS = "APRON_SPARK_OPTS";
    private static final String REDIS_LOGIN = "APRON_REDIS_LOGIN";
    private static final String SOLR_LOGIN = "APRON_SOLR_LOGIN";

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "YAML or JSON. Its edits since the last start are merged into the stored configuration.")
    @Nullable
    Path config;

    @Option(names = "--data", paramLabel = "DIR", description = "Where it keeps everything (default: ./apron-data).")
    Path data = Path.of("apron-data");

    @Option(names = "--spool", paramLabel = "DIR", description = "Where directory channels lie (default: DIR/spool).")
    @Nullable
    Path spool;

    @Option(names = "--host", paramLabel = "H", description = "The address to listen on (default: 127.0.0.1).")
    String host = "127.0.0.1";

    @Option(names = "--port", paramLabel = "N", description = "The port, or 0 for any that is free (default: 8080).")
    int port = 8080;

    @Option(names = "--tls-cert", paramLabel = "FILE", description = "Serve HTTPS with this certificate chain, as PEM.")
    @Nullable
    Path certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The certificate's private key, as PEM.")
    @Nullable
    Path key;

    @Option(
            names = "--shadow",
            description = "Take copies of live traffic and note what would be sent, but send and bill nothing.")
    boolean shadow;

    @Option(
            names = "--advertise",
            paramLabel = "URL",
            description = "Where the other hubs of a cluster reach this one (default: where it listens).")
    @Nullable
    String advertised;

    @Option(
            names = "--lease",
            paramLabel = "TIME",
            description = "How long a cluster waits for an active hub that has fallen silent (default: 8s).")
    @Nullable
    String lease;

    @Option(
            names = "--solr",
            paramLabel = "URL",
            split = ",",
            description = "Keep the search index in this SolrCloud, with any USER:PASSWORD in " + SOLR_LOGIN + ".")
    List<String> solr = new ArrayList<>();

    @Option(
            names = "--solr-collection",
            paramLabel = "NAME",
            description = "Its collection (default: the keyspace's name).")
    @Nullable
    String collection;

    @Option(
            names = "--redis",
            paramLabel = "URL",
            description = "Keep the live view and the API's limits in this Redis or Valkey, with any USER:PASSWORD in "
                    + REDIS_LOGIN + ".")
    @Nullable
    String redis;

    @Option(
            names = "--spark",
            paramLabel = "MASTER",
            description =
                    "Run a cluster's SQL on spark://HOST:PORT (default: local), with any options for Spark's JVM in "
                            + SPARK_OPTS + ".")
    @Nullable
    String spark;

    @Mixin
    CassandraOptions cassandra = new CassandraOptions();

    @Mixin
    PluginOption plugins = new PluginOption();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException, InvalidConfiguration {
        if ((certificate == null) != (key == null)) {
            throw new Failure("TLS needs both files; give --tls-cert and --tls-key");
        }
        requirePort(port);
        Listening listening = new Listening(
                host, port, certificate == null || key == null ? null : new Listening.Tls(certificate, key));
        DataFolder folder = new DataFolder(data);
        settleShadow(folder);
        Setup setup = new Setup(plugins.model(data), config, System.getenv(), solr(), redis(), spark());
        try (Stopping stopping = new Stopping();
                Running node = start(folder, listening, setup)) {
            if (output.json) {
                output.json(Map.of("url", node.url()));
            } else {
                output.line("Apron is ready at " + node.url() + ". The administrator's token is in "
                        + folder.adminToken() + ".");
                output.line("The console is at " + node.url()
                        + "/console/. To make a sign-in: apron user add NAME --role admin --data " + data);
            }
            stopping.await();
        }
        return 0;
    }

    private @Nullable SolrSettings solr() {
        if (solr.isEmpty() && collection != null) {
            throw new Failure("--solr-collection is for SolrCloud; add --solr URL");
        }
        try {
            return solr.isEmpty()
                    ? null
                    : new SolrSettings(
                            solr, requireNonNullElse(collection, cassandra.keyspace), System.getenv(SOLR_LOGIN));
        } catch (IllegalArgumentException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }

    private SparkSettings spark() {
        if (spark != null && !cassandra.isGiven()) {
            throw new Failure("--spark is for a cluster; add --cassandra HOST:PORT");
        }
        try {
            return SparkSettings.of(
                    requireNonNullElse(spark, "local"), requireNonNullElse(System.getenv(SPARK_OPTS), ""));
        } catch (IllegalArgumentException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }

    private @Nullable RedisSettings redis() {
        try {
            return redis == null ? null : new RedisSettings(redis, cassandra.keyspace, System.getenv(REDIS_LOGIN));
        } catch (IllegalArgumentException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }

    private Running start(DataFolder folder, Listening listening, Setup setup)
            throws IOException, InvalidConfiguration {
        Path files = requireNonNullElse(spool, folder.spool());
        if (!cassandra.isGiven() && (lease != null || advertised != null)) {
            throw new Failure("--lease and --advertise are for a cluster; add --cassandra HOST:PORT");
        }
        if (!cassandra.isGiven()) {
            return Node.start(folder, files, listening, setup);
        }
        if (advertised == null && listening.isEverywhere()) {
            throw new Failure("the other hubs cannot reach this one at " + host + "; add --advertise with its address");
        }
        return ClusterNode.start(folder, files, listening, setup, cassandra.membership(leaseLength(), advertised));
    }

    private Duration leaseLength() {
        try {
            return lease == null ? Membership.LEASE : Durations.parse(lease);
        } catch (IllegalArgumentException e) {
            throw new Failure("--lease is wrong: " + e.getMessage());
        }
    }

    private void settleShadow(DataFolder folder) throws IOException {
        if (shadow && cassandra.isGiven()) {
            throw new Failure("a shadow runs on one node; leave out --cassandra");
        } else if (shadow && spool != null) {
            throw new Failure("a shadow must not take files from a live spool; leave out --spool, and copy them to "
                    + folder.spool());
        } else if (shadow) {
            folder.markShadow();
        } else if (folder.isShadow()) {
            throw new Failure(
                    data + " belongs to a shadow hub; add --shadow, or give the live hub a new folder with --data");
        }
    }

    static void requirePort(int port) {
        if (port < 0 || port > 65_535) {
            throw new Failure("there is no port " + port + "; choose one from 0 to 65535");
        }
    }
}
