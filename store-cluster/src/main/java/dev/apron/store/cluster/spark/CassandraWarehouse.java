package dev.apron.store.cluster.spark;

import static java.util.Objects.requireNonNull;

import dev.apron.core.channel.Source;
import dev.apron.core.journal.Position;
import dev.apron.core.sql.Row;
import dev.apron.core.sql.Warehouse;
import dev.apron.store.cluster.ClusterStore;
import dev.apron.store.cluster.cassandra.Keyspace;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The SQL tables of a cluster. Rows come from <em>sources</em>, which are the journal and each import, and lie in
 * {@link Stretch stretches}. A source's row in {@code sql_sources} says up to which number readers may see it; that of
 * the journal also has the cursor, and the layout of the blocks.
 */
public final class CassandraWarehouse implements Warehouse {
    private static final String JOURNAL = "journal";
    private static final String IMPORT = "import/";
    private static final long HIDDEN = -1;
    private static final int REMEMBERED = 1024;
    private static final String SOURCES = """
            CREATE TABLE IF NOT EXISTS $.sql_sources (source text PRIMARY KEY, reached bigint, epoch bigint, layout text)""";

    private final Keyspace keyspace;
    private final Map<Long, Stretch> known = new HashMap<>();

    /** Keeps an import from being half cleared away. */
    private final Object importing = new Object();

    private @Nullable Set<String> imports;
    private long reached;

    /** The stretches below it have lost their usage. */
    private long unexpired;

    private CassandraWarehouse(Keyspace keyspace) {
        this.keyspace = keyspace;
    }

    public static CassandraWarehouse in(ClusterStore store) throws IOException {
        store.derived()
                .define(
                        "sql",
                        Stream.concat(Stream.of(SOURCES), Stretch.SCHEMA.stream())
                                .toList());
        return new CassandraWarehouse(store.derived());
    }

    @Override
    public Position open() throws IOException {
        known.clear();
        reached = 0;
        unexpired = 0;
        var stored = keyspace.first("SELECT epoch, reached, layout FROM $.sql_sources WHERE source = ?", JOURNAL);
        if (stored != null && Block.layout().equals(stored.getString("layout"))) {
            reached = stored.getLong("reached");
            return new Position(stored.getLong("epoch"), reached);
        }
        if (stored != null) {
            // Written by another release, or left by a clearing that was cut short.
            clear();
        }
        start(Block.layout());
        return Position.START;
    }

    @Override
    public void write(List<Row> rows, Position cursor) throws IOException {
        if (known.size() > REMEMBERED) {
            known.clear();
        }
        Set<Stretch> touched = new HashSet<>();
        Stretch current = null;
        long currentNumber = -1;
        for (Row row : rows) {
            long sequence = row.message().sequence();
            if (current == null || sequence / Stretch.NUMBERS != currentNumber) {
                currentNumber = sequence / Stretch.NUMBERS;
                current = stretch(currentNumber);
                touched.add(current);
            }
            current.add(sequence, row);
        }
        Stretch.flush(keyspace, touched);
        keyspace.write(
                "INSERT INTO $.sql_sources (source, epoch, reached) VALUES (?, ?, ?)",
                JOURNAL,
                cursor.epoch(),
                cursor.sequence());
        reached = cursor.sequence();
    }

    @Override
    public void expireUsage(Instant before) throws IOException {
        long last = reached / Stretch.NUMBERS;
        for (; stretch(unexpired).expireUsage(before.toEpochMilli()) && unexpired < last; unexpired++) {
            known.remove(unexpired);
        }
    }

    @Override
    public void remove(List<Gone> messages, boolean erased) throws IOException {
        Map<Long, Set<Long>> byStretch = messages.stream()
                .map(gone -> gone.id().sequence())
                .collect(Collectors.groupingBy(sequence -> sequence / Stretch.NUMBERS, Collectors.toSet()));
        for (Map.Entry<Long, Set<Long>> gone : byStretch.entrySet()) {
            stretch(gone.getKey()).remove(gone.getValue());
        }
    }

    @Override
    public void clear() throws IOException {
        synchronized (importing) {
            imports = null;
            known.clear();
            start("");
            keyspace.truncate("sql_stretches", "sql_blocks", "sql_sources");
        }
    }

    @Override
    public Set<String> imports() throws IOException {
        synchronized (importing) {
            if (imports == null) {
                imports = keyspace.read("SELECT source, reached FROM $.sql_sources").stream()
                        .filter(source -> source.getLong("reached") != HIDDEN)
                        .map(source -> requireNonNull(source.getString("source")))
                        .filter(source -> source.startsWith(IMPORT))
                        .map(source -> source.substring(IMPORT.length()))
                        .collect(Collectors.toUnmodifiableSet());
            }
            return imports;
        }
    }

    @Override
    public void addImport(String name, Source rows) throws IOException {
        synchronized (importing) {
            dropImport(name);
            Deque<Stretch> current = new ArrayDeque<>();
            rows.each(row -> {
                if (row.part() % Stretch.NUMBERS == 0) {
                    Stretch.flush(keyspace, current);
                    current.clear();
                    current.add(new Stretch(keyspace, IMPORT + name, row.part() / Stretch.NUMBERS));
                }
                current.element().add(row.part(), row);
            });
            Stretch.flush(keyspace, current);
            show(name, Long.MAX_VALUE);
        }
    }

    @Override
    public void dropImport(String name) throws IOException {
        synchronized (importing) {
            show(name, HIDDEN);
            for (long number = 0; ; number++) {
                Stretch stretch = new Stretch(keyspace, IMPORT + name, number);
                if (stretch.isNew()) {
                    return;
                }
                stretch.empty();
            }
        }
    }

    private void show(String name, long upTo) throws IOException {
        imports = null;
        keyspace.write("INSERT INTO $.sql_sources (source, reached) VALUES (?, ?)", IMPORT + name, upTo);
    }

    private void start(String layout) throws IOException {
        keyspace.write(
                "INSERT INTO $.sql_sources (source, epoch, reached, layout) VALUES (?, 0, 0, ?)", JOURNAL, layout);
    }

    private Stretch stretch(long number) throws IOException {
        Stretch stretch = known.get(number);
        if (stretch == null) {
            stretch = new Stretch(keyspace, JOURNAL, number);
            known.put(number, stretch);
        }
        return stretch;
    }
}
