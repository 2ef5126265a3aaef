package dev.apron.formats.model;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the records of one public class apart, into an array of values, and puts them together again. */
public final class Shape {
    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            try {
                return new Shape(type);
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(type + " is not a public record.", e);
            }
        }
    };

    private final Class<?> type;
    private final List<String> names;
    private final Class<?>[] types;
    private final MethodHandle[] accessors;
    private final Constructor<?> constructor;
    private final @Nullable Object[] empty;

    private Shape(Class<?> type) throws ReflectiveOperationException {
        RecordComponent[] components = type.getRecordComponents();
        MethodHandles.Lookup lookup = MethodHandles.publicLookup();
        this.type = type;
        names = Arrays.stream(components).map(RecordComponent::getName).toList();
        types = Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        accessors = new MethodHandle[types.length];
        empty = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            accessors[i] = lookup.unreflect(components[i].getAccessor()).asType(MethodType.genericMethodType(1));
            if (types[i] == List.class) {
                empty[i] = List.of();
            } else if (types[i] == boolean.class) {
                empty[i] = false;
            }
        }
        // A handle that spreads an array takes far longer to make and to compile.
        constructor = type.getConstructor(types);
    }

    public static Shape of(Class<?> type) {
        return SHAPES.get(type);
    }

    public List<String> names() {
        return names;
    }

    public Class<?> typeOf(int index) {
        return types[index];
    }

    public int indexOf(String name) {
        int index = names.indexOf(name);
        if (index < 0) {
            throw new IllegalArgumentException(type.getSimpleName() + " has no " + name + ", but " + names + ".");
        }
        return index;
    }

    /** A new array that holds null, false or the empty list for each component. */
    public @Nullable Object[] emptyValues() {
        return empty.clone();
    }

    public @Nullable Object[] values(Object record) {
        @Nullable Object[] values = new Object[accessors.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(record, i);
        }
        return values;
    }

    public @Nullable Object value(Object record, int index) {
        try {
            return (Object) accessors[index].invokeExact(record);
        } catch (Throwable e) {
            throw new IllegalArgumentException("The value is no " + type.getSimpleName() + ".", e);
        }
    }

    public Object make(@Nullable Object[] values) {
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IllegalArgumentException("A value does not suit " + type.getSimpleName() + ".", e);
        }
    }
}
