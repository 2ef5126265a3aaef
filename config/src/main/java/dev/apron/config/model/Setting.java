package dev.apron.config.model;

import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One component of a record.
 *
 * @param fallback the value when it is left out: null if it is then absent, or if it is required
 */
public record Setting(
        String name,
        String doc,
        Shape shape,
        boolean inline,
        boolean required,
        @Nullable Object fallback,
        Method accessor) {

    public @Nullable Object in(Object owner) {
        return Reflection.callNullable(() -> accessor.invoke(owner));
    }

    /** Where it is written, given where its record is. */
    public List<String> pathFrom(List<String> owner) {
        return inline ? owner : Values.extend(owner, name);
    }
}
