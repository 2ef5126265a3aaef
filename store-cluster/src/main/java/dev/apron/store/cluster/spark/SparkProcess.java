package dev.apron.store.cluster.spark;

import static java.util.Objects.requireNonNull;

import dev.apron.core.sql.Engine;
import dev.apron.core.store.Folders;
import dev.apron.store.cluster.ClusterStore;
import dev.apron.store.cluster.cassandra.Cassandra;
import dev.apron.store.cluster.cassandra.ClusterSettings;
import dev.apron.store.cluster.local.ServerProcess;
import dev.apron.store.cluster.local.SparkClassPath;
import java.io.IOException;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The JVM that runs a hub's queries. It starts when the first one comes, and again whenever it has ended, as it does when
 * a query has used up its memory or will not stop. It listens on a socket in a folder that only this user can enter, and
 * sees nothing of the hub's environment. Thread-safe.
 */
public final class SparkProcess implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SparkProcess.class);
    private static final String CONNECTION = "spark.cassandra.connection.";
    private static final String TRUSTED = "cassandra-trusted.p12";
    private static final String IDENTITY = "cassandra-identity.p12";

    /** PKCS #12 has to have one, though these certificates are public. */
    private static final String TRUSTED_PASSWORD = "public";

    /** One start of the JVM. */
    record Run(ServerProcess process, Path socket) {
        SocketChannel connect() throws IOException {
            return SocketChannel.open(UnixDomainSocketAddress.of(socket));
        }
    }

    private final SparkSettings settings;
    private final ClusterSettings cassandra;
    private final Path folder;
    private final Lock starting = new ReentrantLock();
    private volatile @Nullable Run run;
    private volatile boolean closed;

    /** The folder is for its log and its temporary files. */
    public SparkProcess(SparkSettings settings, Cassandra cassandra, Path folder) {
        this.settings = settings;
        this.cassandra = cassandra.settings().in(cassandra.site());
        this.folder = folder.toAbsolutePath();
    }

    /** For the tables of a {@link CassandraWarehouse} in this store. */
    public Engine engine(ClusterStore store) {
        return new SparkEngine(this, store.derived().name());
    }

    @Override
    public void close() {
        closed = true;
        stop();
    }

    Path log() {
        return folder.resolve("spark.log");
    }

    Run running() throws IOException, InterruptedException {
        starting.lockInterruptibly();
        try {
            Run current = run;
            if (current != null && current.process().isAlive()) {
                return current;
            }
            stop();
            return start();
        } finally {
            starting.unlock();
        }
    }

    private Run start() throws IOException {
        SparkClassPath spark = SparkClassPath.fetch();
        LOG.info("Starting Spark on {}.", settings.master());
        Path work = folder.resolve("work");
        Folders.tryToDelete(work);
        Files.createDirectories(folder);
        Files.createDirectory(work, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        // The path of a socket is limited to about a hundred bytes, which the data folder may exceed.
        Path socket = Files.createTempDirectory("apron-spark").resolve("socket");

        List<String> command = spark.java();
        command.addAll(List.of("-Xmx1g", "-XX:+ExitOnOutOfMemoryError", "-XX:-UsePerfData", "-Duser.timezone=UTC"));
        command.addAll(List.of("-Djava.io.tmpdir=" + work, "-Dspark.master=" + settings.master()));
        command.addAll(settings.javaOptions());
        command.addAll(List.of("dev.apron.spark.server.QueryServer", socket.toString()));
        ProcessBuilder builder = new ProcessBuilder(command).directory(work.toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().retainAll(Set.of("PATH", "LANG", "LC_ALL", "SPARK_LOCAL_IP", "SPARK_LOCAL_HOSTNAME"));
        if (settings.staysOnThisMachine()) {
            environment.putIfAbsent("SPARK_LOCAL_IP", "127.0.0.1");
            environment.putIfAbsent("SPARK_LOCAL_HOSTNAME", environment.get("SPARK_LOCAL_IP"));
        }
        // Settings go this way because they include passwords, and a command line is public.
        environment.put(
                "spark.jars", spark.module().toUri() + "," + spark.connector().toUri());
        describeCassandra(environment, work);

        Run started = new Run(new ServerProcess("Spark", builder, log()), socket);
        run = started;
        try {
            if (closed) {
                throw new IOException("the hub is stopping; ask again");
            }
            started.process().awaitLog("Apron's queries are welcome.");
        } catch (IOException e) {
            stop();
            throw e;
        }
        return started;
    }

    private void describeCassandra(Map<String, String> spark, Path work) throws IOException {
        spark.put(CONNECTION + "host", String.join(",", cassandra.contacts()));
        spark.put(CONNECTION + "localDC", requireNonNull(cassandra.site()));
        ClusterSettings.Login login = cassandra.login();
        if (login != null) {
            spark.put("spark.cassandra.auth.username", login.user());
            spark.put("spark.cassandra.auth.password", login.password());
        }
        ClusterSettings.Tls tls = cassandra.tls();
        if (tls == null) {
            return;
        }
        // Spark copies these files into the working folder of each executor, so one relative path fits all.
        try (OutputStream out = Files.newOutputStream(work.resolve(TRUSTED))) {
            tls.trusted().store(out, TRUSTED_PASSWORD.toCharArray());
        } catch (GeneralSecurityException e) {
            throw new IOException("the certificates in " + tls.authorities() + " cannot be handed to Spark", e);
        }
        spark.put("spark.files", tls.identity() == null ? TRUSTED : TRUSTED + "," + IDENTITY);
        spark.put(CONNECTION + "ssl.enabled", "true");
        spark.put(CONNECTION + "ssl.trustStore.path", TRUSTED);
        spark.put(CONNECTION + "ssl.trustStore.password", TRUSTED_PASSWORD);
        if (tls.identity() != null) {
            Files.copy(tls.identity(), work.resolve(IDENTITY));
            spark.put(CONNECTION + "ssl.clientAuth.enabled", "true");
            spark.put(CONNECTION + "ssl.keyStore.path", IDENTITY);
            spark.put(CONNECTION + "ssl.keyStore.password", tls.password());
        }
    }

    private void stop() {
        Run last = run;
        if (last != null) {
            last.process().kill();
            Folders.tryToDelete(requireNonNull(last.socket().getParent()));
            Folders.tryToDelete(folder.resolve("work"));
        }
    }
}
