package dev.apron.config.model;

import static java.util.Objects.requireNonNullElse;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * A piece of the tree that is read and edited by itself: a setting at the top, called a section, or one entry of a
 * section that is a map.
 *
 * @param key null for the whole section
 */
public record Part(Group root, Setting section, @Nullable String key) {
    /** Throws {@link IllegalArgumentException} if the model has no such place. */
    public static Part at(Model<?> model, List<String> path) {
        if (path.isEmpty() || path.size() > 2) {
            throw new IllegalArgumentException("a path is a section and at most one key; write one such path");
        }
        List<Setting> sections = model.shape().settings();
        Setting section = sections.stream()
                .filter(setting -> setting.name().equals(path.get(0)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no section " + Words.quote(path.get(0)) + "; "
                        + Words.suggest(
                                path.get(0),
                                sections.stream().map(Setting::name).toList())));
        if (path.size() == 2 && !(section.shape() instanceof Shape.Mapping)) {
            throw new IllegalArgumentException(section.name() + " has no keys; take it whole");
        }
        return new Part(model.shape(), section, path.size() == 2 ? path.get(1) : null);
    }

    public List<String> path() {
        return key == null ? List.of(section.name()) : List.of(section.name(), key);
    }

    /** Null if the configuration has no such entry. */
    public @Nullable JsonNode in(Object configuration) {
        Object value = section.in(configuration);
        if (value != null && key != null) {
            value = ((Map<?, ?>) value).get(parsed(key));
        }
        return value == null ? null : json(shape(), value);
    }

    /** The configuration with this part replaced, or removed if there is no value. All else is shared. */
    public Object with(Object configuration, @Nullable JsonNode written) throws InvalidConfiguration {
        Object value = written == null || written.isNull() ? null : Binder.bindPart(shape(), path(), written);
        if (key != null) {
            Map<Object, Object> entries = new LinkedHashMap<>(entries(configuration));
            entries.compute(parsed(key), (same, former) -> value);
            return replacing(configuration, Collections.unmodifiableMap(entries));
        }
        return replacing(configuration, value == null ? section.fallback() : value);
    }

    /**
     * The keys of a section's entries that have the text in their key or in any value: first those whose key starts
     * with it, and each kind in alphabetical order.
     */
    public List<String> keys(Object configuration, String text) {
        if (!(section.shape() instanceof Shape.Mapping mapping)) {
            throw new IllegalArgumentException(section.name() + " has no keys; take it whole");
        }
        String sought = text.strip().toLowerCase(Locale.ROOT);
        List<String> keys = new ArrayList<>();
        entries(configuration).forEach((each, value) -> {
            if (mentions(mapping.key(), each, sought) || mentions(mapping.value(), value, sought)) {
                keys.add(mapping.key().format().apply(each));
            }
        });
        keys.sort(
                Comparator.<String, Boolean>comparing(each -> !each.regionMatches(true, 0, sought, 0, sought.length()))
                        .thenComparing(String.CASE_INSENSITIVE_ORDER));
        return keys;
    }

    private static boolean mentions(Shape shape, @Nullable Object value, String sought) {
        if (value == null) {
            return false;
        }
        if (shape instanceof Shape.Scalar scalar) {
            return scalar.format().apply(value).toLowerCase(Locale.ROOT).contains(sought);
        }
        if (shape instanceof Group || shape instanceof Shape.Choice) {
            for (Setting setting : Group.of(shape, value).settings()) {
                if (mentions(setting.shape(), Trees.written(setting, value), sought)) {
                    return true;
                }
            }
            return false;
        }
        for (Object child : value instanceof Map<?, ?> map ? map.values() : (Collection<?>) value) {
            if (mentions(Values.child(shape), child, sought)) {
                return true;
            }
        }
        return false;
    }

    /** With numbers as text, since a browser would round a long price and drop the zero of 0.50. */
    private static JsonNode json(Shape shape, Object value) {
        return spelled(Trees.of(shape, value));
    }

    private static JsonNode spelled(JsonNode node) {
        if (node.isNumber()) {
            return StringNode.valueOf(node.decimalValue().toPlainString());
        }
        if (node.isArray()) {
            return Trees.JSON
                    .createArrayNode()
                    .addAll(node.valueStream().map(Part::spelled).toList());
        }
        node.properties().forEach(entry -> entry.setValue(spelled(entry.getValue())));
        return node;
    }

    private Shape shape() {
        return key == null ? section.shape() : Values.child(section.shape());
    }

    private Map<?, ?> entries(Object configuration) {
        return (Map<?, ?>) requireNonNullElse(section.in(configuration), Map.of());
    }

    private Object parsed(String text) {
        return ((Shape.Mapping) section.shape()).key().parse().apply(text);
    }

    private Object replacing(Object configuration, @Nullable Object value) {
        return root.create(root.settings().stream()
                .map(setting -> setting.equals(section) ? value : setting.in(configuration))
                .toArray());
    }
}
