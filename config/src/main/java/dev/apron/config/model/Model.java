package dev.apron.config.model;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Plugin;
import dev.apron.config.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/**
 * All that follows from the records of a configuration: how it is read, checked and written. Immutable.
 *
 * @param <T> the root record
 */
public final class Model<T> {
    private final Class<T> root;
    private final Group shape;
    private final Function<T, List<Problem>> validator;

    private Model(Class<T> root, Group shape, Function<T, List<Problem>> validator) {
        this.root = root;
        this.shape = shape;
        this.validator = validator;
    }

    /** With the types of every {@link Plugin} on the class path. */
    public static <T> Model<T> of(Class<T> root, Function<T, List<Problem>> validator) {
        List<Class<?>> types = ServiceLoader.load(Plugin.class).stream()
                .flatMap(plugin -> plugin.get().types().stream())
                .toList();
        return of(root, types, validator);
    }

    /**
     * With just the given types.
     *
     * @param validator finds what no single record can see, such as a reference to something that is not there
     */
    public static <T> Model<T> of(Class<T> root, Collection<Class<?>> types, Function<T, List<Problem>> validator) {
        return new Model<>(root, (Group) new Shapes(types).of(root), validator);
    }

    public Group shape() {
        return shape;
    }

    /** The configuration in which everything is left out. */
    public T empty() {
        Object empty = Shapes.empty(shape);
        if (empty == null) {
            throw new IllegalStateException(root + " has required settings");
        }
        return root.cast(empty);
    }

    public T read(Path file) throws IOException, InvalidConfiguration {
        return read(Document.parse(file));
    }

    public T read(String name, String text) throws InvalidConfiguration {
        return read(Document.parse(name, text));
    }

    /** Reads and validates. */
    public T read(Document document) throws InvalidConfiguration {
        T value = bind(document);
        List<Problem> problems = validate(value);
        if (!problems.isEmpty()) {
            throw document.refusal(problems);
        }
        return value;
    }

    /** Reads without validating the whole, which may still have to be merged with other edits. */
    public T bind(Document document) throws InvalidConfiguration {
        return root.cast(Binder.bind(shape, document, null, Binder.Lists.REPLACE));
    }

    /** Reads over {@code beneath}, which supplies what the document leaves out, also the other items of a list. */
    public T extend(T beneath, Document document) throws InvalidConfiguration {
        return root.cast(Binder.bind(shape, document, beneath, Binder.Lists.EXTEND));
    }

    /** As {@link #extend}, but a list in the document replaces the list beneath it. */
    public T overwrite(T beneath, Document document) throws InvalidConfiguration {
        return root.cast(Binder.bind(shape, document, beneath, Binder.Lists.REPLACE));
    }

    public T cast(Object value) {
        return root.cast(value);
    }

    public List<Problem> validate(T value) {
        return validator.apply(value);
    }

    /** Without the settings that are at their defaults. */
    public ObjectNode json(T value) {
        return (ObjectNode) Trees.of(shape, value);
    }

    /** Without the settings that are at their defaults. */
    public String yaml(T value) {
        return YamlWriter.block(json(value));
    }
}
