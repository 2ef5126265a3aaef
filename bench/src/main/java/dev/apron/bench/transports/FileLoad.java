package dev.apron.bench.transports;

import dev.apron.bench.rig.Load;
import dev.apron.bench.rig.Spoiled;
import dev.apron.bench.rig.Tally;
import dev.apron.bench.rig.Waybills;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * A sender that renames a pile of files into {@code in}, and a recipient that reads those in {@code out} and removes them.
 * The pile is written before the clock starts, and is as high as the candidate's last rate suggests.
 */
final class FileLoad implements Load, Closeable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final long PAUSE_MILLIS = 20;

    /** What the recipient does with a file that it has read. That changes which candidate is faster. */
    enum Recipient {
        deletes,
        moves
    }

    private final Recipient habit;
    private final Path pile;
    private final Path in;
    private final Path out;
    private final Path read;
    private final Waybills waybills;
    private final Tally tally;
    private final ScheduledExecutorService recipient = Executors.newSingleThreadScheduledExecutor();
    private double perSecond = 500;

    FileLoad(Path folders, Recipient habit, Waybills waybills, Tally tally) throws IOException {
        this.habit = habit;
        this.pile = Files.createDirectories(folders.resolve("pile"));
        this.in = Files.createDirectories(folders.resolve("in"));
        this.out = Files.createDirectories(folders.resolve("out"));
        this.read = Files.createDirectories(folders.resolve("read"));
        this.waybills = waybills;
        this.tally = tally;
        var unused = recipient.scheduleWithFixedDelay(this::fetch, 0, 5 * PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public Sent send(int firstSerial, Duration duration) throws IOException, InterruptedException {
        int count = (int) Math.max(100, perSecond * duration.toSeconds());
        Trays.take(read, Files::delete);
        List<String> names = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int serial = (firstSerial + i) % Waybills.SERIALS;
            names.add(serial + ".txt");
            Files.write(pile.resolve(names.get(i)), waybills.message(serial));
        }
        // Or the candidate's syncs would pay for writing the pile.
        new ProcessBuilder("sync", "-f", pile.toString()).start().waitFor();
        Instant start = Instant.now();
        for (String name : names) {
            Files.move(pile.resolve(name), in.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
        double[] millis = new double[count];
        for (int i = 0; i < count; i++) {
            while (Files.exists(in.resolve(names.get(i)))) {
                if (Instant.now().isAfter(start.plus(PATIENCE))) {
                    throw new Spoiled(names.get(i) + " was not taken.");
                }
                Thread.sleep(PAUSE_MILLIS);
            }
            millis[i] = (double) Duration.between(start, Instant.now()).toMillis();
        }
        while (tally.missing(count) > 0 && Instant.now().isBefore(start.plus(PATIENCE))) {
            Thread.sleep(PAUSE_MILLIS);
        }
        perSecond =
                count * 1000.0 / (double) Duration.between(start, Instant.now()).toMillis();
        return new Sent(count, start, millis[count / 2], millis[count * 8 / 10], millis[count * 99 / 100]);
    }

    @Override
    public void close() {
        recipient.shutdownNow();
    }

    private void fetch() {
        try {
            Trays.take(out, file -> {
                byte[] bytes = Files.readAllBytes(file);
                tally.add(bytes, 0, bytes.length);
                if (habit == Recipient.moves) {
                    Files.move(file, read.resolve(file.getFileName()), StandardCopyOption.ATOMIC_MOVE);
                } else {
                    Files.delete(file);
                }
            });
        } catch (IOException e) {
            System.err.println("The recipient failed: " + e);
        }
    }
}
