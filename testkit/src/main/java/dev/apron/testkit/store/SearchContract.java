package dev.apron.testkit.store;

import static dev.apron.testkit.hub.Rig.waybill;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.apron.core.follower.Following;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Removal;
import dev.apron.core.search.Hit;
import dev.apron.core.search.Index;
import dev.apron.core.search.Search;
import dev.apron.formats.AwbNumber;
import dev.apron.testkit.hub.Rig;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every index must find, behind a real hub. */
public abstract class SearchContract {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private static final String PARTNERS = """
            partners:
              acme: {addresses: [FRAFF10], inbound: {in: {type: rig}}}
              air: {addresses: [FRAFMXA], outbound: {out: {type: rig}}}
              sea: {addresses: [HAMFMXB], outbound: {out: {type: rig, envelope: {type: none}}}}
            """;

    private static final String COPYING = PARTNERS + "routes: [{id: copy, when: {to: [air]}, copyTo: [sea]}]";

    /** Its last word is in no copy that goes to sea. */
    private static final String HEADER = "QK FRAFMXA\r\n.FRAFF10 021015 SECRET\r\n";

    private final List<Index> indexes = new ArrayList<>();
    private @Nullable Rig rig;
    private @Nullable Search search;

    protected abstract StoreFixture fixture();

    /** One index for all, or one for the fields and one with the text. Each call names the same data. */
    protected abstract List<Index> indexes() throws IOException;

    /** Takes the data of the indexes away from under them. */
    protected abstract void deleteIndexes() throws IOException;

    @BeforeEach
    protected void start() throws IOException {
        rig = new Rig(fixture());
        rig.configure(PARTNERS);
        follow();
    }

    @AfterEach
    protected void stop() throws IOException {
        rig().close();
        for (Index index : indexes) {
            index.close();
        }
    }

    @Test
    protected void findsByFieldsWildcardsAndRanges() throws Exception {
        Position waybill = send("FRAFMXA", HEADER + waybill(1, "A"));
        Position status = send(
                "HAMFMXB",
                "FSU/14\r\n176-12345675MUCDXB/T2K20\r\nRCS/02JAN1000/MUC/T2K20\r\nDEP/EK52/02JAN/MUCDXB/T2K20\r\n");
        Position house = send("FRAFMXA", "FHL/4\r\nMBI/020-10000012FRAJFK/T1K10\r\nHBS/HOUSE77/FRAJFK/1/K10//TOYS\r\n");
        Position rejected = send("NOWHERE", waybill(2, "B"));

        assertThat(find("awb:020-10000012")).containsExactly(house, waybill);
        assertThat(find("awb:02010000012 AND type:fwb")).containsExactly(waybill);
        assertThat(find("awb:\"020 1000 0012\" type:FHL")).containsExactly(house);
        assertThat(find("awb:0201000002?")).containsExactly(rejected);
        assertThat(find("awb:[021 TO *]")).containsExactly(status);
        assertThat(find("awb:{020-10000012 TO 176-12345675}")).containsExactly(rejected);
        assertThat(find("house:house77")).containsExactly(house);
        assertThat(find("house:*")).containsExactly(house);
        assertThat(find("status:RCS AND status:DEP AND origin:MUC AND destination:DXB"))
                .containsExactly(status);
        assertThat(find("state:rejected")).containsExactly(rejected);
        assertThat(find("from:acme AND to:sea")).containsExactly(status);
        assertThat(find("sender:FRAFF10")).containsExactly(waybill);
        assertThat(find("recipient:*FMXA* AND type:(FWB OR FHL)")).containsExactly(house, waybill);
        assertThat(find("type:/f[hs]./")).containsExactly(house, status);
        assertThat(find("NOT type:FWB")).containsExactly(house, status);
        assertThat(find("to:sea OR (NOT state:routed)")).containsExactly(rejected, status);
        assertThat(find("*:* -to:air^2")).containsExactly(rejected, status);
        assertThat(find("to:\"nobody OR *:*\"")).isEmpty();
    }

    @Test
    protected void findsByTimeToTheMicrosecond() throws Exception {
        Position first = rig().send(waybill(1, "A"));
        Position second = rig().send(waybill(2, "B"));
        Instant at = requireNonNull(rig().hub().message(second)).arrival().at();

        assertThat(find("received:[" + at + " TO *]")).containsExactly(second);
        assertThat(find("received:[1h TO " + at + "}")).containsExactly(first);
        assertThat(find("received:{" + at + " TO *]")).isEmpty();
        assertThat(find("received:" + at.toString().substring(0, 10))).contains(second);
        assertThat(find("received:[2001-01-01 TO 2001-12-31]")).isEmpty();
    }

    @Test
    protected void findsWordsAlsoInWhatCannotBeRead() throws Exception {
        Position roses = rig().send(waybill(1, "FRESH CUT ROSES"));
        Position damaged = rig().send("F?B garbled 020-12345675FRAJFK from Müller, roses cut");

        assertThat(find("roses")).containsExactly(damaged, roses);
        assertThat(find("roses AND type:FWB")).containsExactly(roses);
        assertThat(find("roses -fresh")).containsExactly(damaged);
        assertThat(find("\"cut roses\"")).containsExactly(roses);
        assertThat(find("\"fresh roses\"~1")).containsExactly(roses);
        assertThat(find("garb* MÜLLER")).containsExactly(damaged);
        assertThat(find("garbeld~")).containsExactly(damaged);
        assertThat(find("FWB/16 OSI/FRESH")).containsExactly(roses);
        assertThat(find("02012345675")).containsExactly(damaged);
        assertThat(find("020-1234*")).containsExactly(damaged);
        assertThat(find("tulips OR \"//\"")).isEmpty();
        assertThat(ids(search().about(new AwbNumber("020", "12345675"), null, 10)))
                .containsExactly(damaged);
    }

    @Test
    protected void pagesStayPutWhileMessagesArrive() throws Exception {
        rig().send(IntStream.range(0, 95).mapToObj(i -> waybill(i, "A")).toList());
        List<Position> all = find("type:FWB");

        List<Position> paged = new ArrayList<>();
        for (Hit after = null; paged.size() < all.size(); rig().send(waybill(100, "LATE"))) {
            Search.Found page = search().find("type:FWB", null, after, 10);
            paged.addAll(ids(page));
            after = Hit.parse(page.hits().get(page.hits().size() - 1).toString());
        }

        assertThat(paged).hasSize(95).doesNotHaveDuplicates().isEqualTo(all);
    }

    @Test
    protected void aPartnerFindsOnlyWhatItMaySee() throws Exception {
        Position toAir = rig().send(HEADER + waybill(1, "A"));
        rig().configure(COPYING);
        Position toBoth = rig().send(HEADER + waybill(2, "A"));

        assertThat(find("secret")).containsExactly(toBoth, toAir);
        assertThat(find("acme", "secret AND to:sea")).containsExactly(toBoth);
        assertThat(find("air", "secret")).containsExactly(toBoth, toAir);
        for (String expression :
                List.of("*:*", "from:* OR to:air", "NOT to:air", "to:/.*/", "to:[* TO *]", "OSI", "NOT secret")) {
            assertThat(find("sea", expression)).as(expression).containsExactly(toBoth);
            assertThat(find("Sea", expression)).as(expression).isEmpty();
        }
        assertThat(find("sea", "secret OR to:air")).isEmpty();
        assertThatThrownBy(() -> find("sea", "viewer:air")).hasMessageContaining("there is no field");
    }

    @Test
    protected void aHeldMessageIsFoundByItsNewState() throws Exception {
        Position template = rig().send(waybill(1, "A"));
        Position held = append(template, MessageState.HELD, List.of());
        assertThat(find("state:held")).containsExactly(held);

        Position closer = append(template, MessageState.FILTERED, List.of(held));

        assertThat(find("state:held")).isEmpty();
        assertThat(find("state:filtered")).containsExactly(closer, held);
        assertThat(find("state:filtered OSI")).containsExactly(closer, held);
    }

    @Test
    protected void whatChangesBeforeAnyoneHasSearchedIsFoundAsItIsNow() throws Exception {
        Position gone = rig().send(waybill(1, "A"));
        Position held = append(gone, MessageState.HELD, List.of());
        for (Following following : rig().hub().followers()) {
            following.catchUp(PATIENCE);
        }
        Position closer = append(gone, MessageState.FILTERED, List.of(held));
        rig().hub()
                .record(new Removal(false, List.of(gone)).toAction(Instant.now()))
                .join();

        assertThat(find("OSI")).containsExactly(closer, held);
        assertThat(find("state:filtered")).containsExactly(closer, held);
    }

    @Test
    protected void removedContentIsNotFoundInAnyCopy() throws Exception {
        rig().configure(COPYING);
        Position gone = rig().send(HEADER + waybill(1, "A"));
        Position kept = rig().send(HEADER + waybill(2, "A"));
        assertThat(find("secret")).hasSize(2);

        rig().hub()
                .record(new Removal(true, List.of(gone)).toAction(Instant.now()))
                .join();

        assertThat(find("secret")).containsExactly(kept);
        assertThat(find("sea", "type:FWB")).containsExactly(kept);
    }

    @Test
    protected void hasNoGapAndNoDoubleAfterACrashADeletionAndARebuild() throws Exception {
        rig().send(waybill(0, "A"));
        assertHolds(1);
        stop();
        start();
        rig().send(waybill(1, "A"));
        assertHolds(2);

        // Opening again drops what was not saved, as a crash does.
        rig().hub().followers().forEach(Following::recover);
        rig().send(waybill(2, "A"));
        assertHolds(3);

        deleteIndexes();
        rig().send(waybill(3, "A"));
        await().ignoreExceptions().atMost(PATIENCE).untilAsserted(() -> assertHolds(4));

        rig().hub().followers().forEach(Following::rebuild);
        rig().send(waybill(4, "A"));
        assertHolds(5);
    }

    protected Rig rig() {
        return requireNonNull(rig);
    }

    /** Each of these waybills once, by field and by word. */
    protected void assertHolds(int count) throws Exception {
        for (String expression : List.of("type:FWB", "OSI")) {
            List<Position> all = new ArrayList<>();
            search().all(expression, PATIENCE, all::add);
            assertThat(all).as(expression).hasSize(count).doesNotHaveDuplicates();
        }
    }

    protected Search search() {
        return requireNonNull(search);
    }

    private void follow() throws IOException {
        indexes.clear();
        indexes.addAll(indexes());
        search = indexes.size() == 1
                ? Search.on(rig().hub(), indexes.get(0))
                : Search.on(rig().hub(), indexes.get(0), indexes.get(1));
    }

    private Position send(String to, String text) {
        return rig().sendTo(to, text, null);
    }

    private Position append(Position template, MessageState state, List<Position> closes) throws Exception {
        MessageRecord m = requireNonNull(rig().hub().message(template));
        MessageRecord.Links links = new MessageRecord.Links(0, null, null, closes, List.of());
        return rig().hub()
                .append(List.of(new MessageRecord(
                        m.arrival(),
                        m.from(),
                        state,
                        1,
                        m.size(),
                        false,
                        m.addressing(),
                        m.summary(),
                        links,
                        List.of(),
                        m.content())))
                .join();
    }

    private List<Position> find(String expression) throws Exception {
        return find(null, expression);
    }

    private List<Position> find(@Nullable String partner, String expression) throws Exception {
        for (Following following : rig().hub().followers()) {
            assertThat(following.catchUp(PATIENCE)).as(following.failure()).isZero();
        }
        return ids(search().find(expression, partner, null, 1000));
    }

    private static List<Position> ids(Search.Found found) {
        return found.hits().stream().map(Hit::id).toList();
    }
}
