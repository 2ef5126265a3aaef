package dev.apron.store.cluster.local;

import dev.apron.store.cluster.local.CassandraNode.Tuning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/** A ring of real Cassandra nodes on this machine, in sites named {@code dc1}, {@code dc2} and so on. */
public final class LocalCassandra implements AutoCloseable {
    private final List<CassandraNode> nodes = new ArrayList<>();

    private final Path folder;
    private final Tuning tuning;

    private LocalCassandra(Path folder, Tuning tuning) {
        this.folder = folder;
        this.tuning = tuning;
    }

    /** Returns once every node serves and knows the others. A folder that was used before keeps its data. */
    public static LocalCassandra start(Path folder, int sites, int nodesASite, Tuning tuning) throws IOException {
        Path file = Files.createDirectories(folder).resolve("shape");
        String shape = "--sites " + sites + " --nodes " + nodesASite;
        if (!Files.exists(file)) {
            Files.writeString(file, shape);
        } else if (!Files.readString(file).equals(shape)) {
            throw new IOException(folder + " holds a cluster made with " + Files.readString(file)
                    + "; give the same, or another folder");
        }
        LocalCassandra ring = new LocalCassandra(folder, tuning);
        long step = Long.divideUnsigned(-1, nodesASite);
        for (int site = 1; site <= sites; site++) {
            for (int node = 0; node < nodesASite; node++) {
                String name = "dc" + site;
                ring.nodes.add(
                        new CassandraNode(folder.resolve(name + "-" + (node + 1)), name, node * step + site, tuning));
            }
        }
        try {
            ring.start(ring.nodes);
            return ring;
        } catch (IOException e) {
            ring.kill();
            throw e;
        }
    }

    public List<CassandraNode> nodes() {
        return List.copyOf(nodes);
    }

    public List<CassandraNode> site(String name) {
        return nodes.stream().filter(node -> node.site().equals(name)).toList();
    }

    /** The value of {@code --cassandra} for a hub in this site. */
    public String contacts(String site) {
        return site(site).stream().map(CassandraNode::address).collect(Collectors.joining(","));
    }

    /** Starts nodes that are stopped, all at once. */
    public void start(List<CassandraNode> stopped) throws IOException {
        // A node that is no seed gives up if no seed answers within the short ring delay.
        String seeds = nodes.stream().map(CassandraNode::peerAddress).collect(Collectors.joining(","));
        for (CassandraNode node : stopped) {
            node.launch(seeds);
        }
        for (CassandraNode node : stopped) {
            node.awaitReady();
        }
        for (CassandraNode node : stopped) {
            for (CassandraNode other : running()) {
                if (!other.equals(node)) {
                    node.process().awaitLog(other.peerAddress() + " is now UP");
                }
            }
        }
    }

    /** Adds an empty node, and returns once it has been sent its share. The first of a new site is sent nothing. */
    public CassandraNode add(String site) throws IOException {
        // The others must have time to hear of it, or writes that are meant for it pass it by.
        Tuning joining = tuning.with(
                "auto_bootstrap: " + !site(site).isEmpty() + "\n",
                "-Dcassandra.ring_delay_ms=15000",
                "-Dcassandra.broadcast_interval_ms=5000");
        CassandraNode node = new CassandraNode(
                Files.createTempDirectory(folder, site + "-"),
                site,
                ThreadLocalRandom.current().nextLong(),
                joining);
        // A seed would take its place without asking for any data.
        node.launch(running().stream().map(CassandraNode::peerAddress).collect(Collectors.joining(",")));
        nodes.add(node);
        node.awaitReady();
        return node;
    }

    /** Ends all at once, as a power cut would. */
    public void kill() {
        running().forEach(node -> node.process().kill());
    }

    @Override
    public void close() {
        List<CassandraNode> running = running();
        running.forEach(node -> node.process().askToStop());
        running.forEach(node -> node.process().close());
    }

    private List<CassandraNode> running() {
        return nodes.stream().filter(CassandraNode::isRunning).toList();
    }
}
