package dev.apron.bench.transports;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Folders as partners use them. */
final class Trays {
    private static final AtomicLong WRITTEN = new AtomicLong();

    private Trays() {}

    /** Writes the messages into a folder, and returns the files in their order. */
    static List<Path> fill(Path folder, List<byte[]> messages) throws IOException {
        List<Path> files = new ArrayList<>();
        for (byte[] message : messages) {
            files.add(Files.write(folder.resolve("%012d.txt".formatted(WRITTEN.incrementAndGet())), message));
        }
        return files;
    }

    /** What is done with a file. */
    interface Chore {
        void on(Path file) throws IOException;
    }

    /** Goes through the files that are complete. */
    static void take(Path folder, Chore chore) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, Trays::isComplete)) {
            for (Path file : files) {
                chore.on(file);
            }
        }
    }

    /** Reads and deletes the files that are complete, in the order in which they were written. */
    static List<byte[]> empty(Path folder) throws IOException {
        // A listing can miss a file that appears meanwhile and yet show a later one, so it is taken until it stands
        // still.
        List<Path> files = List.of();
        for (List<Path> again = oldestFirst(folder); !again.equals(files); again = oldestFirst(folder)) {
            files = again;
        }
        List<byte[]> contents = new ArrayList<>();
        for (Path file : files) {
            contents.add(Files.readAllBytes(file));
            Files.delete(file);
        }
        return contents;
    }

    private static List<Path> oldestFirst(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(Trays::isComplete)
                    .sorted(Comparator.<Path>comparingLong(file -> file.toFile().lastModified())
                            .thenComparing(Comparator.naturalOrder()))
                    .toList();
        }
    }

    private static boolean isComplete(Path file) {
        return !String.valueOf(file.getFileName()).startsWith(".");
    }
}
