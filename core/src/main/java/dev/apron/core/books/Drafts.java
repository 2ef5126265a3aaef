package dev.apron.core.books;

import static java.util.Objects.requireNonNull;

import dev.apron.core.journal.Encoder;
import dev.apron.core.journal.Position;
import dev.apron.core.store.Tables;
import dev.apron.core.store.Tables.Row;
import dev.apron.core.store.Tables.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The derived tables together with the rows that still wait in memory for the next checkpoint. The loop writes, which
 * never blocks; any other thread may read.
 */
public final class Drafts {
    private final Tables tables;
    private final RemoteMemos remoteMemos;
    private Span open;
    private @Nullable Span saving;

    /** The rows of the records between two checkpoints. */
    private static final class Span {
        /** Names the parts of this span, so that a replay from the same checkpoint replaces them. */
        final long start;

        final Map<Table, Map<String, byte[]>> values = new EnumMap<>(Table.class);
        final Map<Table, Map<String, Encoder>> parts = new EnumMap<>(Table.class);
        final Map<Table, List<String>> removed = new EnumMap<>(Table.class);

        Span(Position start) {
            this.start = start.sequence();
        }
    }

    public Drafts(Tables tables, Position checkpoint) {
        this.tables = tables;
        this.remoteMemos = new RemoteMemos(tables);
        this.open = new Span(checkpoint);
    }

    public synchronized void put(Table table, String key, byte[] value) {
        open.values.computeIfAbsent(table, t -> new HashMap<>()).put(key, value);
    }

    /** Adds to the part that this span gives a key. */
    public synchronized void append(Table table, String key, Consumer<Encoder> writer) {
        writer.accept(
                open.parts.computeIfAbsent(table, t -> new HashMap<>()).computeIfAbsent(key, k -> new Encoder(1024)));
    }

    /** For a key that is put once, and never read again from now on. */
    public synchronized void remove(Table table, String key) {
        Map<String, byte[]> values = open.values.get(table);
        if (values == null || values.remove(key) == null) {
            open.removed.computeIfAbsent(table, t -> new ArrayList<>()).add(key);
        }
    }

    boolean isRemote() {
        return tables.isRemote();
    }

    public byte @Nullable [] get(Table table, String key) throws IOException {
        synchronized (this) {
            for (Span span : newestFirst()) {
                byte[] value = span.values.getOrDefault(table, Map.of()).get(key);
                if (value != null) {
                    return value;
                }
            }
        }
        return table == Table.MEMOS && isRemote() ? remoteMemos.get(key) : tables.get(table, key);
    }

    public Collection<byte[]> parts(Table table, String key) throws IOException {
        // Memory first: a part that is saved meanwhile is then found twice, rather than not at all.
        NavigableMap<Long, byte[]> parts = new TreeMap<>();
        synchronized (this) {
            for (Span span : newestFirst()) {
                Encoder part = span.parts.getOrDefault(table, Map.of()).get(key);
                if (part != null) {
                    parts.put(span.start, part.toBytes());
                }
            }
        }
        tables.parts(table, key).forEach(parts::putIfAbsent);
        return parts.values();
    }

    /** Ends the open span at a position. The next call comes only after {@link #save} has succeeded. */
    public synchronized void cut(Position position) {
        saving = open;
        open = new Span(position);
    }

    /** Writes the span that was cut off, with the checkpoint of its end. Blocks, and may be repeated if it fails. */
    public void save(byte[] checkpoint) throws IOException {
        Span span;
        synchronized (this) {
            span = requireNonNull(saving);
        }
        List<Row> rows = new ArrayList<>();
        span.values.forEach((table, values) -> values.forEach((key, value) -> rows.add(new Row(table, key, 0, value))));
        span.parts.forEach((table, parts) ->
                parts.forEach((key, part) -> rows.add(new Row(table, key, span.start, part.toBytes()))));
        tables.write(rows, checkpoint);
        for (Map.Entry<Table, List<String>> removed : span.removed.entrySet()) {
            tables.remove(removed.getKey(), removed.getValue());
        }
        // Before the span goes, which until then answers for the rows that have changed.
        remoteMemos.forget();
        synchronized (this) {
            saving = null;
        }
    }

    private List<Span> newestFirst() {
        return saving == null ? List.of(open) : List.of(open, saving);
    }
}
