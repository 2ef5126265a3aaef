package dev.apron.core.store;

import dev.apron.core.journal.Position;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are derived from the journal, and the checkpoint up to which they are complete. Nothing here need be
 * synced: a hub replays the journal from whichever checkpoint has survived. One thread writes; any thread may read.
 */
public interface Tables {
    /** Stored by position in this list: add only at the end. */
    enum Table {
        /** The latest message for each memo. One part a key. */
        MEMOS,
        /** Pages of an endpoint's backlog. One part a key. */
        BACKLOG,
        /** What became of a range of messages. One part a checkpoint. */
        OUTCOMES,
        /** A range of operators' actions, or of the times that someone was throttled. One part a checkpoint. */
        CHRONICLES
    }

    /** Replaces any earlier row of the same table, key and part. */
    record Row(Table table, String key, long part, byte[] value) {}

    /** Part 0 of a key. */
    byte @Nullable [] get(Table table, String key) throws IOException;

    /** Whether a read is a round trip to a server, so that several are best made side by side. */
    default boolean isRemote() {
        return false;
    }

    /** All parts of a key, in order. */
    NavigableMap<Long, byte[]> parts(Table table, String key) throws IOException;

    byte @Nullable [] checkpoint() throws IOException;

    /** The checkpoint survives a crash only if these rows and all earlier ones do. Safe to repeat. */
    void write(List<Row> rows, byte[] checkpoint) throws IOException;

    /** Drops part 0 of keys that the last checkpoint no longer needs. It never outlasts that checkpoint in a crash. */
    void remove(Table table, Collection<String> keys) throws IOException;

    /** Drops the memos of the messages up to a position, unless they expire by themselves. Any thread may call it. */
    default void forgetMemos(Position until) throws IOException {}

    /** Drops all rows and the checkpoint. */
    void clear() throws IOException;
}
