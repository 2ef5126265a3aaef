package dev.apron.config.merge;

import dev.apron.config.merge.Difference.Kind;
import dev.apron.config.model.Group;
import dev.apron.config.model.Model;
import dev.apron.config.model.Setting;
import dev.apron.config.model.Shape;
import dev.apron.config.model.Trees;
import dev.apron.config.model.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.IntNode;

/** Lists what differs between two configurations, by the identities that {@link Merge} goes by. */
public final class Diff {
    private final List<Difference> found = new ArrayList<>();

    private Diff() {}

    public static <T> List<Difference> between(Model<T> model, T before, T after) {
        Diff diff = new Diff();
        diff.compare(model.shape(), List.of(), before, after, null);
        return List.copyOf(diff.found);
    }

    private void compare(
            Shape shape,
            List<String> path,
            @Nullable Object before,
            @Nullable Object after,
            @Nullable Object fallback) {
        if (Values.same(shape, before, after)) {
            return;
        }
        if (before != null && after != null && compareParts(shape, path, before, after)) {
            return;
        }
        boolean added = before == null || Values.same(shape, before, fallback) || extended(shape, before, after);
        Kind kind = after == null ? Kind.REMOVED : added ? Kind.ADDED : Kind.CHANGED;
        found.add(new Difference(kind, path, tree(shape, before), tree(shape, after)));
    }

    /** False if the values are better shown whole. */
    private boolean compareParts(Shape shape, List<String> path, Object before, Object after) {
        if (Values.sameRecordType(shape, before, after)) {
            for (Setting setting : Group.of(shape, before).settings()) {
                compare(
                        setting.shape(),
                        setting.pathFrom(path),
                        setting.in(before),
                        setting.in(after),
                        setting.fallback());
            }
            return true;
        }
        Map<String, Object> old = Values.children(shape, before);
        Map<String, Object> now = Values.children(shape, after);
        if (old == null || now == null || isFlatList(shape)) {
            return false;
        }
        Shape child = Values.child(shape);
        Map<String, Integer> places = new HashMap<>();
        old.forEach((key, value) -> {
            places.put(key, places.size() + 1);
            if (!now.containsKey(key)) {
                compare(child, Values.extend(path, key), value, null, null);
            }
        });
        Set<String> unmoved = Order.unmoved(old.keySet(), now.keySet());
        int place = 0;
        for (Map.Entry<String, Object> entry : now.entrySet()) {
            List<String> at = Values.extend(path, entry.getKey());
            Integer former = places.get(entry.getKey());
            place++;
            if (former != null && !unmoved.contains(entry.getKey())) {
                found.add(new Difference(Kind.MOVED, at, IntNode.valueOf(former), IntNode.valueOf(place)));
            }
            compare(child, at, old.get(entry.getKey()), entry.getValue(), null);
        }
        return true;
    }

    private static boolean isFlatList(Shape shape) {
        return shape instanceof Shape.Sequence sequence && sequence.item() instanceof Shape.Scalar;
    }

    /** Whether a list of single values has only gained some. */
    private static boolean extended(Shape shape, Object before, @Nullable Object after) {
        if (!isFlatList(shape) || after == null) {
            return false;
        }
        Collection<?> old = (Collection<?>) before;
        return ((Collection<?>) after)
                .stream().filter(Set.copyOf(old)::contains).toList().equals(List.copyOf(old));
    }

    static @Nullable JsonNode tree(Shape shape, @Nullable Object value) {
        return value == null ? null : Trees.of(shape, value);
    }
}
