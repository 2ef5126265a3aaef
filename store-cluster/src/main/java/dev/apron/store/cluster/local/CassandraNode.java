package dev.apron.store.cluster.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.apron.core.channel.Ports;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One real Cassandra node on loopback. Its folder keeps its ports and its data from one start to the next. */
public final class CassandraNode {
    private static final List<String> ARTIFACTS = List.of("org.apache.cassandra:cassandra-all:5.0.9");
    private static final String HOST = "127.0.0.1";
    private static final List<String> QUICK_START = List.of(
            "-Dcassandra.skip_wait_for_gossip_to_settle=0",
            "-Dcassandra.ring_delay_ms=1000",
            // Else it follows the ring delay: a node that is slow to start is dropped, and then gets no changes to the
            // schema.
            "-Dcassandra.gossip_quarantine_delay_ms=600000",
            "-Dcassandra.schema_pull_interval_ms=5000",
            // Also the pause between its tries, so with 0 a node spins until its peers are up.
            "-Dcassandra.superuser_setup_delay_ms=2000",
            "-Dcassandra.shutdown_announce_in_ms=200");
    private static final String EXPORTS = """
            java.base/jdk.internal.misc java.base/java.lang.ref java.management.rmi/com.sun.jmx.remote.internal.rmi
            java.management/com.sun.jmx.remote.security java.rmi/sun.rmi.registry java.rmi/sun.rmi.server
            java.sql/java.sql jdk.unsupported/sun.misc""";
    private static final String OPENS = """
            java.base/java.io java.base/java.nio java.base/java.util java.base/java.lang java.base/java.lang.module
            java.base/java.lang.reflect java.base/sun.nio.ch java.base/jdk.internal.loader java.base/jdk.internal.ref
            java.base/jdk.internal.reflect java.base/jdk.internal.math java.base/jdk.internal.module
            java.base/jdk.internal.util.jar jdk.management/com.sun.management.internal""";
    private static final String LOGBACK = """
            <configuration>
              <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
                <encoder><pattern>%level %date %logger{0} %msg%n</pattern></encoder>
              </appender>
              <root level="INFO"><appender-ref ref="out"/></root>
            </configuration>
            """;

    private final Path folder;
    private final String site;
    private final long token;
    private final Tuning tuning;
    private final int clientPort;
    private final int peerPort;
    private final int toolPort;
    private @Nullable ServerProcess process;

    /**
     * How a node runs.
     *
     * @param java options for its JVM
     * @param yaml lines for the end of {@code cassandra.yaml}, which outrank those before them
     */
    public record Tuning(List<String> java, String yaml) {
        /** Quick to start, and small enough for six on a laptop. */
        public static final Tuning TRIAL =
                new Tuning(List.of("-Xms512m", "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"), "");

        public Tuning with(String moreYaml, String... moreJava) {
            return new Tuning(Stream.concat(java.stream(), Stream.of(moreJava)).toList(), yaml + moreYaml);
        }
    }

    CassandraNode(Path folder, String site, long token, Tuning tuning) throws IOException {
        this.folder = Files.createDirectories(folder.toAbsolutePath());
        this.site = site;
        this.token = token;
        this.tuning = tuning;
        Path file = folder.resolve("ports");
        if (!Files.exists(file)) {
            Files.writeString(file, Ports.free() + "\n" + Ports.free() + "\n" + Ports.free() + "\n");
        }
        List<String> ports = Files.readAllLines(file);
        clientPort = Integer.parseInt(ports.get(0));
        peerPort = Integer.parseInt(ports.get(1));
        toolPort = Integer.parseInt(ports.get(2));
    }

    /** For clients, as {@code HOST:PORT}. */
    public String address() {
        return HOST + ":" + clientPort;
    }

    public String site() {
        return site;
    }

    public Path data() {
        return folder.resolve("data");
    }

    public Path log() {
        return folder.resolve("cassandra.log");
    }

    public ServerProcess process() {
        return requireNonNull(process, "the node was never started");
    }

    /** Runs Cassandra's {@code nodetool} against this node, and returns what it prints. */
    public String nodetool(String... arguments) throws IOException {
        List<String> command = java(Tuning.TRIAL.java());
        command.addAll(List.of("org.apache.cassandra.tools.NodeTool", "-h", HOST, "-p", Integer.toString(toolPort)));
        command.addAll(List.of(arguments));
        Process tool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(tool.getInputStream().readAllBytes(), UTF_8);
        if (tool.onExit().join().exitValue() != 0) {
            throw new IOException("nodetool failed: " + output.strip());
        }
        return output;
    }

    boolean isRunning() {
        return process != null && process.isAlive();
    }

    String peerAddress() {
        return HOST + ":" + peerPort;
    }

    void launch(String seeds) throws IOException {
        Path conf = folder.resolve("conf");
        Files.createDirectories(conf.resolve("triggers"));
        Files.writeString(conf.resolve("cassandra.yaml"), yaml(seeds) + tuning.yaml());
        Files.writeString(conf.resolve("cassandra-rackdc.properties"), "dc=" + site + "\nrack=rack1\n");
        Files.writeString(conf.resolve("logback.xml"), LOGBACK);
        List<String> command = java(QUICK_START);
        command.addAll(tuning.java());
        try (DirectoryStream<Path> agents =
                Files.newDirectoryStream(Jars.fetch("cassandra", ARTIFACTS), "jamm-*.jar")) {
            agents.forEach(agent -> command.add("-javaagent:" + agent));
        }
        command.addAll(List.of(
                "-Djdk.attach.allowAttachSelf=true",
                "-Dcassandra-foreground=yes",
                "-Dcassandra.storagedir=" + data(),
                "-Dcassandra.jmx.local.port=" + toolPort,
                "org.apache.cassandra.service.CassandraDaemon"));
        process = new ServerProcess(
                "Cassandra at " + address(), new ProcessBuilder(command).directory(folder.toFile()), log());
    }

    void awaitReady() throws IOException {
        process().awaitLog("Startup complete");
    }

    private String yaml(String seeds) {
        return """
            cluster_name: apron
            partitioner: org.apache.cassandra.dht.Murmur3Partitioner
            endpoint_snitch: GossipingPropertyFileSnitch
            commitlog_sync: batch
            listen_address: 127.0.0.1
            rpc_address: 127.0.0.1
            native_transport_port: %s
            storage_port: %s
            num_tokens: 1
            initial_token: %s
            auto_bootstrap: false
            auto_snapshot: false
            seed_provider:
              - class_name: org.apache.cassandra.locator.SimpleSeedProvider
                parameters:
                  - seeds: "%s"
            """.formatted(clientPort, peerPort, token, seeds);
    }

    private List<String> java(List<String> options) throws IOException {
        List<String> command = new ArrayList<>(List.of(Java17.java()));
        command.addAll(options);
        Stream.of(EXPORTS.split("\\s+")).forEach(name -> command.add("--add-exports=" + name + "=ALL-UNNAMED"));
        Stream.of(OPENS.split("\\s+")).forEach(name -> command.add("--add-opens=" + name + "=ALL-UNNAMED"));
        command.addAll(List.of(
                "-cp", folder.resolve("conf") + File.pathSeparator + Jars.fetch("cassandra", ARTIFACTS) + "/*"));
        return command;
    }
}
