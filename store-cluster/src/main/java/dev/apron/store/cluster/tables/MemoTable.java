package dev.apron.store.cluster.tables;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.apron.core.journal.Decoder;
import dev.apron.core.journal.Encoder;
import dev.apron.core.store.Tables;
import dev.apron.store.cluster.cassandra.Cells;
import dev.apron.store.cluster.cassandra.Keyspace;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The memos. A partition for each would cost more than the whole journal, so they share partitions by the hash of their
 * key. When the fullest of these reaches its limit a new generation begins, and a search asks all that have not
 * expired. One thread writes; any thread may read.
 */
public final class MemoTable {
    public static final int BUCKETS = 512;
    public static final int ROWS = 80_000;
    public static final int INLINE = 256;
    static final Duration LIFE = Duration.ofDays(90);
    static final String TABLE = """
            CREATE TABLE IF NOT EXISTS $.memos (generation int, bucket int, key uuid, value blob,
                PRIMARY KEY ((generation, bucket), key))
            WITH compaction = {'class': 'UnifiedCompactionStrategy'}""";

    private static final String INSERT =
            "INSERT INTO $.memos (generation, bucket, key, value) VALUES (?, ?, ?, ?) USING TTL " + LIFE.toSeconds();

    /**
     * Stored with the checkpoint, so that a replay counts nothing twice.
     *
     * @param rows in each bucket of the current generation
     * @param ends when each generation before it that may still have memos was closed, oldest first
     */
    record Filling(int generation, List<Integer> rows, List<Instant> ends) {
        static final Filling EMPTY = new Filling(0, Collections.nCopies(BUCKETS, 0), List.of());

        static Filling read(Decoder in) {
            return new Filling(in.count(), in.list(Decoder::count), in.list(Decoder::time));
        }

        Encoder write(Encoder out) {
            return out.number(generation)
                    .list(rows, (o, count) -> o.number(count))
                    .list(ends, Encoder::time);
        }

        private List<Integer> generations() {
            return IntStream.rangeClosed(generation - ends.size(), generation)
                    .boxed()
                    .toList();
        }
    }

    private final Keyspace keyspace;
    private final Cells cells;
    private final int mostRows;

    MemoTable(Keyspace keyspace, int mostRows) {
        this.keyspace = keyspace;
        this.cells = new Cells(keyspace, INLINE);
        this.mostRows = mostRows;
    }

    byte @Nullable [] get(Filling filling, String key) throws IOException {
        UUID hash = hash(key);
        Optional<Row> newest = keyspace
                .read(
                        "SELECT generation, value FROM $.memos WHERE generation IN ? AND bucket = ? AND key = ?",
                        filling.generations(),
                        bucket(hash),
                        hash)
                .stream()
                .max(Comparator.comparingInt(row -> row.getInt(0)));
        return newest.isEmpty() ? null : cells.get(newest.get().getByteBuffer(1));
    }

    Filling write(Filling before, List<Tables.Row> memos) throws IOException {
        Instant now = Instant.now();
        int generation = before.generation();
        List<Integer> rows = new ArrayList<>(before.rows());
        List<Instant> ends = new ArrayList<>(before.ends().stream()
                .dropWhile(end -> end.plus(LIFE).isBefore(now))
                .toList());
        List<BoundStatement> inserts = new ArrayList<>(memos.size());
        for (Tables.Row memo : memos) {
            UUID hash = hash(memo.key());
            int bucket = bucket(hash);
            if (rows.get(bucket) >= mostRows) {
                generation++;
                Collections.fill(rows, 0);
                ends.add(now);
            }
            rows.set(bucket, rows.get(bucket) + 1);
            inserts.add(keyspace.bind(INSERT, generation, bucket, hash, cells.put(hash, memo.value())));
        }
        keyspace.writeAll(inserts);
        return new Filling(generation, rows, ends);
    }

    void remove(Filling filling, Collection<String> keys) throws IOException {
        List<BoundStatement> deletes = new ArrayList<>();
        for (String key : keys) {
            UUID hash = hash(key);
            for (int generation : filling.generations()) {
                deletes.add(keyspace.bind(
                        "DELETE FROM $.memos WHERE generation = ? AND bucket = ? AND key = ?",
                        generation,
                        bucket(hash),
                        hash));
            }
        }
        keyspace.writeAll(deletes);
    }

    private static UUID hash(String key) {
        return Cells.digest(key, new byte[0]);
    }

    private static int bucket(UUID hash) {
        return Math.floorMod(hash.getLeastSignificantBits(), BUCKETS);
    }
}
