package dev.apron.config.model;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** Reflective calls that throw what the called code threw. */
final class Reflection {
    private Reflection() {}

    interface Call {
        @Nullable
        Object run() throws ReflectiveOperationException;
    }

    static Object call(Call call) {
        return requireNonNull(callNullable(call));
    }

    static @Nullable Object callNullable(Call call) {
        try {
            return call.run();
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
