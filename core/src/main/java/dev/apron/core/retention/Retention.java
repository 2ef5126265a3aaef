package dev.apron.core.retention;

import static java.util.Objects.requireNonNullElse;

import dev.apron.config.Registry;
import dev.apron.config.live.Repeater;
import dev.apron.core.follower.Following;
import dev.apron.core.hub.Hub;
import dev.apron.core.journal.Action;
import dev.apron.core.journal.Position;
import dev.apron.core.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sweeps by itself, and takes legal holds and erasures. Thread-safe, and blocks. */
public final class Retention implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Retention.class);
    private static final Duration SHORTEST_REST = Duration.ofSeconds(1);
    private static final Duration LONGEST_REST = Duration.ofMinutes(10);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** A sweep reads again what it has spared, so it rests this many times as long as it has worked. */
    private static final int RESTING = 20;

    /** Reads a journal from which nothing is removed meanwhile. */
    public interface Reading {
        void run() throws IOException;
    }

    private final Hub hub;
    private final Registry registry;
    private final Shredder shredder;
    private final Forgetting forgetting;
    private final Calendar calendar;
    private final Following following;
    private final Repeater rounds = new Repeater("retention", SHORTEST_REST, this::sweepIfDue);

    /** Held for a whole sweep. */
    private final Lock sweeping = new ReentrantLock(true);

    /** Held from deciding on some records until they are gone, so that a hold that was confirmed is never missed. */
    private final Lock deciding = new ReentrantLock(true);

    private volatile Instructions instructions;
    private volatile Policy policy;

    private long dueAt = System.nanoTime();
    private boolean failing;

    /** The hub must have its configuration, and outlast this. */
    public Retention(Hub hub, Store store) throws IOException {
        this.hub = hub;
        registry = store.registry();
        shredder = new Shredder(hub, store);
        forgetting = new Forgetting(store);
        instructions = Instructions.load(registry);
        policy = new Policy(hub.switchboard().revision().configuration(), instructions);
        calendar = new Calendar(registry, policy);
        following = hub.follow(calendar);
        rounds.start();
    }

    public Instructions instructions() {
        return instructions;
    }

    /** False if there is a hold of that name already. */
    public boolean hold(LegalHold hold) throws IOException {
        Map<String, String> details = new TreeMap<>(Map.of("hold", hold.name()));
        BiConsumer<String, @Nullable Object> criterion =
                (name, value) -> details.compute(name, (key, none) -> value == null ? null : value.toString());
        criterion.accept("partner", hold.partner());
        criterion.accept("awb", hold.awb());
        criterion.accept("message", hold.message());
        criterion.accept("since", hold.since());
        criterion.accept("until", hold.until());
        return instruct(
                new Action(hold.at(), hold.by(), hold.why(), "legal-hold", details),
                before -> !before.holds().containsKey(hold.name()),
                next -> next.holds().put(hold.name(), hold));
    }

    /** False if there is no such hold. */
    public boolean lift(String name, String by, String why) throws IOException {
        return instruct(
                new Action(hub.clock().instant(), by, why, "lift-legal-hold", Map.of("hold", name)),
                before -> before.holds().containsKey(name),
                next -> next.holds().remove(name));
    }

    /** Removes the content of all that a partner has sent so far. After a crash or a failure it goes on by itself. */
    public Erased erase(String partner, String by, String why) throws IOException, InterruptedException {
        Position end = hub.committed();
        sweeping.lock();
        try {
            instruct(
                    new Action(hub.clock().instant(), by, why, "erase", Map.of("partner", partner)),
                    before -> true,
                    next -> next.erasures().put(partner, end));
            if (following.catchUp(PATIENCE) > 0) {
                throw new IOException("retention is behind the journal, and goes on with the erasure by itself");
            }
            return sweep().erased(partner);
        } finally {
            sweeping.unlock();
        }
    }

    /** For a copy of the journal, which must not hold a waiting delivery whose content went while it was being made. */
    public void pausedFor(Reading reading) throws IOException {
        sweeping.lock();
        try {
            reading.run();
        } finally {
            sweeping.unlock();
        }
    }

    @Override
    public void close() {
        rounds.close();
    }

    static void record(Hub hub, Action action) throws IOException {
        try {
            hub.record(action).join();
        } catch (CompletionException e) {
            throw new IOException(requireNonNullElse(e.getCause(), e).getMessage(), e);
        }
    }

    private boolean instruct(Action action, Predicate<Instructions> applies, Consumer<Instructions> change)
            throws IOException {
        deciding.lock();
        try {
            if (!applies.test(instructions)) {
                return false;
            }
            record(hub, action);
            instructions = instructions.change(registry, change);
            return true;
        } finally {
            deciding.unlock();
        }
    }

    private Duration sweepIfDue() throws InterruptedException {
        long began = System.nanoTime();
        if ((began - dueAt < 0 && isCurrent(policy)) || !sweeping.tryLock()) {
            return SHORTEST_REST;
        }
        try {
            boolean complete = following.catchUp(SHORTEST_REST) == 0;
            long working = System.nanoTime();
            sweep();
            forgetting.run(hub.clock().instant(), hub.committed());
            Duration rest = complete && instructions.erasures().isEmpty()
                    ? Collections.min(List.of(policy.shortest().dividedBy(10), LONGEST_REST))
                    : SHORTEST_REST;
            dueAt = began + Math.max(rest.toNanos(), (System.nanoTime() - working) * RESTING);
            failing = false;
        } catch (IOException | RuntimeException e) {
            if (!failing && !rounds.isClosed()) {
                LOG.warn("Content that is due cannot be removed just now: {}", e.toString());
            }
            failing = true;
        } finally {
            sweeping.unlock();
        }
        return SHORTEST_REST;
    }

    private boolean isCurrent(Policy known) {
        return known.isFrom(hub.switchboard().revision().configuration(), instructions);
    }

    private Sweep sweep() throws IOException {
        shredder.recover();
        if (!isCurrent(policy)) {
            policy = new Policy(hub.switchboard().revision().configuration(), instructions);
        }
        Instant now = hub.clock().instant();
        Sweep sweep = new Sweep(hub, shredder, policy, now);
        Calendar.Agenda agenda = calendar.agenda(policy, now);
        for (Calendar.Visit visit : agenda.visits()) {
            visit(visit, sweep);
        }
        for (Map.Entry<String, Position> erasure :
                policy.instructions().erasures().entrySet()) {
            String partner = erasure.getKey();
            if (erasure.getValue().compareTo(agenda.reached()) <= 0
                    && sweep.erased(partner).isComplete()) {
                instruct(
                        new Action(hub.clock().instant(), "retention", "", "erased", Map.of("partner", partner)),
                        before -> true,
                        next -> next.erasures().remove(partner));
            }
        }
        return sweep;
    }

    private void visit(Calendar.Visit visit, Sweep sweep) throws IOException {
        Calendar.Dates left = new Calendar.Dates();
        Position last = Collections.min(List.of(visit.last, hub.committed()));
        for (var records = hub.archive().next(visit.after, last);
                !records.isEmpty();
                records = hub.archive().next(records.get(records.size() - 1).position(), last)) {
            if (rounds.isClosed()) {
                throw new IOException("the hub is stopping, and goes on with the removal after its next start");
            }
            deciding.lock();
            try {
                sweep.take(records, instructions.holds().values(), left);
            } finally {
                deciding.unlock();
            }
        }
        shredder.purge();
        visit.end(left);
    }
}
