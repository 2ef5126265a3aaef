package dev.apron.app.cluster;

import static dev.apron.app.HubProcess.PATIENCE;
import static dev.apron.testkit.hub.Rig.waybill;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.apron.app.HubProcess;
import dev.apron.app.Load;
import dev.apron.store.cluster.local.CassandraNode;
import dev.apron.store.cluster.local.LocalCassandra;
import dev.apron.testkit.partner.Receiver;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Run by {@code ./check faults}. */
@Tag("slow")
class TwoSitesSoak {
    private static final int NODES = Integer.getInteger("apron.nodesASite", 3);

    @Test
    @Timeout(1200)
    void theHomeIsLostTakenOverAndComesBack(@TempDir Path folder) throws Exception {
        LocalCassandra ring = LocalCassandra.start(folder.resolve("cassandra"), 2, NODES, CassandraNode.Tuning.TRIAL);
        try (Hubs hubs = new Hubs(folder)) {
            HubProcess first = hubs.add("--cassandra", ring.contacts("dc1"), "--site", "dc1")
                    .start();
            HubProcess second = hubs.add("--cassandra", ring.contacts("dc2"), "--site", "dc2")
                    .start();
            Load load = new Load(hubs.all(), 4);
            Hubs.awaitTraffic(load);
            assertThat(hubs.settle(load)).isZero();
            await().atMost(PATIENCE)
                    .until(() -> first.status().at("/replicationLag/records").asLong(-1) == 0);

            // What the home acknowledges from here on is in no other site.
            ring.site("dc2").forEach(node -> node.process().kill());
            String delivered = first.post("ACME", waybill(101, "N1")).id();
            await().atMost(PATIENCE)
                    .until(() -> first.message(delivered)
                            .at("/deliveries/0/state")
                            .asString()
                            .equals("delivered"));
            hubs.receiver.behave(post -> 503);
            String late = first.post("ACME", waybill(102, "N1")).id();
            String overtaken = first.post("ACME", waybill(103, "N1")).id();
            String sentAgain = keyed(first).id();
            assertThat(first.status().at("/replicationLag/records").asLong()).isGreaterThanOrEqualTo(4);
            await().atMost(PATIENCE)
                    .untilAsserted(
                            () -> assertThat(first.apron("doctor").out()).containsPattern("replication-lag +see to"));
            first.kill();
            ring.site("dc1").forEach(node -> node.process().kill());
            hubs.receiver.behave(post -> 200);
            ring.start(ring.site("dc2"));

            Receiver.Post archived = hubs.receiver.accepted().get(0);
            await().atMost(PATIENCE)
                    .until(() -> second.message(archived.messageId())
                            .path("possiblyBehind")
                            .asBoolean());
            assertThat(second.post("ACME", waybill(105, "N1")).status()).isEqualTo(503);
            assertThat(second.status().path("role").asString()).isEqualTo("standby");
            assertThat(second.call("GET", "/console/assets/main.js", null, null).status())
                    .isEqualTo(200);

            moveHome(ring, "dc2");
            Hubs.awaitRole(second, "active");
            assertThat(second.post("ACME", waybill(103, "N2")).status()).isEqualTo(202);
            assertThat(keyed(second).status()).isEqualTo(202);
            assertThat(second.apron("doctor").out()).contains("dc1 may still hold acknowledged messages");
            Hubs.awaitTraffic(load.resume());

            ring.start(ring.site("dc1"));
            first.start();
            Hubs.awaitRole(first, "standby");
            await().atMost(PATIENCE)
                    .until(() -> second.get("/api/v1/messages/" + sentAgain).status() == 200);
            load.close();
            second.awaitCount("/deliveries/waiting", 0);
            second.awaitCount("/deliveries/parked", 1);
            assertThat(first.message(delivered).at("/deliveries/0/state").asString())
                    .isEqualTo("delivered");
            assertThat(first.message(late).at("/deliveries/0/state").asString()).isEqualTo("delivered");
            assertThat(first.message(overtaken).at("/deliveries/0/reason").asString())
                    .contains("overtaken");
            assertThat(first.message(sentAgain).path("state").asString()).isEqualTo("duplicate");
            assertThat(hubs.receiver.texts("/air"))
                    .containsOnlyOnce(waybill(101, "N1"), waybill(102, "N1"), waybill(103, "N2"), waybill(104, "N1"))
                    .doesNotContain(waybill(103, "N1"));

            // With both sites up, a move leaves nothing behind.
            Hubs.awaitTraffic(load.resume());
            moveHome(ring, "dc1");
            Hubs.awaitRole(first, "active");
            Hubs.awaitTraffic(load);
            long repeats = hubs.settle(load);
            System.out.printf(
                    "two sites of %d: %d acknowledged, none lost, %d repeats%n", NODES, load.acknowledged(), repeats);
            assertThat(repeats).isLessThanOrEqualTo(20);
        } finally {
            ring.kill();
        }
    }

    private static HubProcess.Answer keyed(HubProcess hub) throws IOException {
        return hub.post("ACME", "", waybill(104, "N1").getBytes(UTF_8), "Idempotency-Key", "again");
    }

    private static void moveHome(LocalCassandra ring, String site) {
        HubProcess.Ran moved =
                HubProcess.run("cluster", "takeover", "--cassandra", ring.contacts(site), "--site", site);
        assertThat(moved.out()).as(moved.err()).contains("to " + site);
    }
}
