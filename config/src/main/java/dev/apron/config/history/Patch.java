package dev.apron.config.history;

import dev.apron.config.merge.Order;
import dev.apron.config.model.Trees;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What turns one JSON tree into another. Unlike the standard patch formats it keeps the order of keys, and it needs no
 * model, so the patches of an earlier release still apply. A patch is one of:
 *
 * <pre>
 * {"set": value}
 * {"from": index, "drop": count, "put": [items]}                      in a list
 * {"remove": [keys], "edit": {key: patch}, "place": {key: index}}     in an object; new keys go last unless placed
 * </pre>
 */
final class Patch {
    private Patch() {}

    static ObjectNode between(JsonNode before, JsonNode after) {
        ObjectNode patch = Trees.JSON.createObjectNode();
        if (before.isObject() && after.isObject()) {
            keys(before, after, patch);
        } else if (before.isArray() && after.isArray()) {
            splice(before, after, patch);
        } else {
            patch.set("set", after);
        }
        return patch;
    }

    private static void keys(JsonNode before, JsonNode after, ObjectNode patch) {
        List<String> expected = new ArrayList<>();
        for (String key : before.propertyNames()) {
            if (after.has(key)) {
                expected.add(key);
            } else {
                patch.withArrayProperty("remove").add(key);
            }
        }
        after.forEachEntry((key, value) -> {
            if (!before.has(key)) {
                expected.add(key);
            }
            if (!same(before.path(key), value)) {
                patch.withObjectProperty("edit").set(key, between(before.path(key), value));
            }
        });
        Set<String> unmoved = Order.unmoved(expected, after.propertyNames());
        int index = 0;
        for (String key : after.propertyNames()) {
            if (!unmoved.contains(key)) {
                patch.withObjectProperty("place").put(key, index);
            }
            index++;
        }
    }

    private static void splice(JsonNode before, JsonNode after, ObjectNode patch) {
        int shorter = Math.min(before.size(), after.size());
        int head = 0;
        while (head < shorter && same(before.path(head), after.path(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter
                && same(before.path(before.size() - 1 - tail), after.path(after.size() - 1 - tail))) {
            tail++;
        }
        ArrayNode put =
                patch.put("from", head).put("drop", before.size() - head - tail).putArray("put");
        for (int i = head; i < after.size() - tail; i++) {
            put.add(after.path(i));
        }
    }

    /** May reuse and alter the tree. */
    static JsonNode apply(JsonNode tree, JsonNode patch) {
        if (patch.has("set")) {
            return patch.path("set");
        }
        if (tree instanceof ArrayNode list) {
            List<JsonNode> items = new ArrayList<>(list.values());
            int from = patch.path("from").asInt();
            items.subList(from, from + patch.path("drop").asInt()).clear();
            items.addAll(from, patch.path("put").values());
            return list.removeAll().addAll(items);
        }
        ObjectNode object = (ObjectNode) tree;
        patch.path("remove").forEach(key -> object.remove(key.asString()));
        patch.path("edit").forEachEntry((key, edit) -> object.set(key, apply(object.path(key), edit)));
        return patch.has("place") ? placed(object, patch.path("place")) : object;
    }

    private static ObjectNode placed(ObjectNode object, JsonNode places) {
        Iterator<String> rest =
                object.propertyNames().stream().filter(key -> !places.has(key)).iterator();
        Map<String, JsonNode> ordered = new LinkedHashMap<>();
        places.forEachEntry((key, index) -> {
            while (ordered.size() < index.asInt()) {
                String next = rest.next();
                ordered.put(next, object.path(next));
            }
            ordered.put(key, object.path(key));
        });
        rest.forEachRemaining(key -> ordered.put(key, object.path(key)));
        return Trees.JSON.createObjectNode().setAll(ordered);
    }

    /** Equality in which the order of keys counts. */
    private static boolean same(JsonNode a, JsonNode b) {
        if (!a.isContainer() || a.getNodeType() != b.getNodeType()) {
            // A number that was read back may be of another Java type.
            return a.isNumber() ? a.toString().equals(b.toString()) : a.equals(b);
        }
        if (a.size() != b.size() || !List.copyOf(a.propertyNames()).equals(List.copyOf(b.propertyNames()))) {
            return false;
        }
        Iterator<JsonNode> others = b.iterator();
        for (JsonNode child : a) {
            if (!same(child, others.next())) {
                return false;
            }
        }
        return true;
    }
}
