package dev.apron.bench.soak;

import dev.apron.bench.rig.Server;
import dev.apron.bench.rig.Site;
import dev.apron.bench.rig.Spread;
import dev.apron.bench.rig.Table;
import dev.apron.testkit.channel.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one process of the hub holds as time goes by. */
final class Vitals {
    private static final Pattern CODE = Pattern.compile(" Code \\(reserved=\\d+KB, committed=(\\d+)KB");
    private static final int QUARTERS = 4;
    private static final int FEWEST_SAMPLES = 16;

    /** It is flat if the last quarter's median is no more than a tenth, and this {@code slack}, above the second's. */
    private record Sign(String name, int slack, List<Long> samples) {
        Sign(String name, int slack) {
            this(name, slack, new ArrayList<>());
        }

        double quarter(int index) {
            return Spread.of(
                            samples
                                    .subList(index * samples.size() / QUARTERS, (index + 1) * samples.size() / QUARTERS)
                                    .stream()
                                    .mapToDouble(Long::doubleValue))
                    .median();
        }

        boolean grows() {
            return quarter(3) > 1.1 * quarter(1) + slack;
        }
    }

    private final Sign heap = new Sign("Live heap, MiB", 2);
    private final Sign resident = new Sign("Other resident memory, MiB", 0);
    private final Sign threads = new Sign("Threads", 2);
    private final Sign handles = new Sign("File handles", 2);

    /** Shown, but not judged: it grows for as long as rare paths become hot, and the JVM caps it. */
    private final Sign code = new Sign("Compiled code, MiB", 0);

    private final List<Sign> signs = List.of(heap, code, resident, threads, handles);
    private final Site site;

    Vitals(Site site) {
        this.site = site;
    }

    /** Keeps the JVM's accounts of its heap, native memory and threads too, which name a leak. */
    void sample(Server hub) throws IOException, InterruptedException {
        Path commands = Files.write(
                site.directory().resolve("jcmd.txt"),
                List.of("VM.native_memory", "Thread.print", "GC.class_histogram"));
        String census = Programs.succeed(
                        site.java().resolveSibling("jcmd").toString(),
                        "-J-XX:TieredStopAtLevel=1",
                        Long.toString(hub.pid()),
                        "-f",
                        commands.toString())
                .strip();
        Files.writeString(
                site.directory().resolve("vitals-" + heap.samples.size() + ".txt"),
                Files.readString(Path.of("/proc/" + hub.pid() + "/status")) + census);
        heap.samples.add(Long.parseLong(census.substring(census.lastIndexOf(' ') + 1)) >> 20);
        long compiled = Long.parseLong(
                        CODE.matcher(census).results().findFirst().orElseThrow().group(1))
                >> 10;
        code.samples.add(compiled);
        resident.samples.add(hub.residentMebibytes() - Patient.HEAP_MEBIBYTES - compiled);
        threads.samples.add((long) hub.threads());
        handles.samples.add((long) hub.fileHandles());
    }

    /** The first quarter is left out, as the compiler and the caches fill in it. */
    List<String> faults() {
        return isLongEnough()
                ? signs.stream()
                        .filter(sign -> !sign.equals(code) && sign.grows())
                        .map(sign -> "Not flat: " + sign.name + " " + sign.samples)
                        .toList()
                : List.of();
    }

    @Override
    public String toString() {
        if (!isLongEnough()) {
            return "The run was too short to judge memory, threads and file handles.\n";
        }
        Table table = new Table(List.of("Medians with no kill", "1st quarter", "2nd", "3rd", "4th"));
        for (Sign sign : signs) {
            table.add(Stream.concat(
                            Stream.of(sign.name),
                            IntStream.range(0, QUARTERS)
                                    .mapToObj(index -> Long.toString(Math.round(sign.quarter(index)))))
                    .toList());
        }
        return table.toString();
    }

    boolean isLongEnough() {
        return heap.samples.size() >= FEWEST_SAMPLES;
    }
}
