package dev.apron.channels.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A folder of files. Its methods block, and one thread at a time calls them, except within {@link #forEach} and {@link #overlap}. Names may lead into a subfolder.
 *
 * <p>A {@link FileSystemException} says that something is wrong with one file. Any other failure is the connection's.
 */
public interface Folder extends Closeable {
    /** A listing may stop after about so many files, to bound its memory. The rest are seen once those are gone. */
    int MOST_LISTED = 200_000;

    /**
     * A plain file.
     *
     * @param version differs when the file was changed, or replaced by another of the same name
     */
    record Entry(String name, long size, Instant modified, String version) {
        /** For a server that tells no more than size and time. */
        public static Entry of(String name, long size, Instant modified) {
            return new Entry(name, size, modified, size + " " + modified);
        }
    }

    /** What is done with one of several files. */
    interface Chore<T> {
        void on(T file) throws IOException;
    }

    /** For a folder that has written a file and asked for its size. */
    static void checkSize(String name, long size, byte[] written) throws FileSystemException {
        if (size != written.length) {
            throw new FileSystemException(name, null, "only " + size + " of " + written.length + " bytes have arrived");
        }
    }

    /** In any order, and side by side if the folder bears that. */
    default <T> void forEach(List<T> files, Chore<T> chore) throws IOException {
        overlap(files, chore);
    }

    /** Like {@link #forEach}, for chores that gain from it only where each step is a round trip. */
    default <T> void overlap(List<T> files, Chore<T> chore) throws IOException {
        for (T file : files) {
            chore.on(file);
        }
    }

    /** Where a file is, in words for the proof of a delivery. */
    String locate(String name);

    List<Entry> list() throws IOException;

    /** Null if it is gone. */
    @Nullable
    Entry find(String name) throws IOException;

    default boolean has(String name) throws IOException {
        return find(name) != null;
    }

    /** Whether a new file always has a new version, however like its predecessor it is. */
    default boolean hasExactVersions() {
        return false;
    }

    /** The names of files that some program has open for writing, as far as can be told. */
    default Set<String> beingWritten() {
        return Set.of();
    }

    /** No more than the given number of bytes. */
    byte[] read(String name, int most) throws IOException;

    /** That it is gone already is no failure. */
    void remove(String name) throws IOException;

    /** Says how many files the next {@link #flush} may be for, before they are written. */
    default void expect(int files) throws IOException {}

    /** Creates or replaces a file, and fails unless all of it has arrived. */
    void write(String name, byte[] bytes) throws IOException;

    /** Makes the content of files that were written durable, as far as it can. */
    default void flush(List<String> names) throws IOException {}

    /** The target must not exist, since servers differ in what they do then. */
    void rename(String from, String to) throws IOException;

    /** Makes a subfolder, unless it is there. */
    void makeFolder(String name) throws IOException;

    /** Makes the renames so far durable, as far as it can. */
    default void sync() throws IOException {}
}
