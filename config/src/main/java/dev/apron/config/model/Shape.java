package dev.apron.config.model;

import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;

/** What a setting may hold. Reading, writing, merging, the schema and the reference page all follow from it. */
public sealed interface Shape permits Shape.Scalar, Shape.Sequence, Shape.Mapping, Shape.Choice, Group {
    /**
     * A single value, written as one piece of text.
     *
     * @param name what the reference page calls it
     * @param options all allowed values, or empty if they cannot be listed
     * @param parse throws {@link IllegalArgumentException} with cause and remedy
     */
    record Scalar(
            String name,
            String doc,
            Kind kind,
            List<String> options,
            Function<String, Object> parse,
            Function<Object, String> format)
            implements Shape {
        /** How it is written in JSON. */
        public enum Kind {
            STRING,
            INTEGER,
            NUMBER,
            BOOLEAN
        }
    }

    /** A list, or a set if its items are {@code distinct}. */
    record Sequence(Shape item, boolean distinct) implements Shape {}

    /** A map whose keys the user chooses. */
    record Mapping(Scalar key, Shape value) implements Shape {}

    /** One of several records, told apart by the value of the key {@code property}. */
    record Choice(Class<?> base, String property, SortedMap<String, Group> options) implements Shape {
        String nameOf(Object value) {
            for (var option : options.entrySet()) {
                if (option.getValue().type() == value.getClass()) {
                    return option.getKey();
                }
            }
            throw new IllegalArgumentException(value.getClass() + " is not listed by any Plugin");
        }
    }
}
