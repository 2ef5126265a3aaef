package dev.apron.app.changes;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.apron.app.ExamplePlugin;
import dev.apron.app.HubProcess;
import dev.apron.app.console.Walk;
import dev.apron.app.console.Walks;
import dev.apron.core.channel.Ports;
import dev.apron.testkit.hub.Rig;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Walks
class EditorWalkTest {
    @Test
    void aPartnerIsOnboardedUntilItsFirstMessageArrives(Walk walk) throws IOException {
        HubProcess hub = walk.hub();
        String waybill = Rig.waybill(660_001, "ONBOARDED");
        Desk ada = Desk.of(walk, "ada", "/partners");
        Page page = ada.page();

        ada.press("New partner");
        ada.field("Name").fill("Kestrel <b>Cargo</b>");
        ada.field("Id").fill("kestrel");
        ada.field("Addresses").fill("MUCFF66, FRAFF10");
        ada.choose("Receives by", "http");
        ada.confirm("New partner");
        String token = ada.field("Generated token").inputValue();
        ada.confirm("The token of kestrel");

        ada.step("Endpoints");
        assertThat(ada.field("URL")).hasAccessibleDescription("This setting is required; add it.");
        ada.field("URL").fill("http://127.0.0.1:" + Ports.free() + "/kestrel");
        ada.press("Test");
        assertThat(ada.group("http")).containsText("The test failed at the step “connect”.");
        ada.field("URL").fill(walk.receiver().url() + "/kestrel");
        ada.press("Test");
        assertThat(ada.group("http")).containsText("The connection works.");

        ada.step("Partner");
        assertThat(ada.field("Addresses")).hasAccessibleDescription(Pattern.compile("FRAFF10 already belongs to acme"));
        ada.press("Remove FRAFF10");
        ada.field("Tariff").fill("standard");
        page.reload();
        assertThat(page.locator("h1")).containsText("Kestrel <b>Cargo</b>");
        assertThat(ada.field("Tariff")).hasValue("standard");
        assertThat(page.evaluate("JSON.stringify(localStorage)").toString())
                .contains("kestrel")
                .doesNotContain(token);

        ada.follow("Dry run");
        Walk.named(page, AriaRole.TEXTBOX, "Message").fill(waybill);
        ada.press("Try it");
        assertThat(ada.field("Result")).containsText("To air/api");
        assertThat(ada.field("Result")).containsText("0.05 EUR for kestrel");
        assertThat(hub.call("POST", "/api/v1/messages", token, waybill.getBytes(UTF_8))
                        .status())
                .isEqualTo(401);

        ada.review();
        assertThat(page.locator(".differences")).containsText("token: secret:kestrel-http-token");
        ada.save();
        ada.follow("Partner kestrel");
        assertThat(ada.main()).containsText("No recent traffic.");

        assertThat(hub.call("POST", "/api/v1/messages", token, waybill.getBytes(UTF_8))
                        .status())
                .isEqualTo(202);

        assertThat(ada.main()).containsText("A message has arrived: FWB from kestrel");
        await().until(() -> walk.receiver().texts("/air").contains(waybill));
        assertThat(walk.receiver().texts("/kestrel")).isEmpty();
    }

    @Test
    void aDiscardedDraftTakesItsSecretsWithIt(Walk walk) throws IOException {
        Desk ada = Desk.of(walk, "ada", "/partners");
        ada.press("New partner");
        ada.field("Name").fill("Fleeting");
        ada.field("Id").fill("fleeting");
        ada.confirm("New partner");
        ada.confirm("The token of fleeting");
        assertThat(walk.hub().get("/api/v1/secrets").text()).contains("fleeting-http-token");
        ada.page().reload();

        ada.press("Discard");
        ada.confirm("Discard the draft?");

        assertThat(walk.hub().get("/api/v1/secrets").text()).doesNotContain("fleeting");
    }

    @Test
    void aPageSaysWhenNobodyIsAtIt(Walk walk) throws IOException {
        Page page = walk.as("otto", "operator", "/");
        assertThat(page.locator("h1")).isVisible();

        page.waitForRequest(
                request -> request.headers().containsKey("apron-unattended"),
                () -> page.evaluate("() => { const later = Date.now() + 61_000; Date.now = () => later; }"));
        page.waitForRequest(
                request -> request.url().contains("/api/") && !request.headers().containsKey("apron-unattended"),
                () -> page.keyboard().press("Shift"));
    }

    @Test
    void twoEditorsOfOnePartnerMergeAndOneOfThemIsTakenBack(Walk walk) throws IOException {
        Desk.given(walk.hub(), "partners: {merged-air: {name: Merged, addresses: [AMSFM61]}}");
        Desk ada = Desk.of(walk, "ada", "/partners/merged-air");
        Desk ben = Desk.of(walk, "ben", "/partners/merged-air?at=partners.merged-air.addresses");

        ada.field("Name").fill("Merged Air");
        ada.field("Addresses").fill("AMSFM62");
        assertThat(ben.field("Addresses")).isFocused();
        ben.page().keyboard().type("AMSFM63\n");
        ben.field("Retention").fill("30d");
        ada.review();
        ada.save();
        ben.review();
        assertThat(ben.page().locator(".differences ins")).hasText(new String[] {"AMSFM63", "30d"});
        ben.save();

        assertThat(Desk.partner(walk.hub(), "merged-air"))
                .hasToString(
                        "{\"name\":\"Merged Air\",\"addresses\":[\"AMSFM61\",\"AMSFM62\",\"AMSFM63\"],\"retention\":\"30d\"}");

        ada.follow("Revert this change");
        ada.save();

        assertThat(Desk.partner(walk.hub(), "merged-air"))
                .hasToString("{\"name\":\"Merged\",\"addresses\":[\"AMSFM61\",\"AMSFM63\"],\"retention\":\"30d\"}");
    }

    @Test
    void twoEditorsWhoConflictSeeBaseTheirsAndMineAndDecideEach(Walk walk) throws IOException {
        Desk.given(walk.hub(), "partners: {torn-air: {name: Torn, retention: 10d}}");
        Desk ada = Desk.of(walk, "ada", "/partners/torn-air");
        Desk ben = Desk.of(walk, "ben", "/partners/torn-air");
        ada.field("Name").fill("By Ada");
        ada.field("Retention").fill("20d");
        ben.field("Name").fill("By Ben");
        ben.field("Retention").fill("30d");
        ben.field("Test").check();
        ben.review();
        assertThat(Walk.button(ben.page(), "Save now")).isEnabled();
        ada.review();
        ada.save();

        ben.press("Save now");

        Locator name = ben.group("Conflict at partners.torn-air.name");
        assertThat(name.locator("samp")).hasText(new String[] {"Torn", "By Ada", "By Ben"});
        assertThat(Desk.partner(walk.hub(), "torn-air")).hasToString("{\"name\":\"By Ada\",\"retention\":\"20d\"}");

        name.getByLabel("Mine").check();
        ben.group("Conflict at partners.torn-air.retention")
                .getByLabel("Theirs")
                .check();
        ben.press("Resolve");
        ben.save();

        assertThat(Desk.partner(walk.hub(), "torn-air"))
                .hasToString("{\"name\":\"By Ben\",\"test\":true,\"retention\":\"20d\"}");
    }

    @Test
    void aRouteIsTriedOnRecentTrafficAndScheduled(Walk walk) throws IOException {
        Desk.given(walk.hub(), "partners: {night-air: {addresses: [CDGFM64], outbound: {box: {type: mailbox}}}}");
        assertThat(walk.hub()
                        .post(
                                "ACME",
                                "?to=CDGFM64",
                                Rig.waybill(660_002, "NIGHT").getBytes(UTF_8))
                        .status())
                .isEqualTo(202);
        Desk ada = Desk.of(walk, "ada", "/partners/night-air/routes");

        ada.press("Add route");
        ada.field("Name").fill("night-handler");
        ada.confirm("Add route");
        ada.field("Copy to").fill("handler");
        ada.review();
        ada.press("Replay");
        assertThat(ada.page().locator(".cause").filter(new Locator.FilterOptions().setHasText("020-1660002")))
                .containsText("handler");
        ada.field("Comment").fill("New handler at night");
        ada.choose("Takes effect", "At a set time");
        ada.field("Date and time").fill("2099-01-01T00:00");
        ada.choose("Time zone", "Asia/Tokyo");
        ada.press("Schedule");

        Locator change =
                ada.page().locator(".card").filter(new Locator.FilterOptions().setHasText("New handler at night"));
        assertThat(change).containsText("2098-12-31 15:00:00Z");
        assertThat(walk.hub().get("/api/v1/config").text()).doesNotContain("night-handler");

        change.getByRole(AriaRole.BUTTON).click();
        ada.confirm("Cancel this change?");

        assertThat(change).hasCount(0);
        assertThat(walk.hub().get("/api/v1/config/scheduled").text()).doesNotContain("night-handler");
    }

    @Test
    void anEndpointWithABacklogGetsAPasswordAndIsRemovedOnlyWithADecision(Walk walk) throws IOException {
        HubProcess hub = walk.hub();
        Desk.given(hub, "partners: {gone-air: {addresses: [LHRFM65], outbound: {box: {type: mailbox}}}}");
        String id = hub.post(
                        "ACME", "?to=LHRFM65", Rig.waybill(660_003, "BACKLOG").getBytes(UTF_8))
                .id();
        Desk ada = Desk.of(walk, "ada", "/partners/gone-air/endpoints");

        ada.press("Set");
        ada.field("Value").fill("a-planted-password");
        ada.confirm("Set the token");
        ada.review();
        ada.save();

        assertThat(hub.call("GET", "/api/v1/messages/" + id, "a-planted-password", null)
                        .status())
                .isEqualTo(200);
        assertThat(ada.page().content() + ada.page().evaluate("JSON.stringify(localStorage)") + hub.log())
                .doesNotContain("a-planted-password");

        ada.follow("Partner gone-air");
        ada.step("Endpoints");
        ada.press("Remove box");
        ada.review();
        assertThat(ada.main()).containsText("backlog of 1 waiting");
        assertThat(Walk.button(ada.page(), "Save now")).isDisabled();
        ada.page().getByLabel("Cancel them").check();
        ada.save();

        await().untilAsserted(() ->
                assertThat(hub.message(id).at("/deliveries/0/state").asString()).isEqualTo("cancelled"));
    }

    @Test
    void aPluginsProcessorGetsItsFormWithNoFurtherCode(Walk walk, @TempDir Path folder) throws IOException {
        try (HubProcess hub = new HubProcess(folder, "partners: {air: {}}")) {
            ExamplePlugin.build(Files.createDirectories(hub.data().resolve("plugins")));
            hub.start();
            Page page = walk.asStranger("/sign-in");
            assertThat(Walk.button(page, "Sign in")).isVisible();
            page.setExtraHTTPHeaders(Map.of("Authorization", "Bearer " + hub.adminToken()));
            page.navigate(hub.url() + "/console/partners/air/postprocessors");
            Desk ada = new Desk(page);

            ada.press("Add post-processor");
            ada.field("add-remark").check();
            ada.confirm("Add post-processor");

            assertThat(ada.field("Most")).hasAttribute("placeholder", "3");
            assertThat(ada.field("Most")).hasAccessibleDescription("The most remarks that the recipient takes.");
            ada.field("Text").fill("X".repeat(66));
            assertThat(ada.group("add-remark")).containsText("The remark is too long");

            ada.field("Text").fill("CONTRACT 4711");
            ada.field("Most").fill("2");
            ada.review();
            ada.save();

            assertThat(Desk.partner(hub, "air").at("/postprocessors/0"))
                    .hasToString(
                            "{\"id\":\"add-remark\",\"type\":\"add-remark\",\"text\":\"CONTRACT 4711\",\"most\":\"2\"}");
            page.close();
        }
    }

    @Test
    void anUnsavedSourceIsTestedAndTakesNoMessage(Walk walk) throws IOException {
        HubProcess hub = walk.hub();
        Path file = Files.createDirectories(hub.spool("unsaved/in")).resolve("waybill.txt");
        Files.writeString(file, Rig.waybill(660_004, "UNTOUCHED"));
        String sftp = "{'type':'sftp','host':'127.0.0.1','port':" + Ports.free() + ",'user':'u','password':'env:ACME'}";

        JsonNode folder = tested(hub, "{'type':'directory','path':'unsaved/in','settle':'1ms'}");
        JsonNode server = tested(hub, sftp);

        assertThat(folder.path("passed").asBoolean()).as(folder.toString()).isTrue();
        assertThat(file).exists();
        assertThat(server.path("passed").asBoolean()).isFalse();
        assertThat(server.at("/steps/1/step").asString()).isEqualTo("connect");
    }

    @Test
    void testingADraftOfAnSftpLoginMakesNoFolder(Walk walk) throws IOException {
        HubProcess hub = walk.hub();
        String login = "{'type':'sftp-server','user':'unsaved','password':'env:ACME','port':%d}";

        JsonNode in = tested(hub, login.formatted(Ports.free()));
        JsonNode taken = tested(hub, login.formatted(URI.create(hub.url()).getPort()));
        JsonNode out = hub.call(
                        "POST",
                        "/api/v1/config/draft/test?partner=unsaved&direction=outbound&name=out",
                        hub.adminToken(),
                        "{\"type\":\"sftp-server\"}".getBytes(UTF_8))
                .json();

        assertThat(in.path("passed").asBoolean()).as(in.toString()).isTrue();
        assertThat(out.path("passed").asBoolean()).as(out.toString()).isTrue();
        assertThat(taken.toString()).contains("cannot listen");
        assertThat(hub.spool("sftp/unsaved")).doesNotExist();
    }

    private static JsonNode tested(HubProcess hub, String settings) throws IOException {
        String path = "/api/v1/config/draft/test?partner=unsaved&direction=inbound&name=in";
        return hub.call(
                        "POST",
                        path,
                        hub.adminToken(),
                        settings.replace('\'', '"').getBytes(UTF_8))
                .json();
    }

    @Test
    void whatIsNotADraftIsRefusedWithItsCause(Walk walk) throws IOException {
        HubProcess hub = walk.hub();
        Map<String, String> causes = Map.of(
                "null", "not the JSON",
                "{}", "not a draft",
                "{'parts':[null]}", "not a draft",
                "{'parts':[{'value':{}}]}", "not a draft",
                "{'parts':[{'path':['partner','x']}]}", "did you mean",
                "{'parts':[{'path':['hub','x']}]}", "has no keys",
                "{'parts':[{'path':['partners','a b'],'value':{}}]}", "cannot be an id",
                "{'parts':[{'path':['partners','x'],'value':7}]}", "keys with values belong here");
        for (Map.Entry<String, String> cause : causes.entrySet()) {
            byte[] body = cause.getKey().replace('\'', '"').getBytes(UTF_8);
            HubProcess.Answer answer = hub.call("POST", "/api/v1/config/draft", hub.adminToken(), body);

            assertThat(answer.status()).as(cause.getKey()).isIn(400, 422);
            assertThat(answer.json().path("detail").asString()).contains(cause.getValue());
        }
    }
}
