package dev.apron.app;

import static dev.apron.testkit.hub.Rig.waybill;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.apron.app.view.Json;
import dev.apron.core.store.Folders;
import dev.apron.testkit.partner.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Trace, search and rebuild, as people use them. */
@Tag("slow")
class SearchTest {
    @TempDir
    Path folder;

    @Test
    void aWaybillIsTracedAndSearchedAndPartnersSeeOnlyTheirOwn() throws Exception {
        try (Receiver receiver = new Receiver();
                HubProcess hub = HubProcess.start(
                        folder,
                        Community.postingTo(receiver)
                                + "routes: [{id: outsourced, when: {recipient: [HAMFMXB]}, redirectTo: [handler]}]")) {
            Path recording = Files.writeString(
                    folder.resolve("old.jsonl"),
                    Json.MAPPER.writeValueAsString(Map.of(
                            "receivedAt",
                            Instant.now().minus(Duration.ofDays(200)),
                            "from",
                            "acme",
                            "payload",
                            waybill(1, "OLD"))));
            String first = hub.post("ACME", waybill(1, "ROSES")).id();
            String redirected = hub.post("ACME", "QK HAMFMXB\r\n.FRAFF10 021015\r\n" + waybill(1, "TULIPS"))
                    .id();
            String damaged =
                    hub.post("ACME", "garbled 020-10000012FRAJFK roses").id();
            assertThat(hub.apron("import", recording.toString()).exit()).isZero();
            hub.awaitCount("/deliveries/waiting", 0);

            List<JsonNode> trace = lines(hub.apron("trace", "020", "1000", "0012", "--json"));
            assertThat(trace).extracting(m -> m.path("shipment").asInt()).containsExactly(1, 2, 2, 2);
            assertThat(ids(trace).subList(1, 4)).containsExactly(first, redirected, damaged);
            assertThat(hub.apron("trace", "02010000012").out())
                    .contains(
                            "shipment 2 of 2", "addressed to HAMFMXB", "to handler/files", "by outsourced, attempt 1");

            String beside = hub.post(
                            "ACME", "?to=FRAFMXA", waybill(4567, "BESIDE").getBytes(UTF_8))
                    .id();
            assertThat(lines(hub.apron("search", "recipient:FRAFMXA AND beside", "--json")))
                    .singleElement()
                    .satisfies(found -> assertThat(found.path("recipients")).hasToString("[\"FRAFMXA\"]"));
            assertThat(hub.apron("trace", hub.message(beside).at("/awbs/0").asString())
                            .out())
                    .contains("addressed to FRAFMXA");
            HubProcess.Ran miss = hub.apron("trace", "020-10000021");
            assertThat(miss.exit()).isEqualTo(1);
            assertThat(miss.err()).contains("did you mean 020-10000012?");
            assertThat(hub.apron("trace", "020-1").exit()).isEqualTo(2);

            assertThat(ids(lines(hub.apron("search", "roses", "--json")))).containsExactly(damaged, first);
            HubProcess.Ran page = hub.apron("search", "roses", "--limit", "1");
            assertThat(page.out()).contains(damaged).doesNotContain(first);
            String mark = page.err().strip().replaceFirst(".* ", "");
            assertThat(ids(lines(hub.apron("search", "roses", "--after", mark, "--json"))))
                    .containsExactly(first);
            assertThat(hub.apron("search", "orchids").exit()).isEqualTo(1);
            assertThat(hub.apron("search", "awbs:1").err().strip()).endsWith("did you mean \"awb\"?");
            assertThat(hub.apron("search", "typ:FWB")).satisfies(wrong -> {
                assertThat(wrong.exit()).isEqualTo(2);
                assertThat(wrong.err()).contains("no field", "type");
            });

            assertThat(as(hub, "AIR", "/api/v1/search?q=*:*")).containsExactly(beside, first);
            assertThat(as(hub, "AIR", "/api/v1/trace/020-10000012")).containsExactly(first);
            assertThat(as(hub, "SEA", "/api/v1/search?q=from:acme+OR+tulips")).isEmpty();
            assertThat(hub.call("GET", "/api/v1/trace/020-10000021", hub.environment.get("SEA"), new byte[0])
                            .json()
                            .path("nearMisses"))
                    .isEmpty();
        }
    }

    @Test
    void killsAndADeletedIndexAndARebuildUnderLoadLeaveNoGapAndNoDouble() throws Exception {
        try (Receiver receiver = new Receiver();
                HubProcess hub = HubProcess.start(folder, Community.postingTo(receiver))) {
            try (Load load = new Load(hub, 2)) {
                awaitMore(load);
                assertThat(hub.apron("rebuild").out()).contains("Rebuilt search", "Rebuilt text");
                hub.stop();
                hub.start();
                awaitMore(load);
                assertThat(hub.apron("search", "OSI").exit()).isZero();
                hub.kill();
                Folders.delete(hub.data().resolve("store/text"));
                hub.start();
                awaitMore(load);
            }
            await().atMost(HubProcess.PATIENCE)
                    .until(() -> hub.status().path("lag").valueStream().allMatch(lag -> lag.asLong() == 0));

            int routed = hub.status().at("/messages/routed").asInt();
            for (String expression : List.of("state:routed", "state:routed OSI")) {
                assertThat(ids(lines(hub.apron("search", expression, "--limit", "1000000", "--json"))))
                        .hasSize(routed)
                        .doesNotHaveDuplicates();
            }
        }
    }

    static void awaitMore(Load load) {
        int before = load.acknowledged();
        await().atMost(HubProcess.PATIENCE).until(() -> load.acknowledged() > before + 200);
    }

    static List<JsonNode> lines(HubProcess.Ran ran) {
        return ran.out().lines().map(Json.MAPPER::readTree).toList();
    }

    static List<String> ids(List<JsonNode> messages) {
        return messages.stream().map(message -> message.path("id").asString()).toList();
    }

    private static List<String> as(HubProcess hub, String variable, String path) throws IOException {
        HubProcess.Answer answer = hub.call("GET", path, hub.environment.get(variable), new byte[0]);
        assertThat(answer.status()).isEqualTo(200);
        return ids(answer.json().path("messages").valueStream().toList());
    }
}
