package dev.apron.store.cluster.spark;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import dev.apron.core.sql.Row;
import dev.apron.core.sql.Table;
import dev.apron.store.cluster.cassandra.Keyspace;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of {@value #NUMBERS} consecutive journal records, or of as many imported ones. Every version of a row lies in
 * the stretch of its message, so a reader finds the newest without a shuffle, and a row that is there twice does no harm.
 *
 * <p>Its blocks lie in pages, which are partitions of {@code sql_blocks}, and its row in {@code sql_stretches} says which
 * pages count. That row is saved before the blocks that it makes room for, so no block is ever written over or lost track
 * of. To drop rows, the others are added once more on new pages, and the old pages are then given up and deleted whole.
 * Nothing reads those again, and so no read meets a tombstone.
 *
 * <p>For one thread. After an exception it must be loaded anew.
 */
public final class Stretch {
    public static final int NUMBERS = 1 << 13;

    /** A page is closed once it has this many bytes or blocks. */
    public static final int PAGE_BYTES = 4 << 20;

    public static final int PAGE_BLOCKS = 4096;

    /** A block that is all but full, and then a row with the longest value in each column, at three bytes a character. */
    public static final long LARGEST_BLOCK = Block.FULL
            + 3L
                    * Block.LONGEST
                    * Stream.of(Table.values())
                            .mapToInt(table -> table.columns().size())
                            .max()
                            .orElseThrow();

    static final List<String> SCHEMA = List.of("""
            CREATE TABLE IF NOT EXISTS $.sql_stretches (source text, stretch bigint, edition bigint,
                earliest bigint, latest bigint, undeleted int, first_page int, last_page int, blocks int, bytes int,
                PRIMARY KEY ((source, stretch)))""", """
            CREATE TABLE IF NOT EXISTS $.sql_blocks (source text, stretch bigint, page int, name text, serial int,
                keys blob, cells blob, PRIMARY KEY ((source, stretch, page), name, serial))""");

    /** Light traffic makes many small blocks, which are slow to read. So many on one page are joined. */
    private static final int CROWDED = 1024;

    private static final String PAGE = " $.sql_blocks WHERE source = ? AND stretch = ? AND page = ?";

    private final Keyspace keyspace;
    private final String source;
    private final long stretch;
    private final Map<Table, Block> filling = new EnumMap<>(Table.class);
    private final List<BoundStatement> unwritten = new ArrayList<>();

    /** Tells a reader that the tables were rebuilt under it. */
    private long edition = new SecureRandom().nextLong();

    /** In milliseconds, rounded down. */
    private long earliest = Long.MAX_VALUE;

    private long latest = Long.MIN_VALUE;
    private int undeleted;
    private int firstPage;
    private int lastPage;

    /** On the last page. */
    private int blocks;

    private int bytes;

    Stretch(Keyspace keyspace, String source, long stretch) throws IOException {
        this.keyspace = keyspace;
        this.source = source;
        this.stretch = stretch;
        var stored = keyspace.first("SELECT * FROM $.sql_stretches WHERE source = ? AND stretch = ?", source, stretch);
        if (stored != null) {
            edition = stored.getLong("edition");
            earliest = stored.getLong("earliest");
            latest = stored.getLong("latest");
            undeleted = stored.getInt("undeleted");
            firstPage = stored.getInt("first_page");
            lastPage = stored.getInt("last_page");
            blocks = stored.getInt("blocks");
            bytes = stored.getInt("bytes");
        }
    }

    /** Whether it has never had a row. */
    boolean isNew() {
        return earliest > latest;
    }

    /** Holds the row back until {@link #flush}. */
    void add(long number, Row row) throws IOException {
        long time = row.time().toEpochMilli();
        earliest = Math.min(earliest, time);
        latest = Math.max(latest, time);
        blockFor(row.table()).add(number, row);
    }

    /** Writes what was added to any of these, in two round trips. */
    static void flush(Keyspace keyspace, Collection<Stretch> stretches) throws IOException {
        write(keyspace, stretches);
        for (Stretch stretch : stretches) {
            if (stretch.blocks >= CROWDED) {
                stretch.rewrite((table, number) -> false);
            }
        }
    }

    /** Drops the rows of these messages that hold content. */
    void remove(Set<Long> messages) throws IOException {
        drop((table, number) -> table.holdsContent() && messages.contains(number));
    }

    /** Drops its usage, unless it has a row from that time or later. */
    boolean expireUsage(long millis) throws IOException {
        if (!isNew() && latest < millis) {
            drop((table, number) -> table == Table.USAGE);
        }
        return latest < millis;
    }

    private void drop(BiPredicate<Table, Long> gone) throws IOException {
        if (has(gone)) {
            rewrite(gone);
        } else {
            // As in a rebuild, which never had them, or after a crash in the last step.
            deleteOldPages();
        }
    }

    void empty() throws IOException {
        firstPage = turnPage();
        save();
        deleteOldPages();
    }

    private boolean has(BiPredicate<Table, Long> wanted) throws IOException {
        AtomicBoolean found = new AtomicBoolean();
        for (int page = firstPage; page <= lastPage && !found.get(); page++) {
            for (var block : keyspace.read("SELECT name, keys FROM" + PAGE, source, stretch, page)) {
                Table table = tableOf(block.getString("name"));
                Block.visit(Keyspace.bytes(block, "keys"), (key, from, length) -> {
                    if (wanted.test(table, key.number())) {
                        found.set(true);
                    }
                });
            }
        }
        return found.get();
    }

    private void rewrite(BiPredicate<Table, Long> gone) throws IOException {
        int newFirst = turnPage();
        Map<Table, Set<Block.Key>> copied = new EnumMap<>(Table.class);
        for (int page = firstPage; page < newFirst; page++) {
            for (var block : keyspace.read("SELECT name, keys, cells FROM" + PAGE, source, stretch, page)) {
                Table table = tableOf(block.getString("name"));
                Set<Block.Key> seen = copied.computeIfAbsent(table, any -> new HashSet<>());
                byte[] cells = Keyspace.bytes(block, "cells");
                Block.visit(Keyspace.bytes(block, "keys"), (key, from, length) -> {
                    if (!gone.test(table, key.number()) && seen.add(key)) {
                        blockFor(table).copy(key, cells, from, length);
                    }
                });
            }
            write(keyspace, List.of(this));
        }
        firstPage = newFirst;
        save();
        deleteOldPages();
    }

    private void deleteOldPages() throws IOException {
        if (undeleted < firstPage) {
            List<BoundStatement> deletions = new ArrayList<>();
            for (; undeleted < firstPage; undeleted++) {
                deletions.add(keyspace.bind("DELETE FROM" + PAGE, source, stretch, undeleted));
            }
            keyspace.writeAll(deletions);
            save();
        }
    }

    private static void write(Keyspace keyspace, Collection<Stretch> stretches) throws IOException {
        List<BoundStatement> room = new ArrayList<>();
        List<BoundStatement> blocks = new ArrayList<>();
        for (Stretch stretch : stretches) {
            for (Block block : stretch.filling.values()) {
                stretch.place(block);
            }
            stretch.filling.clear();
            room.add(stretch.row());
            blocks.addAll(stretch.unwritten);
            stretch.unwritten.clear();
        }
        keyspace.writeAll(room);
        keyspace.writeAll(blocks);
    }

    private Block blockFor(Table table) throws IOException {
        Block block = filling.get(table);
        if (block == null || block.size() >= Block.FULL) {
            if (block != null) {
                place(block);
            }
            block = new Block(table);
            filling.put(table, block);
        }
        return block;
    }

    private void place(Block block) throws IOException {
        if (bytes >= PAGE_BYTES || blocks == PAGE_BLOCKS) {
            turnPage();
        }
        unwritten.add(keyspace.bind(
                "INSERT INTO $.sql_blocks (source, stretch, page, name, serial, keys, cells) VALUES (?, ?, ?, ?, ?, ?, ?)",
                source,
                stretch,
                lastPage,
                block.table().toString(),
                blocks++,
                block.keys(),
                block.cells()));
        bytes += block.size();
    }

    private int turnPage() {
        blocks = 0;
        bytes = 0;
        return ++lastPage;
    }

    private void save() throws IOException {
        keyspace.writeAll(List.of(row()));
    }

    private BoundStatement row() throws IOException {
        return keyspace.bind(
                "INSERT INTO $.sql_stretches (source, stretch, edition, earliest, latest, undeleted, first_page, last_page,"
                        + " blocks, bytes) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                source,
                stretch,
                edition,
                earliest,
                latest,
                undeleted,
                firstPage,
                lastPage,
                blocks,
                bytes);
    }

    private static Table tableOf(@Nullable String name) {
        return Table.valueOf(requireNonNull(name).toUpperCase(Locale.ROOT));
    }
}
