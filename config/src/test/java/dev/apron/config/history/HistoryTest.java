package dev.apron.config.history;

import static dev.apron.config.Depot.MODEL;
import static dev.apron.config.Depot.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.apron.config.Depot;
import dev.apron.config.Editor;
import dev.apron.config.MemoryRegistry;
import dev.apron.config.model.Model;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class HistoryTest {
    private static final Storage<Depot> STORAGE = new Storage<>(MODEL, List.of());

    private final MemoryRegistry registry = new MemoryRegistry();

    /** The model as an earlier release had it. */
    record OldDepot(Map<String, OldCustomer> clients) {}

    record OldCustomer(String name) {}

    private static <T> void append(History<T> history, T value) throws IOException {
        Entry entry = new Entry(history.latest().number() + 1, Instant.EPOCH, "ana", "", 1, List.of("somewhere"));
        history.append(entry, value, Map.of(), Set.of());
    }

    @Test
    void everyRevisionComesBackAsItWasInItsOrder() throws Exception {
        History<Depot> history = History.open(STORAGE, registry);
        Editor editor = new Editor(7);
        List<Depot> revisions = new ArrayList<>(List.of(MODEL.empty()));
        for (int i = 0; i < 300; i++) {
            revisions.add(editor.edit(revisions.get(i)));
            append(history, revisions.get(i + 1));
            if (i % 50 == 0) {
                history = History.open(STORAGE, registry);
            }
        }

        History<Depot> reopened = History.open(STORAGE, registry);
        for (int i = 0; i < revisions.size(); i++) {
            assertThat(reopened.at(i))
                    .as("revision %d", i)
                    .hasToString(revisions.get(i).toString());
        }
        assertThat(reopened.entries(Long.MAX_VALUE, 2)).map(Entry::revision).containsExactly(300L, 299L);
        assertThatThrownBy(() -> reopened.at(301)).hasMessage("there is no revision 301; the latest is 300");
    }

    @Test
    void aSmallChangeTakesLittleRoomHoweverLargeTheWhole() throws Exception {
        String customers = new Random(1)
                .longs(2000)
                .mapToObj(n -> "  c" + n + ": {name: n" + n * 31 + "}\n")
                .collect(Collectors.joining());
        History<Depot> history = History.open(STORAGE, registry);
        append(history, read("customers:\n" + customers));
        long whole = registry.bytes();

        append(history, read("customers:\n  first: {}\n" + customers));

        assertThat(whole).isGreaterThan(30_000);
        assertThat(registry.bytes() - whole).isLessThan(400);
    }

    @Test
    void revisionsOfAnEarlierModelAreMigratedOnLoading() throws Exception {
        Model<OldDepot> old = Model.of(OldDepot.class, List.of(), depot -> List.of());
        History<OldDepot> before = History.open(new Storage<>(old, List.of()), registry);
        append(before, old.read("old", "clients: {a: {name: One}}"));
        append(before, old.read("old", "clients: {a: {name: Two}}"));
        Migration rename = (ObjectNode tree) -> tree.set("customers", tree.remove("clients"));
        Storage<Depot> current = new Storage<>(MODEL, List.of(rename));

        append(History.open(current, registry), read("customers: {a: {name: Three}}"));

        History<Depot> after = History.open(current, registry);
        assertThat(List.of(after.at(1), after.at(2), after.at(3)))
                .map(depot -> depot.customers().get("a").name())
                .containsExactly("One", "Two", "Three");
        assertThatThrownBy(before::refresh).hasMessage("revision 3 was stored by a newer release; run that release");
    }

    @Test
    void aRevisionThatNeedsAMissingPlugInSaysSo() throws Exception {
        append(History.open(STORAGE, registry), read("customers: {a: {doors: {x: {type: folder, path: p}}}}"));
        Model<Depot> without = Model.of(Depot.class, List.of(Depot.Web.class), depot -> List.of());

        assertThatThrownBy(() -> History.open(new Storage<>(without, List.of()), registry))
                .hasMessageContainingAll("revision 1", "customers.a.doors.x.type", "plug-in");
    }
}
