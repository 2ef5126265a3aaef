package dev.apron.app.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.store.cluster.local.CassandraNode;
import dev.apron.testkit.partner.Receiver;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Run by {@code ./check faults}. */
@Tag("slow")
class NodesSoak {
    @Test
    @Timeout(1200)
    void aNodeIsAddedUnderLoad(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws Exception {
        try (Trio trio = new Trio(folder)) {
            List<CassandraNode> first = trio.ring.nodes();
            trio.survive("node added", 1, load -> {
                trio.ring.add("dc1");
                for (CassandraNode node : first) {
                    node.nodetool("cleanup", "apron", "-j", "1");
                }
            });

            assertThat(trio.hubs.active().apron("doctor").out()).containsPattern("nodes +ok");

            // From here on a quorum needs the new node, and what it was sent.
            trio.survive("old node lost", 1, load -> first.get(1).process().kill());
            for (Receiver.Post post : trio.hubs.receiver.accepted().subList(0, 50)) {
                assertThat(trio.hubs
                                .all()
                                .get(0)
                                .get("/api/v1/messages/" + post.messageId() + "/raw")
                                .text())
                        .isEqualTo(post.text());
            }
        }
    }
}
