package dev.apron.config.live;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Problem;
import dev.apron.config.Registry;
import dev.apron.config.SecretRef;
import dev.apron.config.Words;
import dev.apron.config.history.Entry;
import dev.apron.config.history.History;
import dev.apron.config.live.Schedule.Plan;
import dev.apron.config.merge.Diff;
import dev.apron.config.merge.Difference;
import dev.apron.config.model.Model;
import dev.apron.config.model.SecretUses;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes changes into a running application, one at a time: merge, validate, prepare, store, switch. Thread-safe.
 *
 * <p>The one write that stores a revision decides. Before it, a failure or a crash leaves the old revision; after it,
 * the new. The same write removes a future change from the schedule, which is why each is applied exactly once.
 */
public final class LiveConfiguration<T> {
    private static final Logger LOG = LoggerFactory.getLogger(LiveConfiguration.class);
    private static final int MOST_FUTURE_CHANGES = 200;
    private static final int PATHS_IN_HISTORY = 5;
    // A time that passed while the command was on its way means now. An older one is a mistake.
    private static final Duration JUST_NOW = Duration.ofMinutes(1);

    private final History<T> history;
    private final Model<T> model;
    private final Registry registry;
    private final Stage<T> stage;
    private final InstantSource clock;
    private final Schedule<T> schedule;
    private volatile List<FutureChange> futureChanges = List.of();
    /** Whether the registry may hold what memory does not, as after a write that failed. */
    private boolean inDoubt = true;

    private long running = -1;
    private boolean closed;

    private LiveConfiguration(History<T> history, Registry registry, Stage<T> stage, InstantSource clock) {
        this.history = history;
        this.model = history.storage().model();
        this.registry = registry;
        this.stage = stage;
        this.clock = clock;
        this.schedule = new Schedule<>(history.storage(), registry);
    }

    /** Puts the latest stored revision on the stage. Only one may be open on a registry. */
    public static <T> LiveConfiguration<T> resume(
            History<T> history, Registry registry, Stage<T> stage, InstantSource clock) throws IOException {
        LiveConfiguration<T> live = new LiveConfiguration<>(history, registry, stage, clock);
        live.settle();
        return live;
    }

    public History<T> history() {
        return history;
    }

    /** As last checked, in the order in which they are due. Never waits. */
    public List<FutureChange> futureChanges() {
        return futureChanges;
    }

    /** The references to secrets that each waiting future change brings in, by its id and their paths. */
    public synchronized Map<String, Map<List<String>, SecretRef>> futureSecrets() throws IOException {
        settle();
        Map<String, Map<List<String>, SecretRef>> secrets = new LinkedHashMap<>();
        for (Plan<T> plan : schedule.plans()) {
            if (plan.waits()) {
                secrets.put(
                        plan.id(),
                        SecretUses.added(model, plan.edit().base(), plan.edit().wanted()));
            }
        }
        return secrets;
    }

    /** When this returns, the change is stored and serving. After an {@link IOException} it may yet turn out stored. */
    public Outcome apply(Edit<T> edit, Note note) throws IOException, InvalidConfiguration {
        return apply(edit, note, Map.of(), Set.of());
    }

    /** With more entries of the registry to write, if and only if the change is accepted. */
    synchronized Outcome apply(Edit<T> edit, Note note, Map<String, byte[]> puts, Set<String> removals)
            throws IOException, InvalidConfiguration {
        settle();
        T live = history.latest().value();
        T merged = checked(edit, live, note);
        List<Difference> changes = Diff.between(model, live, merged);
        if (!changes.isEmpty()) {
            Entry entry = entry(note, changes);
            Stage.Prepared prepared = prepare(entry.revision(), merged, edit, note);
            try {
                write(() -> history.append(entry, merged, puts, removals));
            } catch (IOException | RuntimeException e) {
                prepared.abort();
                throw e;
            }
            prepared.commit();
            running = entry.revision();
            LOG.info("Revision {} is live, by {}: {}", running, Words.quote(note.by()), entry.paths());
        } else if (!puts.isEmpty() || !removals.isEmpty()) {
            write(() -> registry.write(puts, removals));
        }
        schedule.forget(removals);
        Outcome.State state = changes.isEmpty() ? Outcome.State.UNCHANGED : Outcome.State.APPLIED;
        return new Outcome(state, running, null, changes, recheck());
    }

    /** Checks a change as {@link #apply} or, given a time, as {@link #schedule} does, and stops there. */
    public synchronized Outcome dryRun(Edit<T> edit, Note note, @Nullable Instant at)
            throws IOException, InvalidConfiguration {
        settle();
        Plan<T> plan = schedule.draft(at == null ? Instant.MIN : notPast(at), note, edit);
        List<Plan<T>> plans = schedule.with(plan);
        T before = history.latest().value();
        for (Plan<T> earlier : plans.subList(0, plans.indexOf(plan))) {
            before = foresee(earlier, before, new ArrayList<>());
        }
        List<Difference> changes = Diff.between(model, before, checked(edit, before, note));
        return new Outcome(Outcome.State.DRY_RUN, running, null, changes, newlyBlocked(forecast(plans)));
    }

    /** Stores a change for later, if it would be accepted then as things stand. */
    public synchronized Outcome schedule(Edit<T> edit, Note note, Instant at) throws IOException, InvalidConfiguration {
        List<Difference> changes = dryRun(edit, note, at).changes();
        if (changes.isEmpty()) {
            return new Outcome(Outcome.State.UNCHANGED, running, null, changes, List.of());
        }
        if (schedule.plans().size() >= MOST_FUTURE_CHANGES) {
            throw new InvalidConfiguration(
                    "there are " + MOST_FUTURE_CHANGES + " future changes already; cancel some, or join them");
        }
        Plan<T> plan = schedule.draft(at, note, edit);
        write(() -> schedule.put(plan, List.of()));
        LOG.info("Future change {} is due at {}, by {}", plan.id(), at, Words.quote(note.by()));
        return new Outcome(Outcome.State.SCHEDULED, running, plan.id(), changes, recheck());
    }

    /** Gives the future changes that are blocked without it. */
    public synchronized List<FutureChange> cancel(String id, String by) throws IOException, InvalidConfiguration {
        settle();
        Plan<T> plan = schedule.plans().stream()
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new InvalidConfiguration("there is no future change " + Words.quote(id)
                        + "; if it is not in `apron config scheduled`, it was applied or cancelled"));
        write(() -> registry.write(Map.of(), Set.of(plan.key())));
        schedule.forget(Set.of(plan.key()));
        LOG.info("Future change {} is cancelled, by {}", id, Words.quote(by));
        return recheck();
    }

    /** Applies the future changes whose time has come, and tells when the next is due. */
    public synchronized @Nullable Instant applyDue() throws IOException {
        settle();
        for (Plan<T> next = schedule.next(); next != null; next = schedule.next()) {
            Plan<T> plan = next;
            if (plan.at().isAfter(clock.instant())) {
                return plan.at();
            }
            Note note = plan.note();
            String comment = (note.comment() + " (future change " + plan.id() + ")").strip();
            try {
                apply(plan.edit(), new Note(note.by(), comment, note.decisions()), Map.of(), Set.of(plan.key()));
            } catch (InvalidConfiguration e) {
                LOG.error("Future change {} was due at {} and failed: {}", plan.id(), plan.at(), e.reasons());
                write(() -> schedule.put(plan, e.reasons()));
                recheck();
            }
        }
        return null;
    }

    /** Waits for a change that is under way, and takes no more. */
    public synchronized void close() {
        closed = true;
    }

    public synchronized void tend() {
        if (!closed) {
            stage.tend();
        }
    }

    /** Checks the future changes again, and gives those that have become blocked. */
    public synchronized List<FutureChange> recheck() {
        List<FutureChange> forecast = forecast(schedule.plans());
        List<FutureChange> blocked = newlyBlocked(forecast);
        blocked.forEach(change ->
                LOG.warn("Future change {}, due at {}, is blocked: {}", change.id(), change.at(), change.reasons()));
        futureChanges = forecast;
        return blocked;
    }

    private List<FutureChange> newlyBlocked(List<FutureChange> forecast) {
        List<String> ready = futureChanges.stream()
                .filter(change -> change.state() == FutureChange.State.READY)
                .map(FutureChange::id)
                .toList();
        return forecast.stream()
                .filter(change -> change.state() == FutureChange.State.BLOCKED && ready.contains(change.id()))
                .toList();
    }

    private List<FutureChange> forecast(List<Plan<T>> plans) {
        List<FutureChange> forecast = new ArrayList<>();
        T value = history.latest().value();
        for (Plan<T> plan : plans) {
            List<String> reasons = new ArrayList<>(plan.failure());
            value = foresee(plan, value, reasons);
            FutureChange.State state = !plan.waits()
                    ? FutureChange.State.FAILED
                    : reasons.isEmpty() ? FutureChange.State.READY : FutureChange.State.BLOCKED;
            List<Difference> changes =
                    Diff.between(model, plan.edit().base(), plan.edit().wanted());
            Note note = plan.note();
            forecast.add(new FutureChange(plan.id(), plan.at(), note.by(), note.comment(), state, reasons, changes));
        }
        return List.copyOf(forecast);
    }

    /** The configuration after the plan's time. If the plan would fail, that is the one before, and there are reasons. */
    private T foresee(Plan<T> plan, T before, List<String> reasons) {
        try {
            return plan.waits() ? checked(plan.edit(), before, plan.note()) : before;
        } catch (InvalidConfiguration e) {
            reasons.addAll(e.reasons());
            return before;
        }
    }

    private Stage.Prepared prepare(long revision, T value, Edit<T> edit, Note note) throws InvalidConfiguration {
        try {
            return stage.prepare(revision, value, note);
        } catch (InvalidConfiguration e) {
            // The stage does not know the lines.
            edit.refuse(e.problems());
            throw e;
        }
    }

    private T checked(Edit<T> edit, T before, Note note) throws InvalidConfiguration {
        T after = edit.onto(model, before);
        edit.refuse(stage.objections(before, after, note));
        return after;
    }

    private Instant notPast(Instant at) throws InvalidConfiguration {
        if (at.isBefore(clock.instant().minus(JUST_NOW))) {
            throw new InvalidConfiguration(at + " is in the past; give a later time, or none to apply the change now");
        }
        return at;
    }

    private Entry entry(Note note, List<Difference> changes) {
        List<String> paths = changes.stream()
                .limit(PATHS_IN_HISTORY)
                .map(change -> Problem.dotted(change.path()))
                .toList();
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        return new Entry(running + 1, now, note.by(), note.comment(), changes.size(), paths);
    }

    private interface Write {
        void run() throws IOException;
    }

    private void write(Write write) throws IOException {
        inDoubt = true;
        write.run();
        inDoubt = false;
    }

    /** Makes sure that what runs is what is stored. */
    private void settle() throws IOException {
        if (closed) {
            throw new IOException("the hub is stopping");
        }
        if (inDoubt) {
            history.refresh();
            History.Numbered<T> latest = history.latest();
            schedule.load(latest.value());
            if (latest.number() != running) {
                stage.resume(latest.number(), latest.value());
                running = latest.number();
            }
            inDoubt = false;
            recheck();
        }
    }
}
