package dev.apron.store.cluster;

import dev.apron.core.ledger.Shelves;
import dev.apron.core.store.Store;
import dev.apron.store.cluster.local.SharedCassandra;
import dev.apron.testkit.ledger.LedgerContract;
import dev.apron.testkit.ledger.LedgerFixture;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class ClusterLedgerTest implements LedgerContract {
    private Cluster cluster;

    @BeforeEach
    void startEmpty() throws IOException {
        cluster = SharedCassandra.get().newCluster();
    }

    @Override
    public LedgerFixture ledgerFixture() {
        return new LedgerFixture() {
            @Override
            public Store open() throws IOException {
                return cluster.lead();
            }

            @Override
            public Shelves shelves(Store store) throws IOException {
                return ((ClusterStore) store).shelves();
            }
        };
    }
}
