package dev.apron.store.cluster;

import static java.util.stream.Collectors.flatMapping;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.core.journal.Position;
import dev.apron.core.ledger.Block;
import dev.apron.core.store.Tables;
import dev.apron.core.store.Tables.Table;
import dev.apron.store.cluster.cassandra.Cells;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.journal.Records;
import dev.apron.store.cluster.local.SharedCassandra;
import dev.apron.store.cluster.registry.Entries;
import dev.apron.store.cluster.sites.Homes;
import dev.apron.store.cluster.spark.CassandraWarehouse;
import dev.apron.store.cluster.spark.Stretch;
import dev.apron.store.cluster.tables.CassandraShelf;
import dev.apron.store.cluster.tables.CassandraTables;
import dev.apron.store.cluster.tables.MemoTable;
import dev.apron.store.cluster.tables.PartTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Cassandra's rules for partitions, derived from the limits that the code works with. */
@Tag("slow")
class PartitionsTest {
    /** Keys, timestamps and flags of a row, generously. */
    private static final int OVERHEAD = 128;
    /** The registry has no limit of its own, so this is what the manual promises to hold. */
    private static final int REGISTRY_ENTRIES = 4_000_000;

    private static final int HUBS = 1000;

    /** What the manual promises of the ledger: one partner may have all of a day's records. */
    private static final long USAGE_A_DAY = 100_000_000;

    private static final int USAGE_BYTES = 160;

    /** An imported record has four texts of up to 200 characters. */
    private static final int LARGEST_USAGE_BYTES = 4 << 10;

    private record Worst(long rows, long bytesARow) {}

    private static final Map<String, Worst> WORST = Map.ofEntries(
            Map.entry("journal", new Worst(Records.BUCKET, Records.INLINE)),
            Map.entry("chunks", new Worst(1, Cells.CHUNK)),
            Map.entry("epochs", new Worst(1, 64)),
            Map.entry("lease", new Worst(1, Entries.INLINE + 256)),
            Map.entry("versions", new Worst(1, 64)),
            Map.entry("homes", new Worst(Homes.MOST_EDITIONS, 256)),
            Map.entry("hubs", new Worst(HUBS, 8192 + 16 * HUBS)),
            Map.entry("registry", new Worst(fullestRegistryBucket(), Entries.INLINE + 256)),
            Map.entry("checkpoint", new Worst(1, Cells.CHUNK + 8 * MemoTable.BUCKETS)),
            Map.entry("memos", new Worst(MemoTable.ROWS, MemoTable.INLINE)),
            Map.entry("parts", new Worst(PartTable.PARTS_A_SHELF, PartTable.INLINE)),
            Map.entry("usage_by_party", fullestDayOfUsage()),
            Map.entry("usage_by_channel", fullestDayOfUsage()),
            Map.entry("usage_blocks", new Worst(1, (long) Block.MOST_ROWS * LARGEST_USAGE_BYTES)),
            Map.entry("shelves", new Worst(PartTable.SHELVES_A_VOLUME, 0)),
            Map.entry("sql_sources", new Worst(1, 4096)),
            Map.entry("sql_stretches", new Worst(1, 512)),
            Map.entry(
                    "sql_blocks",
                    new Worst(
                            Stretch.PAGE_BLOCKS,
                            (Stretch.PAGE_BYTES + Stretch.LARGEST_BLOCK) / Stretch.PAGE_BLOCKS + 1)));

    @Test
    void everyTablesWorstPartitionIsUnder100000RowsAnd100Megabytes() throws IOException {
        try (ClusterStore store = SharedCassandra.get().newCluster().lead()) {
            store.shelves().close();
            CassandraWarehouse.in(store);
            assertThat(store.permanent()
                            .read(
                                    "SELECT table_name FROM system_schema.tables WHERE keyspace_name IN ?",
                                    List.of(
                                            store.permanent().name(),
                                            store.derived().name())))
                    .extracting(row -> row.getString(0))
                    .hasSameElementsAs(WORST.keySet());
        }
        WORST.forEach((table, worst) -> {
            assertThat(worst.rows()).as(table).isLessThan(100_000);
            assertThat(worst.rows() * (worst.bytesARow() + OVERHEAD)).as(table).isLessThan(100_000_000);
        });
    }

    @Test
    void theJournalAndThePartsKeepToTheirLimits() throws IOException {
        try (ClusterStore store = SharedCassandra.get().newCluster().lead()) {
            List<byte[]> group = new ArrayList<>(Collections.nCopies(2 * Records.BUCKET, new byte[1]));
            group.add(new byte[Records.INLINE + 1]);
            store.journal().append(new Position(1, 1), group);
            Map<Long, List<ByteBuffer>> buckets =
                    store.permanent().read("SELECT bucket, records FROM $.journal").stream()
                            .collect(groupingBy(
                                    row -> row.getLong(0),
                                    flatMapping(row -> row.getList(1, ByteBuffer.class).stream(), toList())));
            assertThat(buckets.values())
                    .extracting(List::size)
                    .containsExactlyInAnyOrder(Records.BUCKET - 1, Records.BUCKET, 2);
            assertThat(buckets.values()).flatMap(cells -> cells).allMatch(cell -> cell.remaining() < 32);

            long far = (long) PartTable.PARTS_A_SHELF * PartTable.SHELVES_A_VOLUME * 3;
            List<Long> parts = LongStream.concat(LongStream.range(0, 2 * PartTable.PARTS_A_SHELF), LongStream.of(far))
                    .boxed()
                    .toList();
            store.tables()
                    .write(
                            parts.stream()
                                    .map(part -> new Tables.Row(Table.OUTCOMES, "1", part, new byte[1]))
                                    .toList(),
                            new byte[1]);
            assertThat(fullest(store.derived(), "parts", "name, key, shelf")).isEqualTo(PartTable.PARTS_A_SHELF);
            assertThat(store.tables().parts(Table.OUTCOMES, "1").keySet()).containsExactlyElementsOf(parts);
        }
    }

    @Test
    void memosMoveOnToANewGenerationAndTheNewestWins() throws IOException {
        int most = 3;
        try (ClusterStore store = SharedCassandra.get().newCluster().lead()) {
            for (byte round = 0; round < 2; round++) {
                byte[] value = {round};
                new CassandraTables(store.derived(), most)
                        .write(
                                IntStream.range(round, 1000)
                                        .mapToObj(key -> new Tables.Row(Table.MEMOS, "key " + key, 0, value))
                                        .toList(),
                                value);
            }
            assertThat(fullest(store.derived(), "memos", "generation, bucket")).isEqualTo(most);
            Tables tables = new CassandraTables(store.derived(), most);
            assertThat(tables.get(Table.MEMOS, "key 0")).containsExactly(0);
            assertThat(tables.get(Table.MEMOS, "key 1")).containsExactly(1);
            assertThat(tables.get(Table.MEMOS, "key 1000")).isNull();
        }
    }

    private static long fullest(Keyspace keyspace, String table, String key) throws IOException {
        return keyspace.read("SELECT count(*) FROM $." + table + " GROUP BY " + key).stream()
                .mapToLong(row -> row.getLong(0))
                .max()
                .orElseThrow();
    }

    /** Each sheaf leaves one block that may be small enough to lie in the row. The full ones leave a pointer. */
    private static Worst fullestDayOfUsage() {
        long sheaves = Duration.ofDays(1).dividedBy(Block.SHEAF_AGE) + USAGE_A_DAY * USAGE_BYTES / Block.SHEAF_BYTES;
        long rows = sheaves + USAGE_A_DAY / Block.MOST_ROWS;
        return new Worst(rows, sheaves * CassandraShelf.INLINE / rows + 1);
    }

    private static long fullestRegistryBucket() {
        int[] rows = new int[Entries.BUCKETS];
        IntStream.range(0, REGISTRY_ENTRIES).forEach(revision -> rows[Entries.bucket("config/revision/" + revision)]++);
        return IntStream.of(rows).max().orElseThrow();
    }
}
