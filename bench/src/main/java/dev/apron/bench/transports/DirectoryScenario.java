package dev.apron.bench.transports;

import dev.apron.bench.hub.ApronHub;
import dev.apron.bench.rig.Candidate;
import dev.apron.bench.rig.Loopback;
import dev.apron.bench.rig.Peer;
import dev.apron.bench.rig.Rounds;
import dev.apron.bench.rig.Server;
import dev.apron.bench.rig.Site;
import dev.apron.bench.rig.Subject;
import dev.apron.bench.rig.Tally;
import dev.apron.bench.rig.Waybills;
import dev.apron.testkit.traffic.Community;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Each candidate moves files from one folder to another, and deletes one only when it would survive a power cut. */
@Command(name = "directory", description = "Apron beside Camel: 700-byte FWBs, folder to folder.")
public final class DirectoryScenario implements Callable<Integer> {
    private static final Duration WARM_UP = Duration.ofSeconds(27);

    private static final String CONFIGURATION = """
            partners:
              network:
                relay: true
                inbound:
                  files: {type: directory, path: in, interval: 10ms, settle: 0s}
              airline:
                addresses: ["?????%s"]
                outbound:
                  files: {type: directory, path: out}
            """;

    @Option(
            names = "--camel-threads",
            paramLabel = "N",
            split = ",",
            defaultValue = "1,64",
            description = "A Camel candidate for each. Only one thread keeps the order, as Apron does.")
    private List<Integer> camelThreads = List.of();

    @Option(
            names = "--recipient",
            paramLabel = "HABIT",
            description = "What it does with a file that it has read: ${COMPLETION-CANDIDATES}.")
    private FileLoad.Recipient recipient = FileLoad.Recipient.deletes;

    @Mixin
    private final Rounds rounds = new Rounds(3, 3, null);

    @Mixin
    private final ApronHub.Launcher apron = new ApronHub.Launcher();

    private record Mover(Server server, boolean isPeer, Duration warmUp, Callable<Boolean> caughtUp)
            implements Subject {

        @Override
        public boolean hasCaughtUp() throws IOException {
            try {
                return caughtUp.call();
            } catch (Exception e) {
                throw new IOException(e);
            }
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Community community = Community.of(6, 1);
        Waybills waybills = new Waybills(community);
        try (Site site = rounds.site()) {
            Path file = Files.writeString(
                    site.directory().resolve("apron.yaml"),
                    CONFIGURATION.formatted(community.airlines().get(0).code()));
            ApronHub hub = apron.start(site, "apron", Loopback.freePort(), file, Map.of());
            List<Candidate> candidates = new ArrayList<>();
            candidates.add(candidate(
                    "apron", new Mover(hub.server(), false, WARM_UP, hub::hasCaughtUp), hub.spool(), waybills, site));
            for (int threads : camelThreads) {
                Path folders = site.scratch("camel-" + threads);
                candidates.add(candidate("camel-" + threads, camel(site, folders, threads), folders, waybills, site));
            }
            rounds.run(site, candidates);
        }
        return ExitCode.OK;
    }

    private Candidate candidate(String name, Subject subject, Path folders, Waybills waybills, Site site)
            throws IOException {
        Tally tally = new Tally(waybills);
        return new Candidate(name, subject, site.keep(new FileLoad(folders, recipient, waybills, tally)), tally);
    }

    /** Its first window is a warm-up, so it need not be ready yet. */
    private static Subject camel(Site site, Path folders, int threads) throws IOException, InterruptedException {
        Path built = Peer.build("peer-camel", site);
        ProcessBuilder command = new ProcessBuilder(
                site.java().toString(),
                "-XX:+UseParallelGC",
                "-Xmx1g",
                "-Xmn256m",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                built.resolve("classes") + ":" + built.resolve("lib/*"),
                "dev.apron.peer.camel.FolderRoutes",
                folders.toString(),
                Integer.toString(threads));
        // One thread waits for the disk, however warm it is.
        Duration warmUp = threads == 1 ? Duration.ofSeconds(6) : WARM_UP;
        return new Mover(site.start("camel-" + threads, command), true, warmUp, () -> true);
    }
}
