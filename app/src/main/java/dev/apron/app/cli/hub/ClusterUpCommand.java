package dev.apron.app.cli.hub;

import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.cli.terminal.Stopping;
import dev.apron.store.cluster.local.CassandraNode;
import dev.apron.store.cluster.local.Companion;
import dev.apron.store.cluster.local.LocalCassandra;
import dev.apron.store.cluster.local.LocalRedis;
import dev.apron.store.cluster.local.LocalSolr;
import dev.apron.store.cluster.local.LocalSpark;
import dev.apron.store.cluster.local.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "up",
        description = "Runs a cluster's real servers on this machine, for trials and tests, until stopped.")
final class ClusterUpCommand implements Callable<Integer> {
    private static final int MOST_NODES = 12;

    /** What {@code --with} can name. */
    private static final List<Companion> COMPANIONS = List.of(new LocalSolr(), new LocalRedis(), new LocalSpark());

    @Option(names = "--data", paramLabel = "DIR", required = true, description = "Where the servers keep everything.")
    Path data = Path.of("");

    @Option(names = "--nodes", paramLabel = "N", description = "Cassandra nodes in each site (default: 1).")
    int nodes = 1;

    @Option(names = "--sites", paramLabel = "N", description = "Sites, named dc1, dc2 and so on (default: 1).")
    int sites = 1;

    @Option(names = "--with", paramLabel = "NAME", split = ",", description = "Further servers to run.")
    List<String> with = new ArrayList<>();

    @Option(
            names = "--java-option",
            paramLabel = "OPTION",
            description = "For Cassandra's JVM, in place of the defaults, which favour a quick start.")
    List<String> javaOptions = new ArrayList<>();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        if (nodes < 1 || sites < 1 || (long) nodes * sites > MOST_NODES) {
            throw new Failure("each node takes about 1 GB of memory; ask for 1 to " + MOST_NODES + " in all");
        }
        List<Companion> companions =
                with.stream().distinct().map(ClusterUpCommand::companion).toList();
        Deque<ServerProcess> others = new ArrayDeque<>();
        try (Stopping stopping = new Stopping();
                LocalCassandra ring = LocalCassandra.start(
                        data.resolve("cassandra"),
                        sites,
                        nodes,
                        javaOptions.isEmpty()
                                ? CassandraNode.Tuning.TRIAL
                                : new CassandraNode.Tuning(javaOptions, ""))) {
            Map<String, Long> pids = new LinkedHashMap<>();
            ring.nodes().forEach(node -> pids.put(node.address(), node.process().pid()));
            Map<String, Object> ready = new LinkedHashMap<>();
            ready.put("cassandra", List.copyOf(pids.keySet()));
            ready.put(
                    "sites",
                    ring.nodes().stream()
                            .collect(Collectors.groupingBy(
                                    CassandraNode::site,
                                    TreeMap::new,
                                    Collectors.mapping(CassandraNode::address, Collectors.toList()))));
            try {
                for (Companion companion : companions) {
                    Companion.Started started =
                            companion.start(Files.createDirectories(data.resolve(companion.name())));
                    started.processes().values().forEach(others::push);
                    started.processes().forEach((address, process) -> pids.put(address, process.pid()));
                    ready.put(companion.name(), started.address());
                }
                ready.put("pids", pids);
                output.json(ready);
                stopping.await();
            } finally {
                others.forEach(ServerProcess::close);
            }
        }
        return 0;
    }

    private static Companion companion(String name) {
        return COMPANIONS.stream()
                .filter(companion -> companion.name().equals(name))
                .findAny()
                .orElseThrow(() -> new Failure("there is no server " + name + "; --with takes "
                        + COMPANIONS.stream().map(Companion::name).toList()));
    }
}
