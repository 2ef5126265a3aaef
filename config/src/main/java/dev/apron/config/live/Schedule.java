package dev.apron.config.live;

import dev.apron.config.Registry;
import dev.apron.config.history.Storage;
import dev.apron.config.history.Storage.Snapshot;
import dev.apron.config.model.Document;
import dev.apron.config.model.Packed;
import dev.apron.config.model.Values;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stored future changes, in the order in which they are due. Not thread-safe. */
final class Schedule<T> {
    private static final String PREFIX = "config/future/";
    private static final String LAST_NUMBER = "config/last-future";

    /** @param failure why it was not applied at its time; empty while it waits */
    record Plan<T>(long number, Instant at, Note note, Edit<T> edit, List<String> failure) {
        String id() {
            return idOf(number);
        }

        String key() {
            return PREFIX + number;
        }

        boolean waits() {
            return failure.isEmpty();
        }
    }

    private record Kept(long number, Instant at, Note note, Snapshot base, Snapshot wanted, List<String> failure) {}

    private final Storage<T> storage;
    private final Registry registry;
    private List<Plan<T>> plans = List.of();
    private long lastNumber;

    Schedule(Storage<T> storage, Registry registry) {
        this.storage = storage;
        this.registry = registry;
    }

    void load(T live) throws IOException {
        List<Plan<T>> loaded = new ArrayList<>();
        for (Map.Entry<String, byte[]> entry : registry.list(PREFIX).entrySet()) {
            Kept kept = Packed.read(entry.getKey(), entry.getValue(), Kept.class);
            String name = "future change " + idOf(kept.number());
            T base = shared(storage.load(name, kept.base()), live);
            Edit<T> edit = new Edit<>(base, storage.load(name, kept.wanted()), Document.named(name));
            loaded.add(plan(kept.number(), kept.at(), kept.note(), edit, kept.failure()));
        }
        byte[] last = registry.get(LAST_NUMBER);
        lastNumber = last == null ? 0 : Packed.read(LAST_NUMBER, last, Long.class);
        plans = sorted(loaded);
    }

    List<Plan<T>> plans() {
        return plans;
    }

    /** The plans as they would be with one more. */
    List<Plan<T>> with(Plan<T> plan) {
        List<Plan<T>> more = new ArrayList<>(plans);
        more.removeIf(other -> other.number() == plan.number());
        more.add(plan);
        return sorted(more);
    }

    @Nullable
    Plan<T> next() {
        return plans.stream().filter(Plan::waits).findFirst().orElse(null);
    }

    /** A plan that is not stored yet. */
    Plan<T> draft(Instant at, Note note, Edit<T> edit) {
        return new Plan<>(lastNumber + 1, at, note, edit, List.of());
    }

    /** Stores a draft, or notes the failure of a plan. */
    void put(Plan<T> plan, List<String> failure) throws IOException {
        Snapshot base = storage.snapshot(plan.edit().base());
        Snapshot wanted = storage.snapshot(plan.edit().wanted());
        Kept kept = new Kept(plan.number(), plan.at(), plan.note(), base, wanted, failure);
        long last = Math.max(lastNumber, plan.number());
        registry.write(Map.of(plan.key(), Packed.write(kept), LAST_NUMBER, Packed.write(last)), Set.of());
        lastNumber = last;
        plans = with(plan(plan.number(), plan.at(), plan.note(), plan.edit(), failure));
    }

    /** Follows a write of the caller's that removed these keys. */
    void forget(Set<String> keys) {
        plans = plans.stream().filter(plan -> !keys.contains(plan.key())).toList();
    }

    /** A plan holds on to no more than its edit: neither the file nor a second copy of what it leaves alone. */
    private Plan<T> plan(long number, Instant at, Note note, Edit<T> edit, List<String> failure) {
        Edit<T> lean = new Edit<>(edit.base(), shared(edit.wanted(), edit.base()), Document.named(idOf(number)));
        return new Plan<>(number, at, note, lean, failure);
    }

    private T shared(T value, T earlier) {
        return storage.model().cast(Values.share(storage.model().shape(), value, earlier));
    }

    private static String idOf(long number) {
        return "f" + number;
    }

    private static <T> List<Plan<T>> sorted(List<Plan<T>> plans) {
        return plans.stream()
                .sorted(Comparator.<Plan<T>, Instant>comparing(Plan::at).thenComparing(Plan::number))
                .toList();
    }
}
