package dev.apron.config.model;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Problem;
import dev.apron.config.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Reads a document into records, and collects every problem on the way.
 *
 * <p>Each method takes the value that the document is laid over, if any, which supplies what the document leaves out.
 * It returns null after noting a problem.
 */
final class Binder {
    /** What a list in the document does to the list beneath it. */
    enum Lists {
        REPLACE,
        EXTEND
    }

    private final Lists lists;
    private final List<String> path = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private int failures;
    /** Whether a record's own refusal is traced to one of its settings. */
    private boolean tracing;

    private Binder(Lists lists) {
        this.lists = lists;
    }

    static Object bind(Shape shape, Document document, @Nullable Object beneath, Lists lists)
            throws InvalidConfiguration {
        Binder binder = new Binder(lists);
        Object value = binder.value(shape, document.tree(), beneath);
        if (value == null || binder.failures > 0) {
            throw document.refusal(binder.problems);
        }
        return value;
    }

    /** For an editor, which has no line to point at, and shows each problem beside its field. */
    static Object bindPart(Shape shape, List<String> at, JsonNode node) throws InvalidConfiguration {
        Binder binder = new Binder(Lists.REPLACE);
        binder.tracing = true;
        binder.path.addAll(at);
        Object value = binder.value(shape, node, null);
        if (value == null || binder.failures > 0) {
            throw Document.named(Problem.dotted(at)).refusal(binder.problems);
        }
        return value;
    }

    private @Nullable Object value(Shape shape, JsonNode node, @Nullable Object beneath) {
        if (shape instanceof Shape.Scalar scalar) {
            if (node.isNull()) {
                return refuse("the value is missing; write one, or remove the entry");
            }
            return node.isValueNode()
                    ? attempt(() -> scalar.parse().apply(node.asString()))
                    : refuse("a single value belongs here, not a list or keys; put text with [, {, ? or : in quotes");
        }
        if (shape instanceof Shape.Sequence sequence) {
            return sequence(sequence, node, beneath);
        }
        if (!node.isObject() && !node.isNull()) {
            return refuse("keys with values belong here, as in " + example(shape));
        }
        if (shape instanceof Shape.Mapping mapping) {
            return mapping(mapping, node, beneath);
        }
        Keys keys = new Keys();
        Object value = record(shape, node, beneath, keys);
        refuseUnknown(node, keys);
        return value;
    }

    /** The keys that a record and those inlined in it have asked for. */
    private static final class Keys {
        final List<String> known = new ArrayList<>();
        boolean complete = true;
    }

    private void refuseUnknown(JsonNode node, Keys keys) {
        for (String key : node.propertyNames()) {
            boolean aboutTheFile = path.isEmpty() && (key.equals(Document.BASE_REVISION) || key.equals("$schema"));
            if (keys.complete && !keys.known.contains(key) && !aboutTheFile) {
                // In {token:abc} or {token abc} the value is part of the key, and must not be repeated.
                String parted = node.path(key).isNull() ? key.replace(' ', ':') : key;
                int glued = parted.replace('=', ':').indexOf(':');
                if (glued > 0) {
                    refuse("after " + Words.quote(key.substring(0, glued)) + " write a colon and a space");
                } else if (failures <= Document.MOST_PROBLEMS) {
                    at(key, () -> refuse("unknown key; " + Words.suggest(key, keys.known)));
                }
            }
        }
    }

    private @Nullable Object record(Shape shape, JsonNode node, @Nullable Object beneath, Keys keys) {
        Group group = shape instanceof Shape.Choice choice ? choose(choice, node, beneath, keys) : (Group) shape;
        if (group == null) {
            keys.complete = false;
            return null;
        }
        int before = failures;
        @Nullable Object[] components = new Object[group.settings().size()];
        for (int i = 0; i < components.length; i++) {
            Setting setting = group.settings().get(i);
            Object kept = beneath != null && group.type().isInstance(beneath) ? setting.in(beneath) : null;
            components[i] = setting(setting, node, kept, keys);
        }
        if (failures > before) {
            return null;
        }
        String culprit = tracing ? culprit(group, components) : null;
        return culprit == null
                ? attempt(() -> group.create(components))
                : at(culprit, () -> attempt(() -> group.create(components)));
    }

    /** If the record refuses its values: the first setting without which it no longer says the same. */
    private static @Nullable String culprit(Group group, @Nullable Object[] components) {
        String refusal = refusalOf(group, components);
        for (int i = 0; refusal != null && i < components.length; i++) {
            Setting setting = group.settings().get(i);
            @Nullable Object[] without = components.clone();
            without[i] = setting.fallback();
            if (!setting.required() && !setting.inline() && !refusal.equals(refusalOf(group, without))) {
                return setting.name();
            }
        }
        return null;
    }

    private static @Nullable String refusalOf(Group group, @Nullable Object[] components) {
        try {
            group.create(components);
            return null;
        } catch (IllegalArgumentException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private @Nullable Object setting(Setting setting, JsonNode parent, @Nullable Object kept, Keys keys) {
        if (setting.inline()) {
            return record(setting.shape(), parent, kept, keys);
        }
        keys.known.add(setting.name());
        JsonNode node = parent.path(setting.name());
        if (node.isMissingNode() && kept != null) {
            return kept;
        }
        if (node.isMissingNode() || node.isNull()) {
            return setting.required()
                    ? at(setting.name(), () -> refuse("this setting is required; add it"))
                    : setting.fallback();
        }
        return at(setting.name(), () -> value(setting.shape(), node, kept));
    }

    private @Nullable Group choose(Shape.Choice choice, JsonNode node, @Nullable Object beneath, Keys keys) {
        keys.known.add(choice.property());
        JsonNode named = node.path(choice.property());
        if (named.isMissingNode() && beneath != null) {
            return Group.of(choice, beneath);
        }
        Set<String> names = choice.options().keySet();
        String name = named.isValueNode() && !named.isNull() ? named.asString() : "";
        Group group = choice.options().get(names.contains(name) ? name : name.toLowerCase(Locale.ROOT));
        if (group == null) {
            at(
                    choice.property(),
                    () -> refuse(
                            name.isEmpty()
                                    ? "this setting is required; write one of " + String.join(", ", names)
                                    : "unknown type " + Words.quote(name) + "; " + Words.suggest(name, names)));
        }
        return group;
    }

    private Object mapping(Shape.Mapping mapping, JsonNode node, @Nullable Object beneath) {
        Map<Object, Object> map = beneath == null ? new LinkedHashMap<>() : new LinkedHashMap<>((Map<?, ?>) beneath);
        Set<Object> seen = new HashSet<>();
        for (Map.Entry<String, JsonNode> entry : node.properties()) {
            path.add(entry.getKey());
            Object key = attempt(() -> mapping.key().parse().apply(entry.getKey()));
            Object value = value(mapping.value(), entry.getValue(), map.get(key));
            if (key != null && !seen.add(key)) {
                refuse("this key means the same as an earlier one; remove one of them");
            } else if (key != null && value != null) {
                map.put(key, value);
            }
            path.remove(path.size() - 1);
        }
        return Collections.unmodifiableMap(map);
    }

    private Object sequence(Shape.Sequence sequence, JsonNode node, @Nullable Object beneath) {
        Map<String, Object> existing =
                lists == Lists.EXTEND && beneath != null ? Values.children(sequence, beneath) : null;
        List<Object> items = new ArrayList<>();
        Set<String> ids = new HashSet<>();
        int index = 0;
        for (JsonNode child : node.isArray() || node.isNull() ? node : List.of(node)) {
            String id = child.path(Values.ID).stringValue(null);
            Object item = at(
                    id == null ? String.valueOf(index) : id,
                    () -> id != null && !ids.add(id)
                            ? refuse("this id is used twice in the list; give each item its own")
                            : value(sequence.item(), child, existing == null ? null : existing.get(id)));
            if (item != null) {
                items.add(item);
            }
            index++;
        }
        Object written = Values.collect(sequence, items);
        Map<String, Object> added = existing == null ? null : Values.children(sequence, written);
        if (existing == null || added == null || added.keySet().containsAll(existing.keySet())) {
            return written;
        }
        existing.putAll(added);
        return Values.collect(sequence, existing);
    }

    private static String example(Shape shape) {
        if (shape instanceof Shape.Choice choice) {
            return "{" + choice.property() + ": "
                    + String.join(" | ", choice.options().keySet()) + "}";
        }
        if (shape instanceof Group group && !group.settings().isEmpty()) {
            Setting first = group.settings().get(0);
            return first.inline() ? example(first.shape()) : "{" + first.name() + ": ...}";
        }
        return "{name: ...}";
    }

    private @Nullable Object at(String step, Supplier<@Nullable Object> read) {
        path.add(step);
        Object value = read.get();
        path.remove(path.size() - 1);
        return value;
    }

    private @Nullable Object attempt(Supplier<Object> create) {
        try {
            return create.get();
        } catch (IllegalArgumentException e) {
            return refuse(String.valueOf(e.getMessage()));
        }
    }

    private @Nullable Object refuse(String text) {
        if (failures++ <= Document.MOST_PROBLEMS) {
            problems.add(new Problem(path, text));
        }
        return null;
    }
}
