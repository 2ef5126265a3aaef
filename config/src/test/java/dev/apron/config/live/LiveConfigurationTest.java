package dev.apron.config.live;

import static dev.apron.config.Depot.MODEL;
import static dev.apron.config.Depot.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.apron.config.Depot;
import dev.apron.config.InvalidConfiguration;
import dev.apron.config.MemoryRegistry;
import dev.apron.config.MemoryRegistry.Fault;
import dev.apron.config.Problem;
import dev.apron.config.history.Entry;
import dev.apron.config.history.History;
import dev.apron.config.history.Storage;
import dev.apron.config.live.Outcome.State;
import dev.apron.config.model.Document;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LiveConfigurationTest {
    private static final Note ANA = new Note("ana", "");
    private static final Instant MIDNIGHT = Instant.parse("2027-03-01T00:00:00Z");
    private static final String START = "customers: {a: {name: A, codes: [X]}, b: {name: B}}";

    private final MemoryRegistry registry = new MemoryRegistry();
    private final List<String> steps = new ArrayList<>();
    private Instant now = MIDNIGHT.minusSeconds(3600);
    private boolean canStart = true;
    private Depot serving;
    private LiveConfiguration<Depot> live;

    private final class Recording implements Stage<Depot> {
        @Override
        public void resume(long revision, Depot value) {
            serving = value;
        }

        @Override
        public List<Problem> objections(Depot before, Depot after, Note note) {
            return List.of();
        }

        @Override
        public Prepared prepare(long revision, Depot value, Note note) throws InvalidConfiguration {
            if (!canStart) {
                throw new InvalidConfiguration("the port is taken");
            }
            return new Prepared() {
                @Override
                public void commit() {
                    steps.add("commit " + revision);
                    serving = value;
                }

                @Override
                public void abort() {
                    steps.add("abort " + revision);
                }
            };
        }
    }

    @BeforeEach
    void start() throws Exception {
        restart();
        submitFile(START);
        steps.clear();
    }

    private void restart() throws IOException {
        History<Depot> history = History.open(new Storage<>(MODEL, List.of()), registry);
        live = LiveConfiguration.resume(history, registry, new Recording(), () -> now);
    }

    private Outcome submitFile(String yaml) throws Exception {
        return StartupFile.submit(live, registry, Document.parse("start.yaml", yaml), ANA);
    }

    private Edit<Depot> edit(String yaml) throws Exception {
        return Edit.of(live.history(), Document.parse("f.yaml", yaml));
    }

    /** An edit of the first revision. */
    private Edit<Depot> replacing(String old, String text) throws Exception {
        return edit("baseRevision: 1\n" + START.replace(old, text));
    }

    private String nameOf(String customer) {
        return serving.customers().get(customer).name();
    }

    @Test
    void twoValidEditsThatMakeAnInvalidWholeAreRefused() throws Exception {
        live.apply(replacing("[X]", "[X, Z]"), ANA);

        assertThatThrownBy(() -> live.apply(replacing("name: B", "name: B, codes: [Z]"), ANA))
                .hasMessage("f.yaml:2: customers.b.codes: Z belongs to a");
        assertThat(steps).containsExactly("commit 2");
    }

    @Test
    void aFileWithNoBaseOnlyAdds() throws Exception {
        live.apply(edit("customers: {a: {name: A, codes: [Y], vip: true}, c: {}}"), ANA);

        assertThat(serving).isEqualTo(read("customers: {a: {name: A, codes: [X, Y], vip: true}, b: {name: B}, c: {}}"));
        assertThatThrownBy(() -> edit("customers: {a: {name: Other, vip: false}}"))
                .hasMessageContainingAll("customers.a.name", "theirs: A; mine: Other", "customers.a.vip");
    }

    @Test
    void neitherADryRunNorARepeatMakesARevision() throws Exception {
        assertThat(live.dryRun(replacing("name: A", "name: Z"), ANA, null).changes())
                .hasSize(1);
        assertThat(live.apply(replacing("name: A", "name: Z"), ANA).state()).isEqualTo(State.APPLIED);
        assertThat(live.apply(replacing("name: A", "name: Z"), ANA).state()).isEqualTo(State.UNCHANGED);
        assertThat(steps).containsExactly("commit 2");
    }

    @Test
    void aChangeThatCannotStartIsNotStored() throws Exception {
        canStart = false;

        assertThatThrownBy(() -> live.apply(replacing("name: A", "name: Z"), ANA))
                .hasMessage("the port is taken");
        restart();
        assertThat(nameOf("a")).isEqualTo("A");
    }

    @Test
    void afterAFailedWriteWhatRunsIsWhatTurnsOutStored() throws Exception {
        for (Fault fault : List.of(Fault.LOSE_THE_WRITE, Fault.LOSE_THE_ANSWER)) {
            registry.failNextWrite(fault);
            assertThatThrownBy(() -> live.apply(replacing("name: A", "name: Z"), ANA))
                    .isInstanceOf(IOException.class);
            live.applyDue();

            assertThat(nameOf("a")).isEqualTo(fault == Fault.LOSE_THE_WRITE ? "A" : "Z");
        }
        assertThat(live.apply(replacing("name: B", "name: Y"), ANA).revision()).isEqualTo(3);
        assertThat(steps).containsExactly("abort 2", "abort 2", "commit 3");
    }

    @Test
    void revertTakesBackOneRevisionOrAllSinceOne() throws Exception {
        live.apply(replacing("name: A", "name: Z"), ANA);
        live.apply(replacing("name: B", "name: Y"), ANA);

        live.apply(Edit.undoing(live.history(), 2), ANA);
        assertThat(List.of(nameOf("a"), nameOf("b"))).containsExactly("A", "Y");

        assertThat(live.apply(Edit.backTo(live.history(), 1), ANA).revision()).isEqualTo(5);
        assertThat(serving).isEqualTo(read(START));
    }

    @Test
    void aFutureChangeIsMergedAtItsTime() throws Exception {
        live.schedule(replacing("name: A", "name: Z"), new Note("ben", "new handler"), MIDNIGHT);
        live.apply(replacing("name: B", "name: Y"), ANA);
        assertThat(live.applyDue()).isEqualTo(MIDNIGHT);
        assertThat(nameOf("a")).isEqualTo("A");

        now = MIDNIGHT;
        live.applyDue();

        assertThat(List.of(nameOf("a"), nameOf("b"))).containsExactly("Z", "Y");
        assertThat(live.futureChanges()).isEmpty();
        assertThat(live.history().entries(Long.MAX_VALUE, 1))
                .containsExactly(new Entry(
                        3, MIDNIGHT, "ben", "new handler (future change f1)", 1, List.of("customers.a.name")));
    }

    @Test
    void aFutureChangeIsAppliedOnceThoughTheHubWasDownAndWritesFail() throws Exception {
        live.schedule(replacing("name: A", "name: Z"), ANA, MIDNIGHT);
        now = MIDNIGHT.plus(Duration.ofDays(2));
        for (Fault fault : List.of(Fault.LOSE_THE_WRITE, Fault.LOSE_THE_ANSWER)) {
            restart();
            registry.failNextWrite(fault);
            assertThatThrownBy(live::applyDue).isInstanceOf(IOException.class);
        }
        restart();
        assertThat(nameOf("a")).isEqualTo("Z");

        live.apply(Edit.undoing(live.history(), 2), ANA);
        restart();
        live.applyDue();

        assertThat(nameOf("a")).isEqualTo("A");
        assertThat(live.history().latest().number()).isEqualTo(3);
    }

    @Test
    void aFutureChangeThatNoLongerMergesIsReportedAtOnceAndRecovers() throws Exception {
        live.schedule(replacing("name: A", "name: Z"), ANA, MIDNIGHT);

        assertThat(live.dryRun(replacing("name: A", "name: Q"), ANA, null).blocks())
                .hasSize(1);
        assertThat(live.apply(replacing("name: A", "name: Q"), ANA).blocks())
                .flatMap(FutureChange::reasons)
                .singleElement()
                .asString()
                .contains("f1: customers.a.name", "base: A; theirs: Q; mine: Z");

        live.apply(Edit.undoing(live.history(), 2), ANA);
        assertThat(live.futureChanges()).map(FutureChange::state).containsExactly(FutureChange.State.READY);
    }

    @Test
    @Tag("slow")
    void onlySoManyFutureChangesCanWait() throws Exception {
        for (int i = 0; i < 200; i++) {
            live.schedule(replacing("name: A", "name: Z" + i), ANA, MIDNIGHT.minusSeconds(i));
        }
        assertThatThrownBy(() -> live.schedule(replacing("name: A", "name: Y"), ANA, MIDNIGHT.minusSeconds(200)))
                .hasMessageContaining("200 future changes");
    }

    @Test
    void aFutureChangeThatFailsAtItsTimeStaysListedAndNeverComesLate() throws Exception {
        live.schedule(replacing("name: A", "name: Z"), ANA, MIDNIGHT);
        now = MIDNIGHT;
        canStart = false;
        live.applyDue();

        canStart = true;
        restart();
        live.applyDue();

        assertThat(nameOf("a")).isEqualTo("A");
        assertThat(live.futureChanges()).flatMap(FutureChange::reasons).containsExactly("the port is taken");
        live.cancel("f1", "ana");
        restart();
        assertThat(live.futureChanges()).isEmpty();
    }

    @Test
    void futureChangesAreCheckedAgainstThoseBeforeThem() throws Exception {
        live.schedule(edit("customers: {c: {}}"), ANA, MIDNIGHT);

        assertThatThrownBy(() -> live.schedule(edit("rules: [{id: r, to: c}]"), ANA, MIDNIGHT.minusSeconds(1)))
                .hasMessageContaining("no customer c");
        assertThat(live.schedule(edit("rules: [{id: r, to: c}]"), ANA, MIDNIGHT).id())
                .isEqualTo("f2");
        assertThat(live.cancel("f1", "ana")).map(FutureChange::id).containsExactly("f2");
        assertThatThrownBy(() -> live.schedule(edit("customers: {d: {}}"), ANA, now.minusSeconds(600)))
                .hasMessageContaining("in the past");
    }

    @Test
    void theStartupFileNeverUndoesAnEditAndBringsItsOwn() throws Exception {
        live.apply(replacing("name: A", "name: Z"), ANA);
        restart();
        assertThat(submitFile(START).state()).isEqualTo(State.UNCHANGED);

        submitFile(START.replace(", b: {name: B}", ""));
        assertThat(serving).isEqualTo(read("customers: {a: {name: Z, codes: [X]}}"));

        assertThatThrownBy(() -> submitFile("customers: {a: {name: Q, codes: [X]}}"))
                .isInstanceOf(Conflicting.class);
        submitFile("baseRevision: 3\ncustomers: {a: {name: Q, codes: [X]}}");
        assertThat(nameOf("a")).isEqualTo("Q");
    }
}
