package dev.apron.app.access;

import static dev.apron.app.access.Visitor.PASSWORD;
import static dev.apron.app.access.Visitor.done;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.apron.app.HubProcess;
import dev.apron.app.HubProcess.Answer;
import dev.apron.app.HubProcess.Ran;
import dev.apron.app.view.Json;
import dev.apron.testkit.hub.Rig;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Users, tokens and the audit log of a running hub. */
class SignInTest {
    private static final String SESSION = "/api/v1/session";
    private static final String CONFIGURATION = """
            partners:
              acme:
                addresses: [FRAFF10]
                inbound:
                  api: {type: http, token: "env:ACME"}
              air:
                awbPrefixes: ["020"]
                outbound:
                  inbox: {type: mailbox}
            """;

    @TempDir
    static Path folder;

    private static HubProcess hub;

    @BeforeAll
    static void start() throws IOException {
        hub = HubProcess.start(folder.resolve("hub"), CONFIGURATION);
    }

    @AfterAll
    static void stop() {
        hub.close();
    }

    @Test
    void theCommandThatServePrintsLeadsToTheFirstSignIn() throws IOException {
        await().untilAsserted(() -> assertThat(hub.log()).contains("apron user add NAME --role admin"));
        String password = json(hub.apron("user", "add", "First@Example.com", "--role", "admin", "--json"))
                .path("password")
                .asString();
        Visitor browser = new Visitor(hub, null);

        Answer welcome = done(browser.signIn(" first@EXAMPLE.com", password));

        assertThat(welcome.headers().allValues("Set-Cookie"))
                .hasSize(2)
                .allSatisfy(cookie ->
                        assertThat(cookie).containsIgnoringCase("HttpOnly").contains("SameSite=Strict"));
        assertThat(browser.get(SESSION).json().path("name").asString()).isEqualTo("first@example.com");
        assertThat(browser.call("DELETE", "/api/v1/users/first@example.com", null)
                        .status())
                .isEqualTo(409);

        Visitor thief = new Visitor(hub, null);
        thief.cookies.putAll(browser.cookies);
        done(browser.call("DELETE", SESSION, null));
        assertThat(thief.get(SESSION).status()).isEqualTo(401);
    }

    @Test
    void aCookieForAPageUnderTlsIsSecure() throws IOException {
        Answer welcome = done(Visitor.user(hub, "proxied", "operator")
                .send(
                        "POST",
                        SESSION,
                        Map.of("name", "proxied", "password", PASSWORD),
                        "Apron-Console",
                        "1",
                        "Sec-Fetch-Site",
                        "same-origin",
                        "Origin",
                        "https://hub.example.com"));

        assertThat(welcome.headers().allValues("Set-Cookie"))
                .hasSize(2)
                .allMatch(cookie -> cookie.contains("; Secure"));
    }

    @Test
    void aStrangerIsStoppedAfterFiveGuessesAndLocksNoKnownBrowserOut() throws IOException {
        Visitor owner = Visitor.user(hub, "guessed", "admin");
        Visitor stranger = new Visitor(hub, null);
        String unknown = stranger.signIn("a password by mistake", "wrong").text();
        for (int i = 0; i < 5; i++) {
            assertThat(stranger.signIn("guessed", "wrong " + i).text())
                    .isEqualTo(unknown)
                    .contains("401");
        }

        Answer stopped = stranger.send(
                "POST",
                SESSION,
                Map.of("name", "guessed", "password", PASSWORD),
                "Apron-Console",
                "1",
                "Apron-Via",
                UUID.randomUUID().toString(),
                "Apron-For",
                "192.0.2.1");

        assertThat(stopped.status()).isEqualTo(429);
        assertThat(stopped.headers().firstValueAsLong("Retry-After").orElseThrow())
                .isBetween(2L, 301L);
        done(owner.signIn("guessed", PASSWORD));
        assertThat(audit("--by", "guessed", "--event", "sign-in-failed")).hasSize(5);
        assertThat(hub.apron("audit").out()).doesNotContain("by mistake");
        done(stranger.signIn(
                "guessed",
                json(hub.apron("user", "password", "guessed", "--json"))
                        .path("password")
                        .asString()));
    }

    @Test
    void sessionsFollowChangesOfRolesAndEndWithThePasswordOrTheUser() throws IOException {
        Visitor here = Visitor.user(hub, "changing", "billing");
        Visitor elsewhere = new Visitor(hub, null);
        done(elsewhere.signIn("changing", PASSWORD));

        assertThat(hub.apron("user", "roles", "changing", "--role", "operator,configurer")
                        .exit())
                .isZero();
        assertThat(here.get("/api/v1/billing").status()).isEqualTo(403);
        done(here.get("/api/v1/secrets"));

        String path = SESSION + "/password";
        assertThat(here.call("PUT", path, Map.of("current", "wrong", "password", "grüne Wiese am Bach"))
                        .text())
                .contains("current password is wrong");
        done(here.call("PUT", path, Map.of("current", PASSWORD, "password", "grüne Wiese am Bach")));
        done(here.get(SESSION));
        assertThat(elsewhere.get(SESSION).status()).isEqualTo(401);
        assertThat(elsewhere.signIn("changing", PASSWORD).status()).isEqualTo(401);
        done(elsewhere.signIn("changing", "gru\u0308ne Wiese am Bach"));

        assertThat(hub.apron("user", "remove", "changing").exit()).isZero();
        assertThat(hub.apron("user", "add", "changing", "--role", "admin").exit())
                .isZero();
        assertThat(here.get(SESSION).status()).isEqualTo(401);
    }

    @Test
    void whatCannotBeAUserIsRefusedWithTheRemedy() throws IOException {
        assertThat(hub.apron("user", "add", "admin", "--role", "admin").err()).contains("uses the name admin itself");
        assertThat(hub.apron("user", "add", "a (admin)", "--role", "admin").err())
                .contains("A name has");
        assertThat(hub.apron("user", "add", "x").err()).contains("role is missing");
        assertThat(hub.apron("user", "add", "x", "--role", "operater").err()).contains("did you mean \"operator\"?");
        assertThat(hub.apron("user", "add", "x", "--role", "partner").err()).contains("name it");
        assertThat(hub.apron("user", "add", "x", "--partner", "acne").err()).contains("did you mean \"acme\"?");
        assertThat(hub.apron("user", "add", "x", "--partner", "acme", "--role", "admin")
                        .err())
                .contains("leave out either");
        assertThat(hub.apron("token", "create", "x", "--role", "admin", "--expires", "soon")
                        .err())
                .contains("expiry is wrong");
        for (String password : List.of("short", "aaaaaaaaaaaaaaaa")) {
            Answer refused = Visitor.admin(hub)
                    .call("POST", "/api/v1/users", Map.of("name", "x", "partner", "acme", "password", password));
            assertThat(refused.text()).contains("400", "four random words").doesNotContain(password);
        }
        for (String body : List.of("", "null", "[]", "{\"name\":{}}")) {
            assertThat(new Visitor(hub, null).call("POST", SESSION, body).status())
                    .isEqualTo(400);
        }
    }

    @Test
    void recordsNameTheRealPersonWhateverItClaims() throws IOException {
        Visitor user = Visitor.user(hub, "real", "admin");
        Visitor script = Visitor.token(hub, "real", "operator");

        done(user.call("POST", "/api/v1/config/changes?author=other", "partners: {added: {}}"));
        done(user.call("POST", "/api/v1/endpoints/hold?endpoint=air&author=other", null));
        done(script.call("POST", "/api/v1/endpoints/release?endpoint=air&author=other", null));

        assertThat(hub.get("/api/v1/config/revisions").text())
                .contains("\"real\"")
                .doesNotContain("other");
        assertThat(hub.get("/api/v1/actions").json().path("actions").findValuesAsString("by"))
                .containsSubsequence("token:real", "real");
    }

    @Test
    void theAuditLogHasWhoSawAPayloadAndPagesWithoutGaps() throws IOException {
        Visitor viewer = Visitor.user(hub, "viewer", "operator");
        String id = hub.post("ACME", Rig.waybill(1, "SEEN")).id();
        List<String> views = List.of(
                "/api/v1/messages/" + id, "/api/v1/messages/" + id + "/raw", "/api/v1/search?q=SEEN", "/api/v1/export");
        for (String path : views) {
            done(viewer.get(path));
            done(viewer.get(path));
        }
        done(viewer.get("/api/v1/status"));
        viewer.get("/api/v1/backup");

        assertThat(audit("--by", "viewer").stream()
                        .map(entry -> entry.path("event").asString()))
                .containsExactly("refused", "view", "view", "view", "view", "sign-in");
        assertThat(audit("--by", "viewer", "--text", id)).hasSize(3);
        assertThat(audit("--text", "viewer", "--event", "change")
                        .get(0)
                        .at("/notes/roles")
                        .asString())
                .isEqualTo("operator");
        assertThat(audit("--until", "1d")).isEmpty();

        for (int i = 0; i < 300; i++) {
            done(viewer.get("/api/v1/messages/" + id + "?n=" + i));
        }
        List<String> paged = new ArrayList<>();
        for (String before = ""; before != null; ) {
            JsonNode page = hub.get("/api/v1/audit?limit=70" + before).json();
            page.path("entries").forEach(entry -> paged.add(entry.path("id").asString()));
            before = page.has("next") ? "&before=" + page.path("next") : null;
        }
        assertThat(paged)
                .hasSizeGreaterThan(300)
                .doesNotHaveDuplicates()
                .isEqualTo(audit("--limit", "5000").stream()
                        .map(entry -> entry.path("id").asString())
                        .toList());
    }

    @Test
    @Tag("slow")
    void usersTokensAndTheLogSurviveAKillAndABackupThatHoldsNoSecret() throws IOException {
        Visitor user = Visitor.user(hub, "lasting", "partner:acme");
        String token = hub.apron("token", "create", "lasting", "--role", "billing")
                .out()
                .strip();
        String revoked =
                hub.apron("token", "create", "revoked", "--role", "admin").out().strip();
        assertThat(hub.apron("token", "revoke", "revoked").exit()).isZero();
        byte[] backup = new GZIPInputStream(
                        new ByteArrayInputStream(hub.get("/api/v1/backup").body()))
                .readAllBytes();
        assertThat(new String(backup, ISO_8859_1))
                .contains("access/users/lasting")
                .doesNotContain(PASSWORD, token, user.cookies.get("apron-session"));
        assertThat(hub.apron("backup", folder.resolve("backup").toString()).exit())
                .isZero();
        done(user.get("/api/v1/search?q=last"));

        hub.kill();
        hub.start();

        done(user.get(SESSION));
        assertThat(audit("--by", "lasting", "--event", "view")).hasSize(1);
        try (HubProcess restored = new HubProcess(folder.resolve("restored"), CONFIGURATION)) {
            Ran ran = restored.apron("restore", folder.resolve("backup").toString());
            assertThat(ran.exit()).as(ran.err()).isZero();
            restored.start();
            done(new Visitor(restored, null).signIn("lasting", PASSWORD));
            done(new Visitor(restored, token).get("/api/v1/billing"));
            assertThat(new Visitor(restored, revoked).get(SESSION).status()).isEqualTo(401);
            assertThat(restored.apron("audit").out()).contains("DELETE /api/v1/tokens/revoked");
        }
    }

    private static List<JsonNode> audit(String... options) {
        Ran ran = hub.apron(
                Stream.concat(Stream.of("audit", "--json"), Stream.of(options)).toArray(String[]::new));
        assertThat(ran.exit()).as(ran.err()).isLessThan(2);
        return ran.out().lines().map(Json.MAPPER::readTree).toList();
    }

    private static JsonNode json(Ran ran) {
        assertThat(ran.exit()).as(ran.err()).isZero();
        return Json.MAPPER.readTree(ran.out());
    }
}
