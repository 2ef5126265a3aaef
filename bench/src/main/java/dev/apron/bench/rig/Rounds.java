package dev.apron.bench.rig;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import tools.jackson.databind.json.JsonMapper;

/**
 * Lets candidates take turns, so that a slow minute of the machine hits them all. A scenario mixes these options into
 * its command, starts its candidates on the {@link #site()}, and hands them to {@link #run}.
 */
public final class Rounds {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @Option(names = "--rounds", paramLabel = "N", description = "Measured windows for each candidate.")
    private int rounds = 4;

    @Option(names = "--seconds", paramLabel = "N", description = "Seconds of load in a window.")
    private int seconds = 6;

    @Option(
            names = "--warm-up",
            paramLabel = "N",
            showDefaultValue = Visibility.NEVER,
            description = "Seconds of unmeasured load for each candidate. Default: as long as it needs.")
    private @Nullable Integer warmUp;

    @Option(names = "--java-home", paramLabel = "DIR", description = "The JVM of every candidate.")
    private Path javaHome = Path.of(System.getProperty("java.home"));

    @Option(names = "--directory", paramLabel = "DIR", description = "For data and logs, on the disk to be measured.")
    private Path directory = Site.ROOT.resolve("bench/target/runs");

    public Rounds() {}

    /** With other defaults, for a scenario that has more to measure. */
    public Rounds(int rounds, int seconds, @Nullable Integer warmUp) {
        this.rounds = rounds;
        this.seconds = seconds;
        this.warmUp = warmUp;
    }

    public int rounds() {
        return rounds;
    }

    /** Of a window, or of the whole warm-up. */
    public int seconds(boolean measured) {
        return measured || warmUp == null ? seconds : warmUp;
    }

    public Site site() throws IOException {
        if (rounds < 1 || seconds < 1) {
            throw new Spoiled("There would be nothing to measure; give --rounds and --seconds as 1 or more.");
        }
        if (!Files.isExecutable(javaHome.resolve("bin/java"))) {
            throw new Spoiled(javaHome + " has no bin/java; give --java-home the directory of a JDK.");
        }
        return new Site(directory, javaHome.toAbsolutePath());
    }

    /** Prints progress on standard error, the report on standard output, and each window into {@code windows.jsonl}. */
    public void run(Site site, List<Candidate> candidates) throws IOException, InterruptedException {
        warmUp(site, candidates);
        Report report = new Report(candidates.stream().map(Candidate::name).toList(), peers(candidates));
        List<Candidate> order = new ArrayList<>(candidates);
        for (int round = 1; round <= rounds; round++) {
            for (Candidate candidate : order) {
                Window window = measure(site, candidate, "round " + round);
                report.add(window);
                String line = JsonMapper.shared().writeValueAsString(window) + "\n";
                Files.writeString(site.directory().resolve("windows.jsonl"), line, CREATE, APPEND);
            }
            Collections.rotate(order, -1);
        }
        System.out.printf(
                "%n%d x %s, %s file system, %s; %d rounds of %d s.%n%n%s%nLogs and windows.jsonl: %s%n",
                Runtime.getRuntime().availableProcessors(),
                Proc.processorName(),
                Files.getFileStore(site.directory()).type(),
                javaHome.getFileName(),
                rounds,
                seconds,
                report,
                site.directory());
    }

    /** The short warm-ups start late, so that all end together. */
    public void warmUp(Site site, List<Candidate> candidates) throws IOException, InterruptedException {
        long longest = candidates.stream().mapToLong(this::warmUpWindows).max().orElse(0);
        for (long left = longest; left > 0; left--) {
            for (Candidate candidate : candidates) {
                if (warmUpWindows(candidate) >= left) {
                    measure(site, candidate, "warm-up " + (longest - left + 1) + "/" + longest);
                }
            }
        }
    }

    private long warmUpWindows(Candidate candidate) {
        long wanted = warmUp != null ? warmUp : candidate.subject().warmUp().toSeconds();
        return (wanted + seconds - 1) / seconds;
    }

    private Window measure(Site site, Candidate candidate, String stage) throws IOException, InterruptedException {
        try {
            Window window = candidate.measure(Duration.ofSeconds(seconds), PATIENCE);
            System.err.printf(
                    "%-14s %-16s %,8.0f a second, %6.1f us CPU, p99 %6.1f ms, %4d MiB%n",
                    stage,
                    candidate.name(),
                    window.perSecond(),
                    window.cpuMicros(),
                    window.p99(),
                    window.residentMebibytes());
            return window;
        } catch (Spoiled | IOException e) {
            throw new Spoiled("%s, %s: %s See the logs in %s."
                    .formatted(candidate.name(), stage, e.getMessage(), site.directory()));
        }
    }

    private static List<String> peers(List<Candidate> candidates) {
        return candidates.stream()
                .filter(candidate -> candidate.subject().isPeer())
                .map(Candidate::name)
                .toList();
    }
}
