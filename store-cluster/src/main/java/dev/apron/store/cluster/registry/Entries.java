package dev.apron.store.cluster.registry;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.apron.store.cluster.cassandra.Cells;
import dev.apron.store.cluster.cassandra.Keyspace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table of the registry in one edition, spread over partitions by the hash of the key. Thread-safe. */
public final class Entries {
    public static final int BUCKETS = 64;
    public static final int INLINE = 512;
    public static final String TABLE = """
            CREATE TABLE IF NOT EXISTS $.registry (edition int, bucket int, key text, value blob,
                PRIMARY KEY ((edition, bucket), key))""";

    private static final List<Integer> ALL = IntStream.range(0, BUCKETS).boxed().toList();
    /** Stands for an entry that was removed. A tombstone in its place would lie in the way of every listing. */
    private static final ByteBuffer REMOVED = ByteBuffer.allocate(0);

    private final Keyspace keyspace;
    private final Cells cells;
    private final int edition;

    public Entries(Keyspace keyspace, int edition) {
        this.keyspace = keyspace;
        this.cells = new Cells(keyspace, INLINE);
        this.edition = edition;
    }

    public byte @Nullable [] get(String key) throws IOException {
        ByteBuffer cell = cell(key);
        return cell == null ? null : cells.get(cell);
    }

    public SortedMap<String, byte[]> list(String prefix) throws IOException {
        SortedMap<String, byte[]> entries = new TreeMap<>();
        for (Row row : keyspace.read(
                "SELECT key, value FROM $.registry WHERE edition = ? AND bucket IN ? AND key >= ? AND key < ?",
                edition,
                ALL,
                prefix,
                prefix + Character.toString(Character.MAX_CODE_POINT))) {
            if (!REMOVED.equals(row.getByteBuffer(1))) {
                entries.put(row.getString(0), cells.get(row.getByteBuffer(1)));
            }
        }
        return entries;
    }

    /** Not atomic, and safe to repeat. */
    public void write(Map<String, byte[]> puts, Set<String> removals) throws IOException {
        Map<String, ByteBuffer> next = new HashMap<>();
        removals.forEach(key -> next.put(key, REMOVED));
        for (Map.Entry<String, byte[]> put : puts.entrySet()) {
            next.put(put.getKey(), cells.put(edition + "/" + put.getKey(), put.getValue()));
        }
        List<BoundStatement> rows = new ArrayList<>();
        List<ByteBuffer> replaced = new ArrayList<>();
        for (Map.Entry<String, ByteBuffer> entry : next.entrySet()) {
            ByteBuffer old = cell(entry.getKey());
            if (old != null && !old.equals(entry.getValue())) {
                replaced.add(old);
            }
            rows.add(keyspace.bind(
                    "INSERT INTO $.registry (edition, bucket, key, value) VALUES (?, ?, ?, ?)",
                    edition,
                    bucket(entry.getKey()),
                    entry.getKey(),
                    entry.getValue()));
        }
        keyspace.writeAll(rows);
        for (ByteBuffer old : replaced) {
            cells.discard(old);
        }
    }

    public static int bucket(String key) {
        return Math.floorMod(Cells.digest(key, new byte[0]).getLeastSignificantBits(), BUCKETS);
    }

    private @Nullable ByteBuffer cell(String key) throws IOException {
        Row row = keyspace.first(
                "SELECT value FROM $.registry WHERE edition = ? AND bucket = ? AND key = ?", edition, bucket(key), key);
        return row == null || REMOVED.equals(row.getByteBuffer(0)) ? null : row.getByteBuffer(0);
    }
}
