package dev.apron.app.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.apron.app.HubProcess;
import dev.apron.store.cluster.local.CassandraNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Run by {@code ./check faults}. */
@Tag("slow")
class RestartsSoak {
    @Test
    @Timeout(900)
    void everythingIsRestartedInTurnThenRepairedAndRestoredFromSnapshots(@TempDir Path folder) throws Exception {
        try (Trio trio = new Trio(folder)) {
            trio.survive("restarts in turn", 1, load -> {
                for (CassandraNode node : trio.ring.nodes()) {
                    node.nodetool("drain");
                    node.process().close();
                    Hubs.awaitTraffic(load);
                    trio.ring.start(List.of(node));
                    Hubs.awaitTraffic(load);
                }
                for (HubProcess hub : trio.hubs.all()) {
                    assertThat(hub.stop()).isZero();
                    Hubs.awaitTraffic(load);
                    hub.start();
                }
            });
            trio.survive("hub started without a quorum", 1, load -> {
                HubProcess standby = trio.hubs.otherThan(trio.hubs.active());
                standby.stop();
                List<CassandraNode> lost = trio.ring.nodes().subList(0, 2);
                lost.forEach(node -> node.process().kill());
                FutureTask<HubProcess> starting = new FutureTask<>(standby::start);
                new Thread(starting).start();
                await().atMost(HubProcess.PATIENCE).until(() -> standby.log().contains("cannot start yet"));
                trio.ring.start(lost);
                starting.get();
            });
            trio.survive("repair", 1, load -> {
                for (CassandraNode node : trio.ring.nodes()) {
                    node.nodetool("repair", "--full", "-pr", "apron");
                }
            });
            HubProcess.Ran doctor = trio.hubs.active().apron("doctor");
            assertThat(doctor.out())
                    .containsPattern("last-repair +ok +0 hours ago")
                    .containsPattern("replication +ok");
            Instant called = Instant.now();
            Path calls = Files.writeString(
                    folder.resolve("calls.csv"),
                    "party,time,counterpart,channel,quantity\nacme," + called + ",555-0100,voice,7\n");
            assertThat(trio.hubs
                            .active()
                            .apron("ledger", "import", calls.toString(), "--source", "phone")
                            .exit())
                    .isZero();
            restoreFromSnapshots(trio, folder.resolve("snapshots"));
            trio.survive("restored", 0, load -> {});
            assertThat(trio.hubs
                            .active()
                            .apron(
                                    "ledger",
                                    "list",
                                    "--party",
                                    "acme",
                                    "--source",
                                    "phone",
                                    "--month",
                                    called.toString().substring(0, 7))
                            .out())
                    .contains("555-0100");
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.toList();
        }
    }

    /** As the manual has it: only the keyspace that cannot be derived is kept, and loaded into new, empty tables. */
    private static void restoreFromSnapshots(Trio trio, Path kept) throws IOException {
        trio.hubs.all().forEach(HubProcess::stop);
        for (CassandraNode node : trio.ring.nodes()) {
            node.nodetool("snapshot", "-t", "weekly", "apron");
        }
        for (HubProcess hub : trio.hubs.all()) {
            hub.arguments.addAll(List.of("--keyspace", "restored"));
        }

        assertThat(HubProcess.run(
                                "cluster", "create", "--cassandra", trio.ring.contacts("dc1"), "--keyspace", "restored")
                        .out())
                .contains("dc1=3");
        for (CassandraNode node : trio.ring.nodes()) {
            for (Path files : list(node.data().resolve("data/apron"))) {
                String table = files.getFileName().toString().split("-", 2)[0];
                List<Path> snapshot = list(files.resolve("snapshots/weekly"));
                if (Set.of("hubs", "versions").contains(table)
                        || snapshot.stream().noneMatch(file -> file.toString().endsWith("Data.db"))) {
                    continue;
                }
                Path copy = Files.createDirectories(kept.resolve(node.address().replace(':', '-'))
                        .resolve("restored")
                        .resolve(table));
                for (Path file : snapshot) {
                    Files.copy(file, copy.resolve(file.getFileName()));
                }
                node.nodetool("import", "restored", table, copy.toString());
            }
        }
        for (HubProcess hub : trio.hubs.all()) {
            hub.start();
        }
    }
}
