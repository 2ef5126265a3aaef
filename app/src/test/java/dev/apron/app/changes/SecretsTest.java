package dev.apron.app.changes;

import static dev.apron.app.HubProcess.PATIENCE;
import static dev.apron.app.changes.Operator.refused;
import static dev.apron.app.changes.Operator.succeeded;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.apron.app.HubProcess;
import dev.apron.app.HubProcess.Ran;
import dev.apron.config.secrets.MasterKey;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SecretsTest {
    /** Every secret of this test starts so. */
    private static final String PLANTED = "pl4nted";

    private static final int WAITING = 200;

    private final StringBuilder shown = new StringBuilder();
    private final AtomicInteger refusals = new AtomicInteger();
    private final Supplier<byte[]> waybills = Operator.waybills(1);

    @TempDir
    Path folder;

    /** Takes one token, and repeats any other in its refusal. */
    private HttpServer partner(String token) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                String given = exchange.getRequestHeaders().getFirst("Authorization");
                if (given.equals("Bearer " + token)) {
                    exchange.sendResponseHeaders(204, -1);
                } else {
                    refusals.incrementAndGet();
                    exchange.sendResponseHeaders(401, 0);
                    exchange.getResponseBody().write(("Unknown: " + given).getBytes(UTF_8));
                }
            }
        });
        server.start();
        return server;
    }

    @Test
    void secretsRotateWithDeliveriesWaitingAndShowNowhere() throws Exception {
        HttpServer partner = partner(PLANTED + "-out-new");
        String endpoint = "connections: 1, token: secret:out, url: http://127.0.0.1:"
                + partner.getAddress().getPort();
        try (HubProcess hub = new HubProcess(folder, Operator.configuration("secret:in", endpoint))) {
            hub.environment.put("SPARE", PLANTED + "-env");
            Operator operator = new Operator(hub.start(), folder);
            assertThat(show(hub.apron("status")).out()).contains("run `apron secret set in`");
            setByCommand(hub, "in", PLANTED + "-in-old\r\n");
            set(hub, "out", "-out-old");
            succeeded(show(operator.apply("partners: {spare: {inbound: {api: {type: http, token: env:SPARE}}}}")));

            String id = post(hub, "-in-old").id();
            await().atMost(PATIENCE)
                    .until(() ->
                            hub.status().at("/endpoints/0/state").asString().equals("paused"));
            assertThat(show(hub.apron("status")).out())
                    .contains("HTTP 401 with secret:out version 1: Unknown: Bearer ...");
            set(hub, "in?overlap=1h", "-in-new");
            for (int i = 1; i < WAITING; i++) {
                assertThat(post(hub, i % 2 == 0 ? "-in-old" : "-in-new").status())
                        .isEqualTo(202);
            }
            assertThat(refusals).as("tries with the wrong token").hasValue(1);

            set(hub, "out", "-out-new");
            hub.awaitCount("/deliveries/delivered", WAITING);
            assertThat(hub.message(id).at("/deliveries/0/proof").asString())
                    .isEqualTo("HTTP 204 with secret:out version 2");

            hub.kill();
            hub.environment.put(
                    "APRON_FORMER_SECRET_KEY", Files.readString(hub.data().resolve("secret.key")));
            hub.environment.put("APRON_SECRET_KEY", MasterKey.generate());
            hub.start();
            assertThat(post(hub, "-in-old").status()).isEqualTo(202);
            set(hub, "in", "-in-new");
            assertThat(post(hub, "-in-old").status()).isEqualTo(401);
            assertThat(post(hub, "-in-new").status()).isEqualTo(202);

            makeMistakes(operator);
            askEverything(hub, id);
            assertThat(shown.toString()).contains("secret:in").doesNotContain(PLANTED);
            hub.stop();
            assertNoFileHoldsASecret(hub);
        } finally {
            partner.stop(0);
        }
    }

    private void makeMistakes(Operator operator) throws IOException {
        HubProcess hub = operator.hub();
        for (String channel : List.of(
                "inbound: {x: {type: http, token: %s}}",
                "inbound: {x: {type: http, tokn: %s}}",
                "inbound: {x: {type: http, token: '%s}}",
                "outbound: {x: {type: http, url: 'https://me:%s@example.com'}}")) {
            refused(show(operator.apply("partners: {p: {" + channel.formatted(PLANTED) + "}}")));
        }
        refused(show(
                hub.apron("config", "import", operator.file("id,inbound.x.type,inbound.x.token\np,http," + PLANTED))));
        assertThat(show(hub.apron("secret", "set", "in", PLANTED)).err()).contains("standard input");
        assertThat(refused(show(hub.apron("secret", "remove", "in"))))
                .contains("is used by partners.acme.inbound.api.token");

        set(hub, "later", "-later");
        succeeded(operator.apply(
                "partners: {late: {inbound: {api: {type: http, token: 'secret:later'}}}}",
                "--at",
                "2999-01-01T00:00Z"));
        assertThat(refused(show(hub.apron("secret", "remove", "later"))))
                .contains("partners.late.inbound.api.token in the future change f1");
        operator.succeed("config", "cancel", "f1");
        operator.succeed("secret", "remove", "later");
    }

    private void askEverything(HubProcess hub, String id) throws IOException {
        for (String command :
                List.of("config export", "config history", "config diff 0 2", "secret list", "status", "show " + id)) {
            assertThat(show(hub.apron(command.split(" "))).out()).as(command).isNotBlank();
        }
        for (String path : hub.get("/api/v1/openapi.json").json().path("paths").propertyNames()) {
            if (path.endsWith("/live/feed")) {
                continue; // It never ends.
            }
            shown.append(hub.get(path.replace("{id}", id).replaceAll("\\{\\w+}", "in"))
                    .text());
        }
    }

    private static void assertNoFileHoldsASecret(HubProcess hub) throws IOException {
        assertThat(hub.log()).doesNotContain(PLANTED);
        try (Stream<Path> files = Files.walk(hub.data())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1).contains(PLANTED))
                        .as("a secret in %s", file)
                        .isFalse();
            }
        }
        assertThat(Files.getPosixFilePermissions(hub.data().resolve("secret.key")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    private void setByCommand(HubProcess hub, String name, String input) throws Exception {
        List<String> arguments =
                List.of("secret", "set", name, "--data", hub.data().toString());
        Process command = new ProcessBuilder(HubProcess.commandLine(List.of(), arguments))
                .redirectErrorStream(true)
                .start();
        try (OutputStream in = command.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        shown.append(new String(command.getInputStream().readAllBytes(), UTF_8));
        assertThat(command.waitFor()).as(shown.toString()).isZero();
    }

    private void set(HubProcess hub, String nameAndQuery, String ending) throws IOException {
        var answer = hub.call(
                "PUT", "/api/v1/secrets/" + nameAndQuery, hub.adminToken(), (PLANTED + ending).getBytes(UTF_8));
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        shown.append(answer.text());
    }

    private HubProcess.Answer post(HubProcess hub, String ending) throws IOException {
        HubProcess.Answer answer = hub.call("POST", "/api/v1/messages", PLANTED + ending, waybills.get());
        shown.append(answer.text());
        return answer;
    }

    private Ran show(Ran ran) {
        shown.append(ran.out()).append(ran.err());
        return ran;
    }
}
