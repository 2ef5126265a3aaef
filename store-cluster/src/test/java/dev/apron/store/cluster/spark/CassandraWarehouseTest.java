package dev.apron.store.cluster.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.Position;
import dev.apron.core.sql.Engine;
import dev.apron.core.sql.Period;
import dev.apron.core.sql.Query;
import dev.apron.core.sql.Row;
import dev.apron.core.sql.Table;
import dev.apron.core.sql.Warehouse;
import dev.apron.store.cluster.ClusterStore;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.local.ServerProcess;
import dev.apron.store.cluster.local.SharedCassandra;
import dev.apron.store.cluster.local.SparkClassPath;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The blocks as the hub writes them and Spark reads them. */
@Tag("slow")
class CassandraWarehouseTest {
    private static final Instant NOON = Instant.parse("2027-01-02T12:00:00Z");

    private static String keyspace;
    private static ClusterStore store;
    private static CassandraWarehouse warehouse;
    private static Engine engine;

    @BeforeAll
    static void open() throws IOException {
        keyspace = SharedCassandra.get().newKeyspace();
        store = SharedCassandra.get().cluster(keyspace, Duration.ofMinutes(1)).lead();
        warehouse = CassandraWarehouse.in(store);
        engine = SharedSpark.engine(store);
    }

    @AfterAll
    static void close() {
        store.close();
    }

    @BeforeEach
    void startEmpty() throws IOException {
        warehouse.clear();
        assertThat(warehouse.open()).isEqualTo(Position.START);
    }

    @Test
    void rowsThatComeAgainInOtherBatchesAreThereOnceAndTheNewestVersionWins() throws Exception {
        warehouse.write(
                List.of(delivery(1, 1, "waiting"), delivery(2, 2, "waiting"), delivery(1, 3, "delivered")), at(3));
        // As after a crash that the blocks survived and the cursor did not.
        warehouse.write(List.of(), Position.START);
        warehouse = CassandraWarehouse.in(store);
        assertThat(warehouse.open()).isEqualTo(Position.START);
        warehouse.write(List.of(delivery(1, 1, "waiting")), at(1));
        warehouse.write(List.of(delivery(2, 2, "waiting")), at(2));

        assertThat(warehouse.open()).isEqualTo(at(2));
        assertThat(rows("SELECT state FROM deliveries ORDER BY id"))
                .containsExactly(List.of("delivered"), List.of("waiting"));
    }

    @Test
    void removedContentIsInNoBlockAndNoReadMeetsATombstone() throws Exception {
        long far = Stretch.NUMBERS + 1;
        warehouse.write(
                List.of(
                        lot(1, "SECRET", "FRA", 5),
                        usage(1, 0),
                        lot(2, "KEPT", "FRA", 7),
                        lot(far, "SECRET", "FRA", 9)),
                at(far));
        List<Warehouse.Gone> gone = List.of(new Warehouse.Gone(at(1), NOON), new Warehouse.Gone(at(far), NOON));
        warehouse.remove(gone, true);
        warehouse.open();
        warehouse.remove(gone, true);
        warehouse.write(List.of(lot(far + 1, "LATER", "FRA", 1)), at(far + 1));
        warehouse.addImport("calls", sink -> sink.add(usage(0, 0)));
        warehouse.dropImport("calls");

        assertThat(warehouse.imports()).isEmpty();
        assertThat(rows("SELECT shipper FROM consignments UNION ALL SELECT party FROM usage"))
                .containsExactlyInAnyOrder(List.of("KEPT"), List.of("LATER"), List.of("acme"));
        assertThat(Files.readAllLines(SharedCassandra.get().node().log(), ISO_8859_1))
                .noneMatch(line -> line.matches(".* tombstone cells for query .* FROM " + keyspace + "_.*"));
        assertThat(store.derived().read("SELECT cells FROM $.sql_blocks"))
                .extracting(block -> new String(Keyspace.bytes(block, "cells"), ISO_8859_1))
                .anyMatch(cells -> cells.contains("KEPT"))
                .noneMatch(cells -> cells.contains("SECRET"));
    }

    @Test
    void pagesKeepToTheirLimitWhateverTheRows() throws Exception {
        String huge = "\u20ac".repeat(Block.LONGEST + 1);
        warehouse.write(
                LongStream.rangeClosed(1, 30)
                        .mapToObj(n -> lot(n, huge, "FRA", 1))
                        .toList(),
                at(30));

        Map<Integer, Integer> pages = store.derived().read("SELECT page, cells FROM $.sql_blocks").stream()
                .collect(Collectors.groupingBy(
                        block -> block.getInt(0),
                        Collectors.summingInt(block -> block.getByteBuffer(1).remaining())));
        assertThat(pages.values()).hasSize(3).allMatch(bytes -> bytes < Stretch.PAGE_BYTES + 4 * Block.LONGEST);
        assertThat(rows("SELECT count(*), max(length(shipper)) FROM consignments"))
                .containsExactly(List.of(30L, (long) Block.LONGEST));
    }

    @Test
    void theManySmallBlocksOfLightTrafficAreJoined() throws Exception {
        for (int n = 1; n <= 400; n++) {
            warehouse.write(List.of(lot(n, "A", "FRA", 1), delivery(n, n, "waiting"), usage(n, 0)), at(n));
        }

        assertThat(store.derived().read("SELECT serial FROM $.sql_blocks")).hasSizeLessThan(200);
        assertThat(rows("SELECT count(*) FROM consignments JOIN usage USING (message_id)"))
                .containsExactly(List.of(400L));
    }

    @Test
    void aShortPeriodReadsOnlyItsOwnStretches() throws Exception {
        long later = 2L * Stretch.NUMBERS;
        warehouse.write(List.of(lot(1, "EARLY", "FRA", 1), lot(later, "LATE", "FRA", 1)), at(later));
        // Whoever reads the early stretch now fails.
        store.derived()
                .write("UPDATE $.sql_blocks SET keys = 0xFF WHERE source = 'journal' AND stretch = 0 AND page = 0"
                        + " AND name = 'consignments' AND serial = 0");
        String all = "SELECT shipper FROM consignments";
        Instant since = NOON.plusSeconds(later);

        assertThatThrownBy(() -> rows(all)).hasMessageContaining("BufferUnderflow");
        assertThat(rows(all + " WHERE received_at >= TIMESTAMP '" + since + "'"))
                .containsExactly(List.of("LATE"));
        assertThat(SharedSpark.rows(
                        engine,
                        new Query(all, Map.of(), new Period(since, since.plusSeconds(1)), Duration.ofMinutes(2))))
                .containsExactly(List.of("LATE"));
    }

    @Test
    void anImportShowsOnlyOnceItIsWhole() throws Exception {
        int count = Stretch.NUMBERS + 5;
        Warehouse.Source calls = sink -> {
            for (int part = 0; part < count; part++) {
                sink.add(usage(0, part));
            }
        };
        assertThatThrownBy(() -> warehouse.addImport("calls", sink -> {
                    calls.each(sink);
                    throw new IOException("cut short");
                }))
                .hasMessage("cut short");
        assertThat(warehouse.imports()).isEmpty();
        assertThat(rows("SELECT count(*) FROM usage")).containsExactly(List.of(0L));

        warehouse.addImport("calls", calls);
        assertThat(CassandraWarehouse.in(store).imports()).containsExactly("calls");
        assertThat(rows("SELECT count(*) FROM usage")).containsExactly(List.of((long) count));
    }

    @Test
    void tablesOfAnotherLayoutAreBuiltAgain() throws Exception {
        warehouse.write(List.of(lot(1, "A", "FRA", 1)), at(1));
        store.derived().write("UPDATE $.sql_sources SET layout = '0' WHERE source = 'journal'");

        assertThatThrownBy(() -> rows("SELECT 1"))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("format 0");
        assertThat(warehouse.open()).isEqualTo(Position.START);
        assertThat(store.derived().read("SELECT serial FROM $.sql_blocks")).isEmpty();
    }

    @Test
    void theExampleProgramReadsTheTablesAsDatasets(@TempDir Path folder) throws Exception {
        warehouse.write(List.of(lot(1, "A", "FRA", 10), lot(2, "B", "MUC", 70), lot(3, "C", "FRA", 20)), at(3));
        List<String> command = SparkClassPath.fetch().java();
        command.addAll(SharedSpark.QUICK);
        command.add(Path.of(System.getProperty("apron.root"), "examples/spark/Lanes.java")
                .toString());
        command.addAll(List.of(SharedCassandra.get().address(), keyspace));
        ProcessBuilder example = new ProcessBuilder(command).directory(folder.toFile());
        example.environment().put("SPARK_LOCAL_IP", "127.0.0.1");

        try (ServerProcess program = new ServerProcess("The example", example, folder.resolve("output"))) {
            assertThat(program.awaitLog("FRA JFK").lines()).containsSubsequence("MUC JFK 1 70.0", "FRA JFK 2 30.0");
        }
    }

    private static List<List<Object>> rows(String sql) throws IOException, InterruptedException {
        return SharedSpark.rows(engine, sql);
    }

    private static Position at(long sequence) {
        return new Position(7, sequence);
    }

    private static Row lot(long message, String shipper, String origin, int kilos) {
        return row(
                Table.CONSIGNMENTS,
                message,
                0,
                message,
                Map.of(
                        "shipper",
                        shipper,
                        "origin",
                        origin,
                        "destination",
                        "JFK",
                        "weight_kg",
                        new BigDecimal(kilos),
                        "message_type",
                        "FWB",
                        "routed",
                        true));
    }

    private static Row delivery(long message, long version, String state) {
        return row(Table.DELIVERIES, message, 0, version, Map.of("id", new DeliveryId(at(message), 0), "state", state));
    }

    private static Row usage(long message, int part) {
        return row(Table.USAGE, message, part, message, Map.of("party", "acme"));
    }

    /** A message comes a second after the one before. */
    private static Row row(Table table, long message, int part, long version, Map<String, Object> given) {
        Object[] values = table.columns().stream()
                .map(column -> column.equals(table.time())
                        ? NOON.plusSeconds(message)
                        : column.equals(table.message()) ? at(message) : given.get(column.name()))
                .toArray();
        return new Row(table, at(message), part, version, Row.Life.ONLY, values);
    }
}
