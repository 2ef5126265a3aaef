package dev.apron.config.model;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compares values, and takes them apart into the children that keep their identity through edits. */
public final class Values {
    static final String ID = "id";

    private Values() {}

    /** Equality in which the order of a map counts, and the trailing zeros of a number do not. */
    public static boolean same(Shape shape, @Nullable Object a, @Nullable Object b) {
        if (identical(a, b)) {
            return true;
        }
        if (a == null || b == null) {
            return false;
        }
        if (shape instanceof Shape.Scalar scalar) {
            return a instanceof BigDecimal number
                    ? number.compareTo((BigDecimal) b) == 0
                    : scalar.format().apply(a).equals(scalar.format().apply(b));
        }
        if (shape instanceof Shape.Sequence sequence) {
            return sameItems(sequence.item(), (Collection<?>) a, (Collection<?>) b);
        }
        if (shape instanceof Shape.Mapping mapping) {
            return sameItems(mapping.key(), ((Map<?, ?>) a).keySet(), ((Map<?, ?>) b).keySet())
                    && sameItems(mapping.value(), ((Map<?, ?>) a).values(), ((Map<?, ?>) b).values());
        }
        if (a.getClass() != b.getClass()) {
            return false;
        }
        for (Setting setting : Group.of(shape, a).settings()) {
            if (!same(setting.shape(), setting.in(a), setting.in(b))) {
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("ReferenceEquality") // Identity is what tells that a subtree was not touched.
    static boolean identical(@Nullable Object a, @Nullable Object b) {
        return a == b;
    }

    private static boolean sameItems(Shape item, Collection<?> a, Collection<?> b) {
        if (a.size() != b.size()) {
            return false;
        }
        Iterator<?> others = b.iterator();
        for (Object each : a) {
            if (!same(item, each, others.next())) {
                return false;
            }
        }
        return true;
    }

    /** The value, built from the very objects of {@code earlier} wherever the two are the same. */
    public static Object share(Shape shape, Object value, @Nullable Object earlier) {
        if (earlier == null) {
            return value;
        }
        if (same(shape, value, earlier)) {
            return earlier;
        }
        if (sameRecordType(shape, value, earlier)) {
            Group group = Group.of(shape, value);
            @Nullable Object[] components = new Object[group.settings().size()];
            for (int i = 0; i < components.length; i++) {
                Setting setting = group.settings().get(i);
                Object component = setting.in(value);
                components[i] = component == null ? null : share(setting.shape(), component, setting.in(earlier));
            }
            return group.create(components);
        }
        Map<String, Object> children = children(shape, value);
        Map<String, Object> before = children(shape, earlier);
        if (children == null || before == null) {
            return value;
        }
        children.replaceAll((key, child) -> share(child(shape), child, before.get(key)));
        return collect(shape, children);
    }

    public static boolean sameRecordType(Shape shape, Object a, Object b) {
        return (shape instanceof Group || shape instanceof Shape.Choice) && a.getClass() == b.getClass();
    }

    /** A map's entries or a list's items by their identities, or null if the value has no such children. */
    public static @Nullable Map<String, Object> children(Shape shape, Object value) {
        Map<String, Object> children = new LinkedHashMap<>();
        if (shape instanceof Shape.Mapping mapping) {
            ((Map<?, ?>) value)
                    .forEach((key, child) -> children.put(mapping.key().format().apply(key), child));
            return children;
        }
        if (shape instanceof Shape.Sequence sequence) {
            for (Object item : (Collection<?>) value) {
                String identity = identity(sequence.item(), item);
                if (identity == null || children.put(identity, item) != null) {
                    return null;
                }
            }
            return children;
        }
        return null;
    }

    /** A record's {@code id}, or a scalar's own text. */
    static @Nullable String identity(Shape shape, Object item) {
        if (shape instanceof Shape.Scalar scalar) {
            return scalar.format().apply(item);
        }
        if (shape instanceof Group || shape instanceof Shape.Choice) {
            for (Setting setting : Group.of(shape, item).settings()) {
                Object value = setting.inline() || setting.name().equals(ID) ? setting.in(item) : null;
                String identity = value == null ? null : identity(setting.shape(), value);
                if (identity != null) {
                    return identity;
                }
            }
        }
        return null;
    }

    public static Shape child(Shape shape) {
        return shape instanceof Shape.Mapping mapping ? mapping.value() : ((Shape.Sequence) shape).item();
    }

    /** The inverse of {@link #children}. */
    public static Object collect(Shape shape, Map<String, Object> children) {
        if (shape instanceof Shape.Mapping mapping) {
            Map<Object, Object> map = new LinkedHashMap<>();
            children.forEach((key, child) -> map.put(mapping.key().parse().apply(key), child));
            return Collections.unmodifiableMap(map);
        }
        return collect((Shape.Sequence) shape, new ArrayList<>(children.values()));
    }

    static Object collect(Shape.Sequence sequence, List<Object> items) {
        return sequence.distinct() ? Collections.unmodifiableSet(new LinkedHashSet<>(items)) : List.copyOf(items);
    }

    public static List<String> extend(List<String> path, String step) {
        List<String> longer = new ArrayList<>(path);
        longer.add(step);
        return longer;
    }
}
