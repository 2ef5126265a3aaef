package dev.apron.channels.sftp.server;

import dev.apron.channels.directory.Spool;
import dev.apron.core.channel.Premises;
import dev.apron.core.channel.Submission;
import dev.apron.core.channel.Trial;
import dev.apron.core.store.Disk;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** All that a partner sees of the hub's machine, and what its uploads may cost. Thread-safe. */
final class Home {
    static final String FOLDER = "sftp";

    private static final int MOST_BYTES_UNDER_WAY = 4 * Submission.LIMIT;
    private static final int MOST_UNFINISHED = 200;
    private static final Duration OVERDUE = Duration.ofHours(1);

    private static final class All {
        final Map<String, Home> byPartner = new HashMap<>();

        /** One partner that stalls can take only half of it. */
        final Semaphore memory = new Semaphore(2 * MOST_BYTES_UNDER_WAY);
    }

    private final Path root;
    private final Semaphore memoryOfAll;
    private final Semaphore memory = new Semaphore(MOST_BYTES_UNDER_WAY);

    /** The files in {@code in} that wait for their final names, and since when. */
    private final Map<String, Instant> unfinished = new ConcurrentHashMap<>();

    private Home(Premises premises, String partner) throws IOException {
        memoryOfAll = premises.shared(All.class, All::new).memory;
        root = Spool.open(premises, FOLDER + "/" + partner).folder();
        out(premises, partner);
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Files.createDirectories(root.resolve("in")))) {
            for (Path file : files) {
                unfinished.put(
                        String.valueOf(file.getFileName()),
                        Files.getLastModifiedTime(file).toInstant());
            }
        }
    }

    static Home of(Premises premises, String partner) throws IOException {
        All all = premises.shared(All.class, All::new);
        synchronized (all) {
            Home home = all.byPartner.get(partner);
            if (home == null) {
                home = new Home(premises, partner);
                all.byPartner.put(partner, home);
            }
            return home;
        }
    }

    static Spool out(Premises premises, String partner) throws IOException {
        return Spool.open(premises, FOLDER + "/" + partner + "/out");
    }

    /** Whether one of the partner's folders could be made. Null if it is there. */
    static @Nullable List<Trial.Result> foresee(Premises premises, String partner, String folder) {
        return Spool.foresee(premises, FOLDER + "/" + partner + "/" + folder);
    }

    Path root() {
        return root;
    }

    /** Memory for an upload, if neither this partner nor all together have too much. */
    boolean reserve(int bytes) {
        if (!memory.tryAcquire(bytes)) {
            return false;
        }
        if (!memoryOfAll.tryAcquire(bytes)) {
            memory.release(bytes);
            return false;
        }
        return true;
    }

    void release(int bytes) {
        memoryOfAll.release(bytes);
        memory.release(bytes);
    }

    /** Null if no unfinished file has this name. */
    byte @Nullable [] unfinished(String name) throws IOException {
        try {
            return unfinished.containsKey(name) ? Files.readAllBytes(file(name)) : null;
        } catch (NoSuchFileException removedByHand) {
            unfinished.remove(name);
            return null;
        }
    }

    void keepUnfinished(String name, byte[] bytes) throws IOException {
        if (unfinished.size() >= MOST_UNFINISHED && !unfinished.containsKey(name)) {
            throw Desk.refusal("Too many files wait for their final names; rename or delete them.");
        }
        // After a power cut, the partner might otherwise give a part of it its final name.
        Disk.sync(Files.write(file(name), bytes));
        unfinished.put(name, Instant.now());
    }

    /** Returns whether there was such a file. */
    boolean removeUnfinished(String name) throws IOException {
        return unfinished.remove(name) != null && Files.deleteIfExists(file(name));
    }

    @Nullable
    String complaint() {
        Instant limit = Instant.now().minus(OVERDUE);
        return unfinished.entrySet().stream()
                .filter(file -> file.getValue().isBefore(limit))
                .findFirst()
                .map(file -> "the file " + file.getKey() + " is left lying, as it never got its final name")
                .orElse(null);
    }

    private Path file(String name) {
        return root.resolve("in").resolve(name);
    }
}
