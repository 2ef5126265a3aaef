package dev.apron.store.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import dev.apron.core.store.Diagnosis;
import dev.apron.store.cluster.cassandra.Cassandra;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.cassandra.Schema;
import dev.apron.store.cluster.local.SharedCassandra;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Does to a real node what each check is there to notice. */
@Tag("slow")
class ExaminationTest {
    @Test
    void eachNeglectIsFoundWithItsRemedy() throws IOException {
        try (ClusterStore store = SharedCassandra.get().newCluster().lead()) {
            Keyspace keyspace = store.permanent();
            assertThat(Examination.of(store))
                    .filteredOn(Diagnosis::ok)
                    .extracting(Diagnosis::check)
                    .contains(
                            "nodes",
                            "commit-log",
                            "largest-partition",
                            "compaction-strategy",
                            "tombstones",
                            "last-repair");

            new Schema(keyspace.cassandra(), keyspace.name())
                    .run("ALTER TABLE $.journal WITH compaction = {'class': 'LeveledCompactionStrategy'}");
            keyspace.write("""
                    INSERT INTO $.hubs (id, url, hub, site, certificate, admin, key, knows, clock, written)
                    VALUES (0, 'http://ahead', uuid(), 'dc1', '', '', '', {}, 3601000, 1000) USING TTL 0""");
            Cassandra cassandra = keyspace.cassandra();
            cassandra.ask(cassandra.firstNode(), """
                    INSERT INTO system_distributed.repair_history (keyspace_name, columnfamily_name, id, status, finished_at)
                    VALUES ('%s', 'journal', now(), 'SUCCESS', %d)""".formatted(
                    keyspace.name(), Instant.now().minus(Duration.ofDays(8)).toEpochMilli()));
            List<BoundStatement> deletions = new ArrayList<>();
            for (int edition = 0; edition < 1500; edition++) {
                deletions.add(keyspace.bind("DELETE FROM $.homes WHERE id = 1 AND edition = ?", edition));
            }
            keyspace.writeAll(deletions);
            keyspace.read("SELECT * FROM $.homes WHERE id = 1");

            List<Diagnosis> found = Examination.of(store);
            assertFound(found, "replication", "{dc1=1}", "ALTER KEYSPACE");
            assertFound(found, "compaction-strategy", "not unified for journal", "ALTER TABLE");
            assertFound(found, "clock-skew", "3600000 ms (http://ahead)", "NTP");
            assertFound(found, "last-repair", "192 hours ago", "nodetool repair");
            assertFound(found, "tombstones", "(homes on ", "garbagecollect");
        }
    }

    static void assertFound(List<Diagnosis> all, String check, String finding, String remedy) {
        assertThat(all)
                .filteredOn(one -> one.check().equals(check))
                .singleElement()
                .satisfies(one -> {
                    assertThat(one.finding()).contains(finding);
                    assertThat(one.remedy()).contains(remedy);
                });
    }
}
