package dev.apron.store.cluster.tables;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.apron.core.store.Tables;
import dev.apron.core.store.Tables.Table;
import dev.apron.store.cluster.cassandra.Cells;
import dev.apron.store.cluster.cassandra.Keyspace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Every derived table but the memos. The parts of a key lie on shelves by their number, and a second table lists the
 * shelves that are in use, by volume; so no partition grows with the life of a key. A key that is removed has a
 * partition to itself and is never read again, so no read meets its tombstone.
 */
public final class PartTable {
    public static final int PARTS_A_SHELF = 2048;
    public static final int SHELVES_A_VOLUME = 65_536;
    public static final int INLINE = 32 << 10;
    static final String PARTS = """
            CREATE TABLE IF NOT EXISTS $.parts (name text, key text, shelf bigint, part bigint, value blob,
                PRIMARY KEY ((name, key, shelf), part))
            WITH compaction = {'class': 'UnifiedCompactionStrategy'}""";
    static final String SHELVES = """
            CREATE TABLE IF NOT EXISTS $.shelves (name text, key text, volume int, shelf bigint,
                PRIMARY KEY ((name, key, volume), shelf))
            WITH compaction = {'class': 'UnifiedCompactionStrategy'}""";

    private static final int SHELVES_A_READ = 20;

    private final Keyspace keyspace;
    private final Cells cells;

    PartTable(Keyspace keyspace) {
        this.keyspace = keyspace;
        this.cells = new Cells(keyspace, INLINE);
    }

    static int volume(long part) {
        return (int) (part / PARTS_A_SHELF / SHELVES_A_VOLUME);
    }

    byte @Nullable [] get(Table table, String key) throws IOException {
        ByteBuffer cell = cell(table, key);
        return cell == null ? null : cells.get(cell);
    }

    NavigableMap<Long, byte[]> parts(Table table, String key, int lastVolume) throws IOException {
        List<Long> shelves = new ArrayList<>(List.of(0L));
        keyspace.read(
                        "SELECT shelf FROM $.shelves WHERE name = ? AND key = ? AND volume IN ?",
                        table.name(),
                        key,
                        IntStream.rangeClosed(0, lastVolume).boxed().toList())
                .forEach(row -> shelves.add(row.getLong(0)));
        NavigableMap<Long, byte[]> parts = new TreeMap<>();
        for (int from = 0; from < shelves.size(); from += SHELVES_A_READ) {
            List<Long> some = shelves.subList(from, Math.min(shelves.size(), from + SHELVES_A_READ));
            for (Row row : keyspace.read(
                    "SELECT part, value FROM $.parts WHERE name = ? AND key = ? AND shelf IN ?",
                    table.name(),
                    key,
                    some)) {
                parts.put(row.getLong(0), cells.get(row.getByteBuffer(1)));
            }
        }
        return parts;
    }

    void write(List<Tables.Row> rows) throws IOException {
        List<BoundStatement> inserts = new ArrayList<>();
        for (Tables.Row row : rows) {
            String name = row.table().name();
            long shelf = row.part() / PARTS_A_SHELF;
            ByteBuffer cell = cells.put(name + "/" + row.key() + "/" + row.part(), row.value());
            inserts.add(keyspace.bind(
                    "INSERT INTO $.parts (name, key, shelf, part, value) VALUES (?, ?, ?, ?, ?)",
                    name,
                    row.key(),
                    shelf,
                    row.part(),
                    cell));
            if (shelf > 0) {
                inserts.add(keyspace.bind(
                        "INSERT INTO $.shelves (name, key, volume, shelf) VALUES (?, ?, ?, ?)",
                        name,
                        row.key(),
                        volume(row.part()),
                        shelf));
            }
        }
        keyspace.writeAll(inserts);
    }

    void remove(Table table, Collection<String> keys) throws IOException {
        for (String key : keys) {
            ByteBuffer cell = cell(table, key);
            keyspace.write(
                    "DELETE FROM $.parts WHERE name = ? AND key = ? AND shelf = 0 AND part = 0", table.name(), key);
            cells.discard(cell);
        }
    }

    private @Nullable ByteBuffer cell(Table table, String key) throws IOException {
        Row row = keyspace.first(
                "SELECT value FROM $.parts WHERE name = ? AND key = ? AND shelf = 0 AND part = 0", table.name(), key);
        return row == null ? null : row.getByteBuffer(0);
    }
}
