package dev.apron.store.embedded;

import static dev.apron.testkit.hub.Rig.waybill;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Removal;
import dev.apron.core.ledger.Shelves;
import dev.apron.core.search.Index;
import dev.apron.core.sql.BadQuery;
import dev.apron.core.sql.Engine;
import dev.apron.core.sql.Table;
import dev.apron.core.sql.Warehouse;
import dev.apron.core.store.Folders;
import dev.apron.core.store.Store;
import dev.apron.store.embedded.lucene.LuceneIndex;
import dev.apron.store.embedded.sql.DuckEngine;
import dev.apron.store.embedded.sql.ParquetWarehouse;
import dev.apron.testkit.ledger.LedgerFixture;
import dev.apron.testkit.sql.SqlContract;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckSqlTest extends SqlContract {
    @TempDir
    Path folder;

    @Override
    protected LedgerFixture fixture() {
        return new LedgerFixture() {
            @Override
            public Store open() throws IOException {
                return new EmbeddedStore(folder);
            }

            @Override
            public Shelves shelves(Store store) throws IOException {
                return RocksShelf.in(folder);
            }
        };
    }

    @Override
    protected Index index() {
        return new LuceneIndex(folder.resolve("search"));
    }

    @Override
    protected Warehouse warehouse(Store store) {
        return new ParquetWarehouse(tables());
    }

    @Override
    protected Engine engine(Warehouse warehouse) {
        return new DuckEngine((ParquetWarehouse) warehouse);
    }

    @Override
    protected void forget(Warehouse warehouse) throws IOException {
        warehouse.open();
    }

    @Test
    void tablesThatAreDeletedDamagedOrHalfWrittenAreBuiltAgain() throws Exception {
        String count = "SELECT count(*), count(DISTINCT id) FROM messages";
        rig().send(waybill(1, "A"));
        assertThat(rows(count)).containsExactly("1|1");
        Folders.delete(tables());
        rig().send(waybill(2, "B"));
        assertThat(rows(count)).containsExactly("2|2");

        stop();
        // A hub that is killed while it saves leaves files that the catalogue does not list.
        Path stray = Files.copy(messages(), tables().resolve("messages-stray.parquet"));
        start();
        rig().send(waybill(3, "C"));
        assertThat(rows(count)).containsExactly("3|3");
        assertThat(stray).doesNotExist();

        Files.writeString(messages(), "damage");
        assertThat(rows(count)).containsExactly("3|3");
    }

    @Test
    void whatIsErasedLeavesTheFiles() throws Exception {
        Position gone = rig().send(waybill(1, "A").replace("OSI/A", "SHP\r\n/JVQKZWX\r\n/STREET\r\n/TOWN\r\n/DE"));
        rig().awaitCount(DeliveryState.DELIVERED, 1);
        assertThat(rows("SELECT shipper FROM consignments")).containsExactly("JVQKZWX");
        stop();
        assertThat(disk()).contains("JVQKZWX");
        start();

        rig().hub()
                .record(new Removal(true, List.of(gone)).toAction(Instant.now()))
                .join();

        assertThat(rows("SELECT count(*) FROM consignments")).containsExactly("0");
        assertThat(disk()).doesNotContain("JVQKZWX");
    }

    @Test
    void aQueryCanHarmNeitherItsOwnFolderNorTheHubsMemory() throws Exception {
        Map<String, String> refused = Map.of(
                "COPY (SELECT 1) TO '"
                        + tables().resolve("catalogue").toString().replace("'", "''") + "'",
                "read-only",
                "FROM glob('*')",
                "neither files",
                "FROM query('SELECT 1')",
                "neither files",
                "SELECT (SELECT 1 FROM enable_logging())",
                "neither files",
                "WITH gone AS (DELETE FROM messages RETURNING id) FROM gone",
                "read-only",
                "SELECT list(range) FROM range(100000)",
                "bytes of text",
                "SELECT rpad('', 100000, 'x') FROM range(5000)",
                "bytes of text",
                "FROM range(1000001)",
                "more than 1,000,000 rows");
        refused.forEach((query, cause) -> assertThatThrownBy(() -> rows(query), query)
                .isInstanceOf(BadQuery.class)
                .hasMessageContaining(cause));
        assertThat(rows("SHOW TABLES")).hasSize(Table.values().length);
        assertThat(rows("DESCRIBE usage")).hasSize(Table.USAGE.columns().size());
        assertThat(
                        rows(
                                "SELECT {'a': [1, NULL]}, DATE '2027-01-02', TIMESTAMPTZ '2027-01-02 10:00:00+02', INTERVAL 90 SECOND, 1 AS a, 2 AS a"))
                .containsExactly("{a=[1, null]}|2027-01-02|2027-01-02T08:00:00Z|00:01:30|1|2");
    }

    /** Its name has what DuckDB could take for a pattern, a column or the end of a string. */
    private Path tables() {
        return folder.resolve("type=it's [sql]");
    }

    private Path messages() {
        return tables().toFile()
                .listFiles((in, name) -> name.startsWith("messages"))[0]
                .toPath();
    }

    private String disk() throws IOException {
        StringBuilder all = new StringBuilder();
        for (File file : tables().toFile().listFiles(File::isFile)) {
            all.append(Files.readString(file.toPath(), ISO_8859_1));
        }
        return all.toString();
    }
}
