package dev.apron.app;

import static dev.apron.app.SearchTest.ids;
import static dev.apron.app.SearchTest.lines;
import static dev.apron.testkit.hub.Rig.waybill;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.apron.testkit.partner.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Retention, erasure, backup and restore, as people use them. */
@Tag("slow")
class RetentionTest {
    @TempDir
    Path folder;

    @Test
    void expiredAndErasedContentIsFoundNowhereButWhatIsWaitingOrHeldIs() throws Exception {
        try (Receiver receiver = new Receiver();
                HubProcess hub = HubProcess.start(
                        folder,
                        Community.postingTo(receiver).replace("relay: true", "relay: true\n    retention: 2s"))) {
            assertThat(hub.apron("endpoint", "hold", "sea").exit()).isZero();
            assertThat(hub.apron("retention", "hold", "claim", "--awb", "02010000034", "-m", "Court")
                            .exit())
                    .isZero();
            String expired = hub.post("NETWORK", waybill(1, "QZXWVJKEXPIRED")).id();
            String erased = hub.post("ACME", waybill(2, "JVQKZWXERASED")).id();
            String evidence = hub.post("NETWORK", waybill(3, "EVIDENCE")).id();
            String waiting = hub.post(
                            "ACME", "?to=HAMFMXB", waybill(4, "WAITING").getBytes(UTF_8))
                    .id();
            hub.awaitCount("/deliveries/delivered", 3);
            assertThat(found(hub, "JVQKZWXERASED")).containsExactly(erased);
            assertThat(hub.apron("sql", "SELECT id FROM messages WHERE matches(id, 'JVQKZWXERASED')")
                            .out())
                    .contains(erased);
            assertThat(filesWith(hub, "JVQKZWXERASED")).isNotEmpty();

            assertThat(hub.apron("retention", "erase", "acme").err()).contains("--yes");
            assertThat(hub.apron("retention", "erase", "acne", "--yes").exit()).isEqualTo(1);
            assertThat(hub.apron("retention", "erase", "acme", "--yes").out())
                    .contains("Messages erased: 1", "1 waiting or held");
            assertThat(filesWith(hub, "JVQKZWXERASED")).isEmpty();
            assertThat(hub.apron("audit", "--text", erased, "--json").out()).contains("/api/v1/search");
            assertThat(hub.apron("audit", "--json").out()).contains("matches").doesNotContain("JVQKZWXERASED");
            await().atMost(HubProcess.PATIENCE)
                    .ignoreExceptions()
                    .until(() -> filesWith(hub, "QZXWVJKEXPIRED").isEmpty());

            for (int round = 0; round < 2; round++) {
                assertThat(found(hub, "type:FWB")).containsExactly(waiting, evidence);
                assertThat(found(hub, "OSI")).containsExactly(waiting, evidence);
                assertThat(hub.apron("rebuild").exit()).isZero();
            }
            assertThat(hub.apron("trace", "020-10000023").exit()).isEqualTo(1);
            assertThat(hub.get("/api/v1/messages/" + expired + "/raw").status()).isEqualTo(410);
            assertThat(hub.message(erased).path("contentRemoved").asBoolean()).isTrue();
            assertThat(hub.message(erased).at("/deliveries/0/state").asString()).isEqualTo("delivered");
            String today = hub.message(erased).path("receivedAt").asString().substring(0, 10);
            assertThat(hub.apron("ledger", "list", "--party", "acme", "--day", today, "--json")
                            .out())
                    .contains(erased);
            assertThat(hub.apron("retention", "list").out()).contains("claim", "Court", "Still being erased: acme");

            assertThat(hub.apron("retention", "lift", "claim").exit()).isZero();
            assertThat(hub.apron("endpoint", "release", "sea").exit()).isZero();
            await().atMost(HubProcess.PATIENCE).until(() -> found(hub, "*:*").isEmpty());
            assertThat(receiver.accepted()).extracting(Receiver.Post::text).contains(waybill(4, "WAITING"));
        }
    }

    @Test
    void aForwarderKnowsOnlyItsOwnShipmentOfASharedStatusAlsoOnceThatHasGone() throws Exception {
        String own = "020-76543213MUCSIN/T2K120\r\n";
        String other = "020-12345675FRAJFK/T2K120\r\n";
        try (Receiver receiver = new Receiver();
                HubProcess hub = HubProcess.start(folder, """
                        partners:
                          acme: {addresses: [FRAFF10], inbound: {api: {type: http, token: "env:ACME"}}, outbound: {api: {type: http, url: "URL"}}}
                          sea: {addresses: [MUCFF20], inbound: {api: {type: http, token: "env:SEA"}}, outbound: {api: {type: http, url: "URL"}}}
                          air: {awbPrefixes: ["020"], inbound: {api: {type: http, token: "env:AIR"}}, outbound: {api: {type: http, url: "URL"}}}
                        """.replace("URL", receiver.url() + "/in"))) {
            hub.post("ACME", "FWB/16\r\n" + other);
            hub.post("SEA", "FWB/16\r\n" + own);
            String status = hub.post(
                            "AIR",
                            "FSU/14\r\n" + other + "RCS/04MAR0930/FRA/T2K120\r\n" + own
                                    + "FOH/04MAR0930/MUC/T2K120\r\n")
                    .id();
            hub.awaitCount("/deliveries/delivered", 4);

            for (boolean gone : new boolean[] {false, true}) {
                HubProcess.Answer shown =
                        hub.call("GET", "/api/v1/messages/" + status, hub.environment.get("SEA"), new byte[0]);
                assertThat(shown.json().has("contentRemoved")).isEqualTo(gone);
                assertThat(shown.text())
                        .contains("020-76543213", "\"MUC\"")
                        .doesNotContain("12345675", "\"FRA\"", "\"JFK\"", "\"RCS\"");
                assertThat(hub.apron("retention", "erase", "air", "--yes").exit())
                        .isZero();
            }
        }
    }

    @Test
    void aBackupUnderLoadRestoresToAHubThatBalancesAndSendsNothingUntilReleased() throws Exception {
        Path backup = folder.resolve("backup");
        Path restored = folder.resolve("restored");
        try (Receiver receiver = new Receiver()) {
            int before;
            String owed;
            try (HubProcess hub = HubProcess.start(folder, Community.postingTo(receiver))) {
                hub.apron("endpoint", "hold", "sea");
                owed = hub.post("ACME", "?to=HAMFMXB", waybill(999, "N1").getBytes(UTF_8))
                        .id();
                try (Load load = new Load(hub, 2)) {
                    SearchTest.awaitMore(load);
                    before = load.acknowledged();
                    assertThat(hub.apron("backup", backup.toString()).exit()).isZero();
                }
                assertThat(hub.apron("backup", backup.toString()).err()).contains("is not empty");
            }
            assertThat(restore(backup, restored).exit()).isZero();
            assertThat(restore(backup, restored).err()).contains("is not empty");
            int sent = receiver.accepted().size();

            Path second = Files.createDirectory(folder.resolve("second"));
            try (HubProcess hub = new HubProcess(second, Community.postingTo(receiver))
                    .keepingDataIn(restored)
                    .start()) {
                JsonNode status = hub.status();
                int routed = status.at("/messages/routed").asInt();
                assertThat(routed).isGreaterThan(before);
                assertThat(status.at("/deliveries/waiting").asInt()
                                + status.at("/deliveries/delivered").asInt())
                        .isEqualTo(routed);
                assertThat(status.path("endpoints"))
                        .hasSize(3)
                        .allMatch(endpoint -> endpoint.path("state").asString().equals("held"));
                await().atMost(HubProcess.PATIENCE)
                        .untilAsserted(
                                () -> assertThat(found(hub, "state:routed")).hasSize(routed));
                assertThat(receiver.accepted()).hasSize(sent);

                assertThat(hub.apron("endpoint", "release", "--restored").exit())
                        .isZero();
                hub.awaitCount("/deliveries/delivered", routed - 1);
                assertThat(hub.apron("endpoint", "list", "sea").out()).contains("held");
                hub.apron("endpoint", "release", "sea");
                hub.awaitCount("/deliveries/delivered", routed);
                assertThat(receiver.accepted())
                        .extracting(Receiver.Post::messageId)
                        .containsOnlyOnce(owed);
            }
        }

        Path file = backup.resolve("backup.gz");
        byte[] whole = Files.readAllBytes(file);
        byte[] flipped = whole.clone();
        flipped[whole.length / 2] ^= 1;
        for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, whole.length - 9), new byte[0])) {
            Files.write(file, damaged);
            assertThat(restore(backup, folder.resolve("third")).err()).contains("cut off, damaged or no backup");
            assertThat(folder.resolve("third")).doesNotExist();
        }
    }

    private static HubProcess.Ran restore(Path backup, Path data) {
        return HubProcess.run("restore", backup.toString(), "--data", data.toString());
    }

    private static List<String> found(HubProcess hub, String expression) {
        return ids(lines(hub.apron("search", expression, "--limit", "1000000", "--json")));
    }

    /** An index stores a word without the beginning that it shares with the one before, so the first letters may lack. */
    private static List<Path> filesWith(HubProcess hub, String word) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(hub.data().resolve("store"))) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(f -> !f.toString().endsWith(".so"))
                    .toList()) {
                try {
                    if (Files.readString(file, ISO_8859_1).contains(word.substring(2))) {
                        found.add(file);
                    }
                } catch (NoSuchFileException merged) {
                    return filesWith(hub, word);
                }
            }
        }
        return found;
    }
}
