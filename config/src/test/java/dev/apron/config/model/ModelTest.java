package dev.apron.config.model;

import static dev.apron.config.Depot.MODEL;
import static dev.apron.config.Depot.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.apron.config.Depot;
import dev.apron.config.InvalidConfiguration;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelTest {
    private static final String FULL = """
            site:
              retention: 90m
              mode: very-safe
            customers:
              zeta:
                name: Zürich Cargo
                codes: ["020", "NO", "?????XA"]
                vip: true
                price: 0.10
                tiers:
                  - from: 1000
                    price: 0.00000001
                doors:
                  main:
                    type: web
                    url: "https://example.com/in"
                    token: "env:TOKEN"
                    fallback: files
                  files:
                    type: folder
                    path: a/b
              alpha: {}
            rules:
              - id: first
                to: alpha
            """;

    private static List<String> reasons(String yaml) {
        return catchThrowableOfType(InvalidConfiguration.class, () -> read(yaml))
                .reasons();
    }

    @Test
    void writesWhatItReadWithoutDefaults() throws Exception {
        assertThat(MODEL.yaml(read(FULL.replace("alpha: {}", "alpha: {tries: 3, codes: []}"))))
                .isEqualTo(FULL);
    }

    @Test
    void readsItsOwnJsonAlsoWhenIndentedWithTabs() throws Exception {
        Depot depot = read(FULL);
        String json = Trees.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(MODEL.json(depot));

        assertThat(read(json)).isEqualTo(depot);
        assertThat(read(json.replace("  ", "\t"))).isEqualTo(depot);
    }

    @Test
    void fillsInWhatIsLeftOut() throws Exception {
        assertThat(read("# nothing yet\n"))
                .isEqualTo(new Depot(new Depot.Site(Duration.ofDays(730), Depot.Mode.FAST), Map.of(), List.of()));
        assertThat(read("customers:\n  a:\n").customers().get("a").tries()).isEqualTo(3);
    }

    @Test
    void keepsTextAsTextAndTakesOneValueForAList() throws Exception {
        Depot depot = read("customers: {a: {codes: [020, NO, 1e3, 1.10]}, b: {codes: 007}}");

        assertThat(depot.customers().get("a").codes()).containsExactly("020", "NO", "1e3", "1.10");
        assertThat(depot.customers().get("b").codes()).containsExactly("007");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", " a ", "null", "~", "a: b", "a #b", "x\r\ny", "\u0001\u0003", "'\"\\", "<<", "😀", "1d"})
    void anyTextSurvivesWriting(String text) throws Exception {
        var customer = new Depot.Customer(text, List.of(text), false, 3, null, List.of(), Map.of());
        Depot depot = new Depot(MODEL.empty().site(), Map.of(text, customer), List.of());

        assertThat(read(MODEL.yaml(depot))).isEqualTo(depot);
    }

    @Test
    void readsEmojiWhereverTheyStand() throws Exception {
        for (String name : List.of("😀".repeat(2000), "x" + "😀".repeat(2000))) {
            assertThat(read("customers: {a: {name: " + name + "}}")
                            .customers()
                            .get("a")
                            .name())
                    .isEqualTo(name);
        }
        assertThat(read("customers: {a: {name: \"\\ud83d\\ude00\"}}")
                        .customers()
                        .get("a")
                        .name())
                .isEqualTo("😀");
    }

    @Test
    void takesAWholeNumberAsASpreadsheetWritesItButGuessesAtNoThousands() throws Exception {
        for (String number : List.of("1000", "1000.0", "1.0E+3")) {
            assertThat(read("customers: {a: {tries: " + number + "}}")
                            .customers()
                            .get("a")
                            .tries())
                    .isEqualTo(1000);
        }
        for (String number : List.of("1.000", "1.5", "9999999999")) {
            assertThat(reasons("customers: {a: {tries: " + number + "}}").get(0))
                    .contains("not a valid whole number");
        }
    }

    @Test
    void namesANoBreakSpace() {
        assertThat(reasons("customers:\n  a:\n    vip: true\n    name:\u00a0A\n    tries: 1\n")
                        .get(0))
                .startsWith("depot.yaml:4: this line has a no-break space");
    }

    @Test
    void namesEveryProblemWithItsLineAndRemedy() {
        assertThat(reasons("""
                        site: {retention: 30, mode: fsat}
                        customers:
                          a:
                            nmae: A
                            doors:
                              x: {type: wbe, url: u}
                              y: {type: folder}
                          b: {tries: -1}
                        rules:
                          - {id: r}
                          - {id: r}
                        """))
                .containsExactly(
                        "depot.yaml:1: site.retention: \"30\" is not a duration; write a whole number and a unit, as in"
                                + " 250ms, 30s, 5m, 2h or 7d",
                        "depot.yaml:1: site.mode: unknown value \"fsat\"; did you mean \"fast\"?",
                        "depot.yaml:4: customers.a.nmae: unknown key; did you mean \"name\"?",
                        "depot.yaml:6: customers.a.doors.x.type: unknown type \"wbe\"; did you mean \"web\"?",
                        "depot.yaml:7: customers.a.doors.y.path: this setting is required; add it",
                        "depot.yaml:8: customers.b: tries is negative; write 0 or more",
                        "depot.yaml:11: rules.r: this id is used twice in the list; give each item its own");
    }

    @Test
    void givesTheValidatorsProblemsTheirLines() {
        assertThat(reasons("rules:\n  - id: a\n  - id: b\n    to: nobody\n"))
                .containsExactly("depot.yaml:4: rules.b.to: no customer nobody");
    }

    @Test
    void refusesAKeyThatOccursTwice() {
        assertThat(reasons("customers:\n  a: {}\n  b: {}\n  a: {}\n"))
                .containsExactly("depot.yaml:4: the key \"a\" is already on line 2; rename one, or join the two");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "url: u, token: hunter2",
                "url: u, token:hunter2",
                "url: u, token hunter2",
                "url: u, token: *hunter2",
                "url: u, token: !hunter2 ",
                "url: u, token: \"hunter2",
                "url: u, token: \"secret:hunter2!\"",
                "url: u, tokn: hunter2",
                "url: \"https://me:hunter2@example.com\"",
                "url: \"https://me:hunter2 @example.com\""
            })
    void neverRepeatsASecret(String door) {
        assertThat(reasons("customers: {a: {doors: {x: {type: web, " + door + "}}}}"))
                .isNotEmpty()
                .allSatisfy(reason ->
                        assertThat(reason).startsWith("depot.yaml:1: ").doesNotContain("hunter2"));
    }

    @Test
    void followsAnchorsAndTemplates() throws Exception {
        Depot depot = read("customers:\n  a: &t {vip: true, tries: 5}\n  b: {<<: *t, tries: 6}\n  c: *t\n");

        assertThat(depot.customers().values()).allMatch(Depot.Customer::vip);
        assertThat(depot.customers().values()).map(Depot.Customer::tries).containsExactly(5, 6, 5);
    }

    @Test
    void refusesWhatIsTooDeepTooRepetitiveOrTooLarge() {
        StringBuilder laughs = new StringBuilder("a0: &a0 [x, x]\n");
        for (int i = 1; i < 40; i++) {
            laughs.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
        }
        assertThat(reasons(laughs.toString())).singleElement().asString().contains("aliases");
        assertThat(reasons("[".repeat(100_000))).singleElement().asString().contains("nested");
        assertThat(reasons("customers: {a: {price: 1e999999999}}").get(0)).contains("not a valid number");
        assertThatThrownBy(() -> Document.parse("big", new byte[Document.MAX_BYTES + 1]))
                .hasMessageContaining("larger than 32 MiB");
    }

    @Test
    void readsFilesAsWindowsSavesThem() throws Exception {
        String windows = FULL.replace("\n", "\r\n");

        assertThat(MODEL.read(Document.parse("f", ("\ufeff" + windows).getBytes(UTF_8))))
                .isEqualTo(MODEL.read(Document.parse("f", windows.getBytes(UTF_16))))
                .isEqualTo(read(FULL));
        assertThatThrownBy(() -> Document.parse("f", windows.getBytes(ISO_8859_1)))
                .hasMessage("f: it is not UTF-8; save it as UTF-8");
    }

    @Test
    void aFileCutAnywhereIsReadOrRefusedWithAReason() {
        for (int length = 0; length < FULL.length(); length++) {
            try {
                assertThat(read(FULL.substring(0, length))).isNotNull();
            } catch (InvalidConfiguration e) {
                assertThat(e.reasons()).isNotEmpty().allMatch(reason -> reason.startsWith("depot.yaml"));
            }
        }
    }
}
