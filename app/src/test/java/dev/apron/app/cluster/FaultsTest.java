package dev.apron.app.cluster;

import static dev.apron.app.HubProcess.PATIENCE;
import static dev.apron.testkit.hub.Rig.waybill;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.apron.app.HubProcess;
import dev.apron.store.cluster.local.CassandraNode;
import dev.apron.testkit.partner.Receiver;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The short faults. They share one cluster, and those that leave it weaker come last. */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FaultsTest {
    private static Trio trio;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        trio = new Trio(folder);
    }

    @AfterAll
    static void stop() {
        if (trio != null) {
            trio.close();
        }
    }

    @Test
    @Order(1)
    void aHubThatWakesAfterItsLeaseStandsBy() throws Exception {
        trio.survive("frozen hub", 1, load -> {
            HubProcess frozen = trio.hubs.active();
            Hubs.signal("STOP", frozen.pid());
            try {
                HubProcess successor = trio.hubs.otherThan(frozen);
                Hubs.awaitRole(successor, "active");
                // The load's senders may all be waiting for the frozen hub, so these come from another.
                for (int i = 0; i < 20; i++) {
                    String text = waybill(800 + i, "N1");
                    await().atMost(PATIENCE)
                            .pollDelay(Duration.ZERO)
                            .until(() -> successor
                                            .post(
                                                    "ACME",
                                                    "",
                                                    text.getBytes(UTF_8),
                                                    "Idempotency-Key",
                                                    text.substring(8, 20))
                                            .status()
                                    == 202);
                }
            } finally {
                Hubs.signal("CONT", frozen.pid());
            }
            Hubs.awaitRole(frozen, "standby");
        });
    }

    @Test
    @Order(2)
    void theStandbyTakesOverFromAKilledHub() throws Exception {
        trio.survive("killed hub", 1, load -> {
            HubProcess killed = trio.hubs.active();
            killed.kill();
            Hubs.awaitRole(trio.hubs.otherThan(killed), "active");
            killed.start();
        });
    }

    @Test
    @Order(3)
    void aWriteThatTimesOutOnSomeReplicasIsStoredOnce() throws Exception {
        trio.survive("write timed out", 1, load -> {
            HubProcess active = trio.hubs.active();
            List<CassandraNode> slow = trio.ring.nodes().subList(0, 2);
            for (CassandraNode node : slow) {
                Hubs.signal("STOP", node.process().pid());
            }
            try {
                await().atMost(PATIENCE)
                        .until(() -> active.log().contains("the journal cannot be written: Cassandra fails"));
            } finally {
                for (CassandraNode node : slow) {
                    Hubs.signal("CONT", node.process().pid());
                }
            }
        });
    }

    @Test
    @Order(4)
    void trafficGoesOnWithoutOneNode() throws Exception {
        trio.survive(
                "killed node", 1, load -> trio.ring.nodes().get(0).process().kill());
        assertThat(trio.hubs.active().apron("doctor").out())
                .containsPattern("nodes +see to +no answer from \\S+:\\d+\\s+Start or replace");
    }

    @Test
    @Order(5)
    void withoutAQuorumNothingIsAcknowledgedAndTheArchiveCanBeRead() throws Exception {
        trio.survive("two nodes lost", 1, load -> {
            HubProcess active = trio.hubs.active();
            List<Receiver.Post> delivered = trio.hubs.receiver.accepted();
            Receiver.Post old = delivered.get(0);
            List<CassandraNode> lost = trio.ring.nodes().subList(0, 2);
            lost.forEach(node -> node.process().kill());
            for (HubProcess hub : trio.hubs.all()) {
                await().atMost(PATIENCE).until(() -> hub.get("/health/ready").status() == 503);
                HubProcess.Answer refused = hub.post("ACME", waybill(999, "N1"));
                assertThat(refused.status()).isEqualTo(503);
                assertThat(refused.headers().firstValue("Retry-After")).isPresent();
            }
            int acknowledged = load.acknowledged();
            for (HubProcess hub : trio.hubs.all()) {
                await().atMost(PATIENCE)
                        .until(() -> hub.message(old.messageId())
                                .path("possiblyBehind")
                                .asBoolean());
                HubProcess.Answer raw = hub.get("/api/v1/messages/" + old.messageId() + "/raw");
                assertThat(raw.text()).isEqualTo(old.text());
                assertThat(hub.get("/console/").text()).contains("<title>Apron");
                assertThat(raw.headers().firstValue("Apron-Possibly-Behind")).hasValue("true");
            }
            assertThat(active.status().has("trouble")).isTrue();
            assertThat(load.acknowledged()).isEqualTo(acknowledged);
            trio.ring.start(lost.subList(0, 1));
        });
    }
}
