package dev.apron.config.live;

import static dev.apron.config.Depot.MODEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.apron.config.Depot;
import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Problem;
import dev.apron.config.merge.Merge.Side;
import dev.apron.config.model.Part;
import dev.apron.config.model.Trees;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DraftTest {
    private static final String BASE = """
            customers:
              acme: {name: Acme, codes: [A], price: 0.123456789012345678900}
              bolt: {name: Bolt of Acme, doors: {in: {type: folder, path: drop/Bolt}}}
            rules: [{id: a}, {id: b}, {id: c}]
            """;

    private static Draft.Change change(String json, String... path) throws InvalidConfiguration {
        return new Draft.Change(
                List.of(path),
                Part.at(MODEL, List.of(path)).in(Depot.read(BASE)),
                json == null ? null : Trees.JSON.readTree(json.replace('\'', '"')));
    }

    private static Depot applied(Draft draft, Depot live) throws InvalidConfiguration {
        return draft.on(MODEL, live).onto(MODEL, live);
    }

    @Test
    void aPartThatIsReadAndWrittenBackChangesNothing() throws Exception {
        Depot live = Depot.read(BASE);
        JsonNode acme = Part.at(MODEL, List.of("customers", "acme")).in(live);

        assertThat(acme.get("price").stringValue()).isEqualTo("0.123456789012345678900");
        assertThat(applied(new Draft(List.of(change(acme.toString(), "customers", "acme"))), live))
                .isSameAs(live);
    }

    @Test
    void itMergesWithWhatOthersChangedSince() throws Exception {
        Draft draft = new Draft(List.of(
                change("{'name':'Acme Ltd','codes':['A']}", "customers", "acme"),
                change(null, "customers", "bolt"),
                change("{'vip':true}", "customers", "core")));

        assertThat(applied(draft, Depot.read(BASE.replace("[A]", "[A, B]"))).customers())
                .isEqualTo(Depot.read("customers: {acme: {name: Acme Ltd, codes: [A, B]}, core: {vip: true}}")
                        .customers());
    }

    @Test
    void eachConflictIsDecidedByItselfAndTheRestIsKept() throws Exception {
        Depot live = Depot.read(BASE.replace("name: Acme,", "name: Theirs, tries: 1, vip: true,"));
        Draft draft = new Draft(List.of(change("{'name':'Mine','tries':'2','codes':['A','M']}", "customers", "acme")));
        List<String> name = List.of("customers", "acme", "name");

        assertThatThrownBy(() -> draft.rebased(MODEL, live, Map.of(name, Side.MINE)))
                .isInstanceOf(Conflicting.class)
                .hasMessageContaining("acme.tries");
        Draft decided =
                draft.rebased(MODEL, live, Map.of(name, Side.MINE, List.of("customers", "acme", "tries"), Side.THEIRS));

        assertThat(MODEL.json(applied(decided, live)).at("/customers/acme"))
                .hasToString("{\"name\":\"Mine\",\"codes\":[\"A\",\"M\"],\"vip\":true,\"tries\":1}");
    }

    @Test
    void aConflictOverTheOrderOrARemovalIsDecidedToo() throws Exception {
        Depot live = Depot.read("customers: {bolt: {}}\nrules: [{id: b}, {id: a}, {id: c}, {id: d}]");
        Draft draft = new Draft(List.of(
                change("{'name':'Mine'}", "customers", "acme"), change("[{'id':'a'},{'id':'c'},{'id':'b'}]", "rules")));
        List<String> acme = List.of("customers", "acme");

        Depot mine = applied(draft.rebased(MODEL, live, Map.of(acme, Side.MINE, List.of("rules"), Side.MINE)), live);

        assertThat(mine.rules()).extracting(Depot.Rule::id).containsExactly("a", "c", "b", "d");
        assertThat(mine.customers().get("acme").name()).isEqualTo("Mine");
        assertThat(draft.rebased(MODEL, live, Map.of(acme, Side.THEIRS, List.of("rules"), Side.THEIRS))
                        .parts())
                .isEmpty();
    }

    @Test
    void eachProblemHasThePathOfItsField() throws Exception {
        Draft draft = new Draft(List.of(
                change("{'name':'Acme','tries':'-1'}", "customers", "acme"),
                change("{'doors':{'in':{'type':'web'}}}", "customers", "bolt")));

        assertThatThrownBy(() -> draft.on(MODEL, Depot.read(BASE)))
                .isInstanceOfSatisfying(
                        InvalidConfiguration.class,
                        e -> assertThat(e.problems())
                                .extracting(problem -> Problem.dotted(problem.path()))
                                .containsExactly("customers.acme.tries", "customers.bolt.doors.in.url"));
    }

    @Test
    void aClashIsBlamedOnTheEntryThatWasEdited() throws Exception {
        Depot live = Depot.read(BASE.replace("name: Bolt of Acme,", "codes: [B],"));

        assertThatThrownBy(() -> applied(new Draft(List.of(change("{'codes':['B']}", "customers", "acme"))), live))
                .hasMessage("the draft: customers.acme.codes: B belongs to bolt");
    }

    @Test
    void aDraftOfTooManyPartsIsRefused() throws Exception {
        Draft draft = new Draft(Collections.nCopies(501, change("{}", "customers", "acme")));

        assertThatThrownBy(() -> draft.on(MODEL, Depot.read(BASE))).hasMessageContaining("over 500 parts");
    }

    @Test
    void entriesAreFoundByAnyOfTheirValues() throws Exception {
        Part customers = Part.at(MODEL, List.of("customers"));
        Depot live = Depot.read(BASE.replace("bolt:", "Abolt:"));

        assertThat(customers.keys(live, "")).containsExactly("Abolt", "acme");
        assertThat(customers.keys(live, " ACME")).containsExactly("acme", "Abolt");
        assertThat(customers.keys(live, "drop/b")).containsExactly("Abolt");
    }
}
