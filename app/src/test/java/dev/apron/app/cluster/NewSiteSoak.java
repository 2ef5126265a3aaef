package dev.apron.app.cluster;

import static dev.apron.app.HubProcess.PATIENCE;
import static dev.apron.testkit.hub.Rig.waybill;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.apron.app.HubProcess;
import dev.apron.app.Load;
import dev.apron.store.cluster.cassandra.Cassandra;
import dev.apron.store.cluster.cassandra.ClusterSettings;
import dev.apron.store.cluster.local.CassandraNode;
import dev.apron.store.cluster.local.LocalCassandra;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Run by {@code ./check faults}. Each site has one node. */
@Tag("slow")
class NewSiteSoak {
    @Test
    @Timeout(1200)
    void aSiteIsAddedAndWithEachQuorumNothingIsLostWhenTheFirstGoesForGood(
            @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws Exception {
        LocalCassandra ring = LocalCassandra.start(folder.resolve("cassandra"), 1, 1, CassandraNode.Tuning.TRIAL);
        CassandraNode old = ring.nodes().get(0);
        try (Hubs hubs = new Hubs(folder)) {
            HubProcess first =
                    hubs.add("--cassandra", old.address(), "--site", "dc1").start();
            try (Load load = new Load(List.of(first), 4)) {
                Hubs.awaitTraffic(load);
                assertThat(hubs.settle(load)).isZero();
                CassandraNode added = ring.add("dc2");
                load.resume();
                replicate(old, "'dc1': 1, 'dc2': 1", "apron", "apron_derived0");
                added.nodetool("rebuild", "--", "dc1");
                Hubs.awaitTraffic(load);
                hubs.settle(load);
                await().atMost(PATIENCE)
                        .until(() ->
                                first.status().at("/replicationLag/records").asLong(-1) == 0);

                HubProcess second = hubs.add("--cassandra", added.address(), "--site", "dc2")
                        .start();
                first.stop();
                first.arguments.addAll(List.of("--consistency", "EACH_QUORUM"));
                first.start();
                Hubs.awaitTraffic(load.resume());
                added.process().kill();
                await().atMost(PATIENCE).until(() -> first.get("/health/ready").status() == 503);
                assertThat(first.post("ACME", waybill(999, "N1")).status()).isEqualTo(503);
                ring.start(List.of(added));
                Hubs.awaitTraffic(load);

                String oldId = old.nodetool("info").replaceFirst("(?s).*?ID +: (\\S+).*", "$1");
                old.process().kill();
                first.kill();
                HubProcess.Ran moved =
                        HubProcess.run("cluster", "takeover", "--cassandra", added.address(), "--site", "dc2");
                assertThat(moved.exit()).as(moved.err()).isZero();
                Hubs.awaitRole(second, "active");
                long repeats = hubs.settle(load);
                System.out.printf(
                        "site lost for good: %d acknowledged, none lost, %d repeats%n", load.acknowledged(), repeats);
                assertThat(repeats).isLessThanOrEqualTo(40);

                replicate(added, "'dc2': 1", "apron", "apron_derived0", "apron_derived1");
                added.nodetool("removenode", oldId);
                await().atMost(PATIENCE)
                        .untilAsserted(() -> assertThat(second.apron("doctor").out())
                                .containsPattern("nodes +ok")
                                .doesNotContain("former-home"));
                assertThat(second.post("ACME", waybill(998, "N1")).status()).isEqualTo(202);
            }
        } finally {
            ring.kill();
        }
    }

    private static void replicate(CassandraNode node, String sites, String... keyspaces) throws IOException {
        try (Cassandra cassandra = Cassandra.connect(ClusterSettings.of(node.address()))) {
            for (String keyspace : keyspaces) {
                cassandra.ask(
                        cassandra.reachable().get(0),
                        "ALTER KEYSPACE " + keyspace + " WITH replication = {'class': 'NetworkTopologyStrategy', "
                                + sites + "}");
            }
        }
    }
}
