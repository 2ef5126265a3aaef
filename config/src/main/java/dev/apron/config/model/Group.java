package dev.apron.config.model;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shape of a record: a fixed group of settings. */
public final class Group implements Shape {
    private final Class<?> type;
    private final Constructor<?> constructor;
    // Set after construction, since a record may contain its own kind.
    private List<Setting> settings = List.of();

    Group(Class<?> type, Constructor<?> constructor) {
        this.type = type;
        this.constructor = constructor;
    }

    void define(List<Setting> settings) {
        this.settings = List.copyOf(settings);
    }

    public Class<?> type() {
        return type;
    }

    public List<Setting> settings() {
        return settings;
    }

    /** Throws {@link IllegalArgumentException} if the record refuses the values. */
    public Object create(@Nullable Object[] values) {
        return Reflection.call(() -> constructor.newInstance(values));
    }

    /** The group that a value of a record or of a choice belongs to. */
    public static Group of(Shape shape, Object value) {
        return shape instanceof Choice choice
                ? requireNonNull(choice.options().get(choice.nameOf(value)))
                : (Group) shape;
    }
}
