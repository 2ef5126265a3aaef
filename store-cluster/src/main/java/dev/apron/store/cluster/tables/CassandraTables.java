package dev.apron.store.cluster.tables;

import dev.apron.core.journal.Decoder;
import dev.apron.core.journal.Encoder;
import dev.apron.core.store.Tables;
import dev.apron.store.cluster.cassandra.Cells;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.tables.MemoTable.Filling;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The derived tables. Rows reach a quorum before their checkpoint is written. Beside the checkpoint lies the layout,
 * version 1: the version, the last volume of parts, and the filling of the memos.
 */
public final class CassandraTables implements Tables {
    public static final List<String> SCHEMA = List.of(
            Cells.TABLE,
            MemoTable.TABLE,
            PartTable.PARTS,
            PartTable.SHELVES,
            "CREATE TABLE IF NOT EXISTS $.checkpoint (id int PRIMARY KEY, books blob, layout blob)");

    private static final int VERSION = 1;

    private record Saved(@Nullable ByteBuffer books, int lastVolume, Filling filling) {
        static final Saved NOTHING = new Saved(null, 0, Filling.EMPTY);
    }

    private final Keyspace keyspace;
    private final Cells cells;
    private final MemoTable memos;
    private final PartTable parts;
    private volatile Saved saved = Saved.NOTHING;

    public CassandraTables(Keyspace keyspace, int memosABucket) throws IOException {
        this.keyspace = keyspace;
        this.cells = new Cells(keyspace, Cells.CHUNK);
        this.memos = new MemoTable(keyspace, memosABucket);
        this.parts = new PartTable(keyspace);
        var row = keyspace.first("SELECT books, layout FROM $.checkpoint WHERE id = 0");
        if (row != null) {
            Decoder layout = new Decoder(Keyspace.bytes(row, "layout"));
            layout.version(VERSION, "the layout of the derived tables");
            saved = new Saved(row.getByteBuffer(0), layout.count(), Filling.read(layout));
        }
    }

    @Override
    public byte @Nullable [] get(Table table, String key) throws IOException {
        return table == Table.MEMOS ? memos.get(saved.filling(), key) : parts.get(table, key);
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public NavigableMap<Long, byte[]> parts(Table table, String key) throws IOException {
        if (table == Table.MEMOS) {
            byte[] memo = get(table, key);
            return new TreeMap<>(memo == null ? Map.of() : Map.of(0L, memo));
        }
        return parts.parts(table, key, saved.lastVolume());
    }

    @Override
    public byte @Nullable [] checkpoint() throws IOException {
        ByteBuffer books = saved.books();
        return books == null ? null : cells.get(books);
    }

    @Override
    public void write(List<Tables.Row> rows, byte[] checkpoint) throws IOException {
        Saved before = saved;
        Filling filling = memos.write(
                before.filling(),
                rows.stream().filter(row -> row.table() == Table.MEMOS).toList());
        parts.write(rows.stream().filter(row -> row.table() != Table.MEMOS).toList());
        int lastVolume =
                rows.stream().mapToInt(row -> PartTable.volume(row.part())).reduce(before.lastVolume(), Math::max);
        ByteBuffer books = cells.put("checkpoint", checkpoint);
        byte[] layout = filling.write(new Encoder(2048).number(VERSION).number(lastVolume))
                .toBytes();
        keyspace.write("INSERT INTO $.checkpoint (id, books, layout) VALUES (0, ?, ?)", books, ByteBuffer.wrap(layout));
        saved = new Saved(books, lastVolume, filling);
        if (!books.equals(before.books())) {
            cells.discard(before.books());
        }
    }

    @Override
    public void remove(Table table, Collection<String> keys) throws IOException {
        if (table == Table.MEMOS) {
            memos.remove(saved.filling(), keys);
        } else {
            parts.remove(table, keys);
        }
    }

    @Override
    public void clear() throws IOException {
        keyspace.truncate("checkpoint", "memos", "parts", "shelves", "chunks");
        saved = Saved.NOTHING;
    }
}
