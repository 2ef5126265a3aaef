package dev.apron.store.cluster.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.core.ledger.Shelves;
import dev.apron.core.search.Index;
import dev.apron.core.sql.Engine;
import dev.apron.core.sql.Warehouse;
import dev.apron.core.store.Store;
import dev.apron.store.cluster.Cluster;
import dev.apron.store.cluster.ClusterStore;
import dev.apron.store.cluster.local.SharedCassandra;
import dev.apron.store.embedded.lucene.LuceneIndex;
import dev.apron.testkit.hub.Rig;
import dev.apron.testkit.ledger.LedgerFixture;
import dev.apron.testkit.sql.SqlContract;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SparkSqlTest extends SqlContract {
    @TempDir
    Path folder;

    private Cluster cluster;
    private ClusterStore store;

    @Override
    protected LedgerFixture fixture() {
        return new LedgerFixture() {
            @Override
            public Store open() throws IOException {
                if (cluster == null) {
                    cluster = SharedCassandra.get().newCluster();
                }
                store = cluster.lead();
                return store;
            }

            @Override
            public Shelves shelves(Store opened) throws IOException {
                return store.shelves();
            }
        };
    }

    /** Solr gives the same hits, by a contract of its own. */
    @Override
    protected Index index() {
        return new LuceneIndex(folder);
    }

    @Override
    protected Warehouse warehouse(Store opened) throws IOException {
        return CassandraWarehouse.in(store);
    }

    @Override
    protected Engine engine(Warehouse warehouse) throws IOException {
        return SharedSpark.engine(store);
    }

    @Test
    void aQueryThatFindsTheTablesEmptiedHasThemBuiltAgain() throws Exception {
        rig().send(Rig.waybill(1, "A"));
        assertThat(rows("SELECT count(*) FROM messages")).containsExactly("1");
        store.derived().truncate("sql_sources", "sql_stretches", "sql_blocks");
        rig().send(Rig.waybill(2, "B"));

        assertThat(rows("SELECT count(*) FROM messages")).containsExactly("2");
    }
}
