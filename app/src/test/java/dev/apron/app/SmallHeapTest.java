package dev.apron.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.apron.core.channel.Submission;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What could fill a hub's memory or its threads, done to one that has little. It ends if it runs out. */
@Tag("slow")
class SmallHeapTest {
    @TempDir
    static Path folder;

    private static HubProcess hub;
    private static String largest;
    private final List<Wire> wires = new ArrayList<>();

    @BeforeAll
    static void start() throws IOException {
        hub = new HubProcess(folder, """
                partners:
                  acme: {addresses: [FRAFF10], inbound: {api: {type: http, token: "env:ACME"}}}
                  air: {addresses: [FRAFMXA], outbound: {inbox: {type: mailbox}}}
                """);
        hub.javaOptions.add("-Xmx256m");
        hub.javaOptions.add("-Dapron.sql.memory=128MB");
        largest = hub.start()
                .post("ACME", "?to=FRAFMXA", "X".repeat(Submission.LIMIT).getBytes(UTF_8))
                .id();
    }

    @AfterEach
    void othersAreStillServed() throws IOException {
        assertThat(hub.post("ACME", "?to=FRAFMXA", "STILL THERE".getBytes(UTF_8))
                        .status())
                .isEqualTo(202);
        assertThat(hub.get("/api/v1/status").status()).isEqualTo(200);
        for (Wire wire : wires) {
            wire.close();
        }
        await().until(() -> hub.get("/api/v1/messages/" + largest + "/raw").status() == 200);
    }

    @AfterAll
    static void stop() throws IOException {
        hub.close();
        assertThat(hub.log()).doesNotContain("ERROR", "Exception");
    }

    @Test
    void aFullBatchOfBadlyDamagedMessagesIsTaken() throws IOException {
        String damaged = "ZCZC\r\nQK FRAFMXA\r\n.FRAFF10 021200\r\nFWB/16\r\n" + "RTD/\r\n".repeat(125) + "NNNN\r\n";

        HubProcess.Answer answer = hub.post("ACME", damaged.repeat(10_000));

        assertThat(answer.body().length).isLessThan(1 << 20);
        JsonNode messages = answer.json().path("messages");
        assertThat(messages.size()).isEqualTo(10_000);
        assertThat(messages.get(0).path("findings")).isNotEmpty();
        assertThat(messages.get(9999).path("findingsOmitted").asBoolean()).isTrue();
        assertThat(findingCodes(messages.get(99))).element(100).isEqualTo("TOO_MANY_FINDINGS");
        assertThat(findingCodes(messages.get(100))).containsOnlyOnce("LINE_UNEXPECTED");
        assertThat(findingCodes(messages.get(9999))).containsOnlyOnce("LINE_UNEXPECTED");
    }

    @Test
    void largeAnswersThatNobodyReadsDoNotPileUp() throws IOException {
        List<Integer> statuses = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            statuses.add(ask("/api/v1/messages/" + largest + "/raw").status());
        }
        assertThat(statuses).startsWith(200).endsWith(503);
    }

    @Test
    void exportsThatNobodyReadsDoNotPileUp() throws IOException {
        assertThat(ask("/api/v1/export").status()).isEqualTo(200);

        assertThat(hub.get("/api/v1/export").status()).isEqualTo(503);
    }

    @Test
    void aCallerThatAsksOnAndNeverReadsIsCutOff() throws IOException {
        connect().sayUntilCutOff("POST /api/v1/messages HTTP/1.1\nHost: hub\nContent-Length: 0\n\n".repeat(2000));
    }

    @Test
    void uploadsThatStallHoldOnlySoMuch() throws IOException {
        String head = "POST /api/v1/messages HTTP/1.1\nHost: hub\nAuthorization: Bearer ACME-value\nContent-Length: "
                + Submission.LIMIT + "\n";
        for (int i = 0; i < 4; i++) {
            connect().say(head + "\n" + "X".repeat(Submission.LIMIT - 1));
        }
        await().until(() -> connect().say(head + "Expect: 100-continue\n\n").status() == 503);
    }

    @Test
    void strangersCannotTakeTheMemoryForUploads() throws IOException {
        String head = "POST /api/v1/session HTTP/1.1\nHost: hub\nApron-Console: 1\n";
        assertThat(connect()
                        .say(head + "Content-Length: 16385\nExpect: 100-continue\n\n")
                        .status())
                .isEqualTo(413);
        assertThat(connect()
                        .say(head + "Transfer-Encoding: chunked\n\n4001\n" + "X".repeat(0x4001) + "\n")
                        .status())
                .isEqualTo(413);
    }

    @Test
    void anOverlongAddressOrHeaderIsRefused() throws IOException {
        assertThat(ask("/" + "x".repeat(16 << 10)).status()).isEqualTo(400);
        assertThat(connect()
                        .say("GET / HTTP/1.1\nCookie: " + "x".repeat(8192) + "\n\n")
                        .status())
                .isEqualTo(400);
    }

    @Test
    void aQueryThatMakesHugeValuesFailsAndTheNextOneRuns() throws IOException {
        for (String huge : List.of(
                "SELECT md5(rpad('', 2000000000, rpad('', 1000, 'x')))",
                "SELECT md5(replace(x, 'x', x)) FROM (SELECT repeat('x', 45000 + CAST(range AS INT)) AS x FROM range(1))")) {
            assertThat(sql(huge).text()).as(huge).contains("more memory than a query may have");
        }
        assertThat(sql("SELECT max(size) FROM messages").text()).contains("[[" + Submission.LIMIT + "]]");
        assertThat(sql("SELECT rpad('', 15000, 'x') FROM range(2500)").body().length)
                .isGreaterThan(15_000 * 2500);
        assertThat(hub.get("/api/v1/reports/partners").text()).contains("acme");
    }

    @Test
    void anOverlongKeyIsRefused() throws IOException {
        byte[] text = "KEYED".getBytes(UTF_8);
        assertThat(hub.post("ACME", "?to=FRAFMXA", text, "Idempotency-Key", "k".repeat(255))
                        .status())
                .isEqualTo(202);
        assertThat(hub.post("ACME", "?to=FRAFMXA", text, "Idempotency-Key", "k".repeat(256))
                        .text())
                .contains("1 to 255 characters");
    }

    @Test
    void aSearchThatIsTooLongOrTooDeepIsRefused() {
        assertThat(hub.apron("search", "x".repeat(4001)).err()).contains("4000 characters");
        assertThat(hub.apron("search", "(".repeat(101) + "x" + ")".repeat(101)).err())
                .contains("100 brackets");
        assertThat(hub.apron("search", "x ".repeat(501)).err()).contains("500 terms");
        assertThat(hub.apron("search", "/".repeat(4001)).err()).contains("4000 characters");
    }

    private static List<String> findingCodes(JsonNode message) throws IOException {
        return hub.message(message.path("id").asString()).path("findings").findValuesAsString("code");
    }

    private static HubProcess.Answer sql(String query) throws IOException {
        return hub.call("POST", "/api/v1/sql", hub.adminToken(), query.getBytes(UTF_8));
    }

    private Wire ask(String path) throws IOException {
        return connect()
                .say("GET " + path + " HTTP/1.1\nHost: hub\nAuthorization: Bearer " + hub.adminToken() + "\n\n");
    }

    private Wire connect() throws IOException {
        Wire wire = new Wire(URI.create(hub.url()).getPort());
        wires.add(wire);
        return wire;
    }
}
