package dev.apron.config.merge;

import dev.apron.config.model.Group;
import dev.apron.config.model.Model;
import dev.apron.config.model.Setting;
import dev.apron.config.model.Shape;
import dev.apron.config.model.Trees;
import dev.apron.config.model.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The three-way merge: records setting by setting, maps by key, lists by the {@code id} of their items or by the items
 * themselves. A list whose items have no identity is one value.
 */
public final class Merge {
    /** The value is of use only if there are no conflicts. It is built of the objects of theirs where it can be. */
    public record Result<T>(T value, List<Conflict> conflicts) {}

    /** Whose edit holds where both cannot. */
    public enum Side {
        THEIRS,
        MINE
    }

    private final List<Conflict> conflicts = new ArrayList<>();
    private final Map<List<String>, Side> winners;

    private Merge(Map<List<String>, Side> winners) {
        this.winners = winners;
    }

    public static <T> Result<T> of(Model<T> model, T base, T theirs, T mine) {
        return of(model, base, theirs, mine, Map.of());
    }

    /** The winners decide the conflicts at their paths. */
    public static <T> Result<T> of(Model<T> model, T base, T theirs, T mine, Map<List<String>, Side> winners) {
        Merge merge = new Merge(winners);
        Object merged = merge.value(model.shape(), List.of(), base, theirs, mine);
        T value = merged == null ? theirs : model.cast(Values.share(model.shape(), merged, theirs));
        return new Result<>(value, List.copyOf(merge.conflicts));
    }

    private @Nullable Object value(
            Shape shape, List<String> path, @Nullable Object base, @Nullable Object theirs, @Nullable Object mine) {
        if (Values.same(shape, base, mine) || Values.same(shape, theirs, mine)) {
            return theirs;
        }
        if (Values.same(shape, base, theirs)) {
            return mine;
        }
        if (base == null) {
            return conflict("both added it, differently", shape, path, null, theirs, mine);
        }
        if (theirs == null || mine == null) {
            // A tool that sorts keys has not edited anything that would be worth keeping.
            if (base.equals(theirs == null ? mine : theirs)) {
                return null;
            }
            String cause = theirs == null ? "they removed what you changed" : "you removed what they changed";
            return conflict(cause, shape, path, base, theirs, mine);
        }
        if (Values.sameRecordType(shape, base, theirs) && Values.sameRecordType(shape, base, mine)) {
            return record(shape, path, base, theirs, mine);
        }
        Map<String, Object> old = Values.children(shape, base);
        Map<String, Object> their = Values.children(shape, theirs);
        Map<String, Object> my = Values.children(shape, mine);
        if (old == null || their == null || my == null || replacedDifferently(shape, old, their, my)) {
            return conflict("both changed it", shape, path, base, theirs, mine);
        }
        Map<String, Object> merged = children(Values.child(shape), path, old, their, my);
        return merged == null ? theirs : Values.collect(shape, merged);
    }

    private @Nullable Object record(Shape shape, List<String> path, Object base, Object theirs, Object mine) {
        Group group = Group.of(shape, base);
        int before = conflicts.size();
        @Nullable Object[] components = new Object[group.settings().size()];
        for (int i = 0; i < components.length; i++) {
            Setting setting = group.settings().get(i);
            components[i] = value(
                    setting.shape(), setting.pathFrom(path), setting.in(base), setting.in(theirs), setting.in(mine));
        }
        try {
            return conflicts.size() > before ? theirs : group.create(components);
        } catch (IllegalArgumentException e) {
            return conflict("the two edits do not fit together: " + e.getMessage(), shape, path, base, theirs, mine);
        }
    }

    /** Null after a conflict over the order. */
    private @Nullable Map<String, Object> children(
            Shape shape,
            List<String> path,
            Map<String, Object> base,
            Map<String, Object> theirs,
            Map<String, Object> mine) {
        Set<String> keys = new LinkedHashSet<>(theirs.keySet());
        keys.addAll(mine.keySet());
        Map<String, Object> kept = new HashMap<>();
        for (String key : keys) {
            Object child = value(shape, Values.extend(path, key), base.get(key), theirs.get(key), mine.get(key));
            if (child != null) {
                kept.put(key, child);
            }
        }
        List<String> order = Order.merge(
                List.copyOf(base.keySet()),
                Order.only(theirs.keySet(), kept.keySet()),
                Order.only(mine.keySet(), kept.keySet()));
        Side winner = winners.get(path);
        if (order == null && winner != null) {
            Set<String> theirOrMine = new LinkedHashSet<>((winner == Side.MINE ? mine : theirs).keySet());
            theirOrMine.addAll(keys);
            order = Order.only(theirOrMine, kept.keySet());
        }
        if (order == null) {
            conflicts.add(new Conflict(path, "both changed the order", keys(base), keys(theirs), keys(mine)));
            return null;
        }
        Map<String, Object> merged = new LinkedHashMap<>();
        order.forEach(key -> merged.put(key, kept.get(key)));
        return merged;
    }

    /**
     * In a list of single values an edit looks like a removal and an addition. If one makes [a] into [b] and the other
     * into [c], then [b, c] is what neither meant.
     */
    private static boolean replacedDifferently(
            Shape shape, Map<String, Object> base, Map<String, Object> theirs, Map<String, Object> mine) {
        return shape instanceof Shape.Sequence sequence
                && sequence.item() instanceof Shape.Scalar
                && base.keySet().stream().anyMatch(key -> !theirs.containsKey(key) && !mine.containsKey(key))
                && !added(base, theirs).equals(added(base, mine));
    }

    private static Set<String> added(Map<String, Object> base, Map<String, Object> side) {
        return side.keySet().stream().filter(key -> !base.containsKey(key)).collect(Collectors.toSet());
    }

    private static JsonNode keys(Map<String, Object> children) {
        return Trees.JSON.valueToTree(children.keySet());
    }

    private @Nullable Object conflict(
            String cause,
            Shape shape,
            List<String> path,
            @Nullable Object base,
            @Nullable Object theirs,
            @Nullable Object mine) {
        Side winner = winners.get(path);
        if (winner != null) {
            return winner == Side.MINE ? mine : theirs;
        }
        conflicts.add(
                new Conflict(path, cause, Diff.tree(shape, base), Diff.tree(shape, theirs), Diff.tree(shape, mine)));
        return theirs;
    }
}
