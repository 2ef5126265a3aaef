package dev.apron.config.model;

import dev.apron.config.SecretRef;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds where a configuration refers to secrets. */
public final class SecretUses {
    private final Map<List<String>, SecretRef> found = new LinkedHashMap<>();

    private SecretUses() {}

    /** The references of {@code after} that {@code before} does not have in the same place, by their paths. */
    public static <T> Map<List<String>, SecretRef> added(Model<T> model, T before, T after) {
        SecretUses uses = new SecretUses();
        uses.search(model.shape(), List.of(), before, after);
        return uses.found;
    }

    public static <T> Map<List<String>, SecretRef> in(Model<T> model, T value) {
        return added(model, model.empty(), value);
    }

    private void search(Shape shape, List<String> path, @Nullable Object before, @Nullable Object after) {
        if (after == null || Values.same(shape, before, after)) {
            return;
        }
        if (after instanceof SecretRef ref) {
            found.put(path, ref);
        } else if (shape instanceof Group || shape instanceof Shape.Choice) {
            for (Setting setting : Group.of(shape, after).settings()) {
                Object old = before != null && before.getClass() == after.getClass() ? setting.in(before) : null;
                search(setting.shape(), setting.pathFrom(path), old, setting.in(after));
            }
        } else if (!(shape instanceof Shape.Scalar)) {
            Map<String, Object> old = before == null ? Map.of() : parts(shape, before);
            parts(shape, after)
                    .forEach((key, part) -> search(Values.child(shape), Values.extend(path, key), old.get(key), part));
        }
    }

    private static Map<String, Object> parts(Shape shape, Object collection) {
        Map<String, Object> children = Values.children(shape, collection);
        if (children != null) {
            return children;
        }
        Map<String, Object> numbered = new LinkedHashMap<>();
        ((Collection<?>) collection).forEach(item -> numbered.put(String.valueOf(numbered.size()), item));
        return numbered;
    }
}
