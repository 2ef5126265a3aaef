package dev.apron.store.embedded.lucene;

import static dev.apron.testkit.hub.Rig.waybill;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.apron.core.journal.Position;
import dev.apron.core.journal.Removal;
import dev.apron.core.search.Entry;
import dev.apron.core.search.Hit;
import dev.apron.core.search.Index;
import dev.apron.core.store.Folders;
import dev.apron.store.embedded.EmbeddedStore;
import dev.apron.testkit.store.SearchContract;
import dev.apron.testkit.store.StoreFixture;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.lucene.search.PhraseQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LuceneIndexTest extends SearchContract {
    @TempDir
    Path folder;

    @Override
    protected StoreFixture fixture() {
        return () -> new EmbeddedStore(folder);
    }

    @Override
    protected List<Index> indexes() {
        return List.of(new LuceneIndex(folder.resolve("search")), new LuceneIndex(folder.resolve("text")));
    }

    @Override
    protected void deleteIndexes() throws IOException {
        Folders.delete(folder.resolve("search"));
        Folders.delete(folder.resolve("text"));
    }

    @Test
    void aDamagedIndexIsBuiltAgain() throws Exception {
        rig().send(waybill(1, "A"));
        assertHolds(1);
        stop();
        for (String index : List.of("search", "text")) {
            for (File file : folder.resolve(index).toFile().listFiles((in, name) -> name.startsWith("_"))) {
                Files.writeString(file.toPath(), "damage");
            }
        }
        start();

        assertHolds(1);
    }

    @Test
    void theIndexOfAnotherJournalIsBuiltAgain() throws Exception {
        rig().send(waybill(1, "A"));
        assertHolds(1);
        stop();
        Folders.delete(folder.resolve("journal"));
        Folders.delete(folder.resolve("derived"));
        start();
        rig().send(waybill(2, "B"), waybill(3, "B"), waybill(4, "B"));

        assertHolds(3);
    }

    @Test
    void wordsAndPhrasesAreFoundAcrossManySegments() throws Exception {
        List<String> words = List.of("A", "SEVENTEENCHARSLONG", "NINECHARS", "NINECHARS0", "\u00c4RGER", "0", "00");
        Random random = new Random(1);
        List<Entry> entries = IntStream.range(1, 70_000)
                .mapToObj(i -> new Entry(
                        new Hit(new Position(1, i), i),
                        null,
                        List.of(),
                        random.ints(random.nextInt(6), 0, words.size())
                                .mapToObj(words::get)
                                .collect(joining(" ", " ", " "))))
                .toList();
        try (Index index = new LuceneIndex(folder.resolve("many"))) {
            index.open();
            index.write(List.of(), entries, new Position(1, entries.size()));

            for (String first : words) {
                String second = words.get(random.nextInt(words.size()));
                assertThat(index.find(new PhraseQuery(Index.TEXT, first, second), null, entries.size()))
                        .isEqualTo(entries.stream()
                                .filter(entry -> entry.text().contains(" " + first + " " + second + " "))
                                .map(Entry::hit)
                                .sorted(Comparator.comparing(Hit::received).reversed())
                                .toList())
                        .isNotEmpty();
            }
        }
    }

    @Test
    void aBroadSearchPagesByTimeThroughBurstsLullsAndDisorder() throws Exception {
        Random random = new Random(2);
        List<Entry> entries = IntStream.range(1, 20_000)
                .mapToObj(i -> new Entry(
                        new Hit(
                                new Position(1, i),
                                i % 100 == 0
                                        ? random.nextInt(10_000_000)
                                        : random.nextInt(20) * 400_000L + random.nextInt(50)),
                        null,
                        List.of(),
                        i % 3 == 0 ? "RARE ONE" : "COMMON ONE"))
                .toList();
        try (Index index = new LuceneIndex(folder.resolve("broad"))) {
            index.open();
            index.write(List.of(), entries, new Position(1, entries.size()));

            List<Hit> found = new ArrayList<>();
            for (int page = 0; page < 150; page++) {
                found.addAll(index.find(
                        new PhraseQuery(Index.TEXT, "COMMON"), page == 0 ? null : found.get(found.size() - 1), 10));
            }
            assertThat(found)
                    .isEqualTo(entries.stream()
                            .filter(entry -> entry.text().startsWith("COMMON"))
                            .map(Entry::hit)
                            .sorted(Comparator.comparing(Hit::received)
                                    .thenComparing(Hit::id)
                                    .reversed())
                            .limit(1500)
                            .toList());
        }
    }

    @Test
    void whatIsErasedLeavesTheFiles() throws Exception {
        Position gone = rig().send(waybill(1, "JVQKZWX"));
        rig().send(waybill(2, "KEPT"));
        assertHolds(2);

        rig().hub()
                .record(new Removal(true, List.of(gone)).toAction(Instant.now()))
                .join();
        assertHolds(1);

        for (File file : folder.resolve("text").toFile().listFiles()) {
            assertThat(Files.readString(file.toPath(), ISO_8859_1)).doesNotContain("VQKZWX");
        }
    }

    @Test
    void aWrongExpressionIsRefusedWithItsCause() {
        Map.ofEntries(
                        Map.entry(" ", "is empty"),
                        Map.entry("type:(FWB", "close each quote and bracket"),
                        Map.entry("roses AND", "something to join"),
                        Map.entry("orign:FRA", "origin"),
                        Map.entry("received:[yesterday TO *]", "is not a time"),
                        Map.entry("received:2027*", "takes no pattern"),
                        Map.entry("[a TO b]", "needs a field"),
                        Map.entry("awb:020~", "use ? or *"),
                        Map.entry("type:/[A/", "pattern"),
                        Map.entry("type:/(A|B)*A(A|B){30}/", "too complex"),
                        Map.entry("(".repeat(1000) + "a" + ")".repeat(1000), "brackets"),
                        Map.entry("a ".repeat(1000), "terms"))
                .forEach((expression, cause) -> assertThatThrownBy(() -> search().find(expression, null, null, 1))
                        .as(expression)
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining(cause));
    }
}
