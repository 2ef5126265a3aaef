package dev.apron.config.history;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Registry;
import dev.apron.config.history.Storage.Snapshot;
import dev.apron.config.model.Packed;
import dev.apron.config.model.Values;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * All revisions of a configuration. Revision 0 is the empty one, and is not stored. Thread-safe.
 *
 * <p>A revision is stored as a patch on the one before. Once the patches since the last snapshot outweigh it, a new
 * snapshot is stored instead, so the disk grows with what was changed, and loading stays quick.
 */
public final class History<T> {
    private static final String HEAD = "config/head";
    private static final String ENTRY = "config/entry/";
    private static final String TREE = "config/tree/";
    private static final int LONGEST_CHAIN = 500;
    private static final int SMALL = 16 << 10;
    // Editors mostly start from a recent revision. These share most of their objects.
    private static final int REMEMBERED = 32;

    /** @param allowance the bytes that patches may still take before the next snapshot */
    private record Head(long revision, int model, int patches, long allowance) {}

    private record Link(int model, boolean patch, ObjectNode content) {}

    /** A revision with its number. */
    public record Numbered<T>(long number, T value) {}

    private final Storage<T> storage;
    private final Registry registry;
    private final Map<Long, T> recent = new LinkedHashMap<>(REMEMBERED, 0.75f, true);
    private Head head = new Head(0, 0, 0, 0);
    private @Nullable ObjectNode headTree;
    private volatile Numbered<T> latest;

    private History(Storage<T> storage, Registry registry) {
        this.storage = storage;
        this.registry = registry;
        this.latest = new Numbered<>(0, storage.model().empty());
    }

    /** Only reads, so a node that stands by may do it too. */
    public static <T> History<T> open(Storage<T> storage, Registry registry) throws IOException {
        History<T> history = new History<>(storage, registry);
        history.refresh();
        return history;
    }

    public Storage<T> storage() {
        return storage;
    }

    public Numbered<T> latest() {
        return latest;
    }

    /** Takes in what was stored by another, or by an append that failed halfway. */
    public synchronized void refresh() throws IOException {
        byte[] bytes = registry.get(HEAD);
        Head stored = bytes == null ? head : Packed.read(HEAD, bytes, Head.class);
        if (!stored.equals(head)) {
            Snapshot snapshot = snapshot(stored.revision());
            advance(stored, snapshot.tree(), load(stored.revision(), snapshot));
        }
    }

    public synchronized T at(long revision) throws IOException, InvalidConfiguration {
        if (revision < 0 || revision > head.revision()) {
            throw new InvalidConfiguration("there is no revision " + revision + "; the latest is " + head.revision());
        }
        T value = revision == 0 ? storage.model().empty() : recent.get(revision);
        if (value == null) {
            value = load(revision, snapshot(revision));
            remember(revision, value);
        }
        return value;
    }

    /** Newest first, starting below {@code before}. */
    public List<Entry> entries(long before, int limit) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (long revision = Math.min(before - 1, latest.number());
                revision > 0 && entries.size() < limit;
                revision--) {
            entries.add(read(ENTRY, revision, Entry.class));
        }
        return entries;
    }

    /**
     * Stores the next revision, and the other puts and removals with it: all or nothing. After an exception,
     * {@link #refresh} tells which.
     */
    public synchronized void append(Entry entry, T value, Map<String, byte[]> puts, Set<String> removals)
            throws IOException {
        long revision = entry.revision();
        if (revision != head.revision() + 1) {
            throw new IllegalArgumentException("revision " + revision + " cannot follow " + head.revision());
        }
        int model = storage.version();
        ObjectNode tree = storage.model().json(value);
        byte[] link = headTree == null || head.model() != model || head.patches() >= LONGEST_CHAIN
                ? null
                : Packed.write(new Link(model, true, Patch.between(headTree, tree)));
        Head next;
        if (link != null && link.length <= head.allowance()) {
            next = new Head(revision, model, head.patches() + 1, head.allowance() - link.length);
        } else {
            link = Packed.write(new Link(model, false, tree));
            next = new Head(revision, model, 0, Math.max(SMALL, link.length));
        }
        Map<String, byte[]> all = new HashMap<>(puts);
        all.put(key(TREE, revision), link);
        all.put(key(ENTRY, revision), Packed.write(entry));
        all.put(HEAD, Packed.write(next));
        registry.write(all, removals);
        advance(next, tree, value);
    }

    private void advance(Head next, ObjectNode tree, T value) {
        head = next;
        headTree = tree;
        latest = new Numbered<>(next.revision(), value);
        remember(next.revision(), value);
    }

    private void remember(long revision, T value) {
        recent.put(revision, value);
        if (recent.size() > REMEMBERED) {
            recent.remove(recent.keySet().iterator().next());
        }
    }

    private T load(long revision, Snapshot snapshot) throws IOException {
        T value = storage.load("revision " + revision, snapshot);
        return storage.model().cast(Values.share(storage.model().shape(), value, latest.value()));
    }

    private Snapshot snapshot(long revision) throws IOException {
        Deque<JsonNode> patches = new ArrayDeque<>();
        Link link = read(TREE, revision, Link.class);
        while (link.patch()) {
            patches.push(link.content());
            link = read(TREE, revision - patches.size(), Link.class);
        }
        JsonNode tree = link.content();
        for (JsonNode patch : patches) {
            tree = Patch.apply(tree, patch);
        }
        return new Snapshot(link.model(), (ObjectNode) tree);
    }

    private <V> V read(String kind, long revision, Class<V> type) throws IOException {
        String key = key(kind, revision);
        byte[] bytes = registry.get(key);
        if (bytes == null) {
            throw new IOException("the stored " + key + " is missing; restore a backup");
        }
        return Packed.read(key, bytes, type);
    }

    private static String key(String kind, long revision) {
        return kind + String.format(Locale.ROOT, "%012d", revision);
    }
}
