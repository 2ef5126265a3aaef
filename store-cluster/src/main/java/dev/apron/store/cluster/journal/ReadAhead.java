package dev.apron.store.cluster.journal;

import dev.apron.core.journal.Position;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads single records. A backlog is read in order, so once a stretch of the journal is asked for a second time the rest
 * of it comes in one query, and is kept for a moment. Thread-safe.
 */
final class ReadAhead {
    private static final int STRETCH = 512;
    private static final int BYTES = 1 << 20;
    private static final int KEPT_BYTES = 16 << 20;
    private static final long KEPT_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** All that was asked for and read since one moment. */
    private record Kept(long since, Set<Position> stretches, Map<Position, byte[]> records, AtomicLong bytes) {
        Kept() {
            this(System.nanoTime(), ConcurrentHashMap.newKeySet(), new ConcurrentHashMap<>(), new AtomicLong());
        }
    }

    private final Records records;
    private volatile Kept kept = new Kept();

    ReadAhead(Records records) {
        this.records = records;
    }

    byte @Nullable [] read(Position position, Position last) throws IOException {
        if (System.nanoTime() - kept.since() > KEPT_NANOS || kept.bytes().get() > KEPT_BYTES) {
            clear();
        }
        Kept now = kept;
        Position end = new Position(position.epoch(), position.sequence() | (STRETCH - 1));
        if (!now.records().containsKey(position)) {
            if (now.stretches().add(end)) {
                return records.read(position, last);
            }
            long limit = now.bytes().get() + BYTES;
            records.scan(position.plus(-1), end, last, (at, record) -> {
                now.records().put(at, record);
                return now.bytes().addAndGet(record.length) < limit;
            });
        }
        return now.records().get(position);
    }

    /** After a record has been changed or removed. */
    void clear() {
        kept = new Kept();
    }
}
