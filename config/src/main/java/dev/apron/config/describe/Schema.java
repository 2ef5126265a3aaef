package dev.apron.config.describe;

import dev.apron.config.Examples;
import dev.apron.config.RefersTo;
import dev.apron.config.model.Document;
import dev.apron.config.model.Group;
import dev.apron.config.model.Layout;
import dev.apron.config.model.Model;
import dev.apron.config.model.Setting;
import dev.apron.config.model.Shape;
import dev.apron.config.model.Shapes;
import dev.apron.config.model.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The JSON Schema of a model, for editors and generated forms. A choice is a {@code oneOf} of complete objects, each
 * with a {@code const} for its type, which is the form that editors complete best.
 */
public final class Schema {
    private final ObjectNode definitions = Trees.JSON.createObjectNode();
    private final Map<Class<?>, String> names = new HashMap<>();

    private Schema() {}

    public static ObjectNode of(Model<?> model) {
        Schema schema = new Schema();
        ObjectNode root = Trees.JSON.createObjectNode().put("$schema", "https://json-schema.org/draft/2020-12/schema");
        root.setAll(schema.record(model.shape().type(), Layout.of(model.shape())));
        ObjectNode properties = root.withObjectProperty("properties");
        properties
                .putObject(Document.BASE_REVISION)
                .put("type", "integer")
                .put("description", "The revision that this file is an edit of. Without it, the file can only add.");
        properties.putObject("$schema").put("type", "string");
        return root.set("$defs", schema.definitions);
    }

    private ObjectNode of(Shape shape) {
        ObjectNode node = Trees.JSON.createObjectNode();
        if (shape instanceof Shape.Scalar scalar) {
            node.put("type", scalar.kind().name().toLowerCase(Locale.ROOT)).put("title", scalar.name());
            scalar.options().forEach(option -> node.withArrayProperty("enum").add(option));
            return described(node, scalar.doc());
        }
        if (shape instanceof Shape.Sequence sequence) {
            ObjectNode item = of(sequence.item());
            if (sequence.item() instanceof Shape.Scalar) {
                // One value may stand for the list.
                node.putArray("type").add("array").add(item.path("type"));
            } else {
                node.put("type", "array");
            }
            return node.set("items", item);
        }
        if (shape instanceof Shape.Mapping mapping) {
            if (!mapping.key().options().isEmpty()) {
                node.set("propertyNames", of(mapping.key()));
            }
            return node.put("type", "object").set("additionalProperties", of(mapping.value()));
        }
        String name = shape instanceof Shape.Choice choice
                ? define(choice.base(), new Layout(List.of(), List.of(choice)))
                : define(((Group) shape).type(), Layout.of((Group) shape));
        return node.put("$ref", "#/$defs/" + name);
    }

    private String define(Class<?> type, Layout keys) {
        String name = names.get(type);
        if (name == null) {
            name = type.getSimpleName();
            for (int n = 2; definitions.has(name); n++) {
                name = type.getSimpleName() + n;
            }
            names.put(type, name);
            definitions.putObject(name).setAll(record(type, keys));
        }
        return name;
    }

    private ObjectNode record(Class<?> type, Layout keys) {
        ObjectNode node = described(Trees.JSON.createObjectNode().put("title", Shapes.title(type)), Shapes.doc(type));
        return node.setAll(variants(Map.of(), keys));
    }

    /** @param chosen the names that have been settled, by their keys */
    private ObjectNode variants(Map<String, String> chosen, Layout keys) {
        if (keys.choices().isEmpty()) {
            return object(chosen, keys.settings());
        }
        Shape.Choice choice = keys.choices().get(0);
        ObjectNode node = Trees.JSON.createObjectNode();
        if (choice.options().isEmpty()) {
            return node.set("not", Trees.JSON.createObjectNode());
        }
        ArrayNode variants = node.putArray("oneOf");
        choice.options().forEach((name, group) -> {
            Layout more = Layout.of(group);
            more.settings().addAll(keys.settings());
            more.choices().addAll(keys.choices().subList(1, keys.choices().size()));
            Map<String, String> settled = new HashMap<>(chosen);
            settled.put(choice.property(), name);
            described(variants.addObject().put("title", name), Shapes.doc(group.type()))
                    .setAll(variants(settled, more));
        });
        return node;
    }

    private ObjectNode object(Map<String, String> chosen, List<Setting> settings) {
        ObjectNode node = Trees.JSON.createObjectNode().put("type", "object");
        ObjectNode properties = node.putObject("properties");
        List<String> required = new ArrayList<>(chosen.keySet());
        chosen.forEach((key, name) -> properties.putObject(key).put("const", name));
        for (Setting setting : settings) {
            ObjectNode property = of(setting.shape());
            described(
                    property, setting.doc() + " " + property.path("description").asString(""));
            suggest(setting, property);
            Object fallback = setting.fallback();
            if (fallback != null) {
                property.set("default", Trees.of(setting.shape(), fallback));
            } else if (setting.required()) {
                required.add(setting.name());
            }
            properties.set(setting.name(), property);
        }
        required.forEach(name -> node.withArrayProperty("required").add(name));
        return node.put("additionalProperties", false);
    }

    private static void suggest(Setting setting, ObjectNode property) {
        RefersTo section = setting.accessor().getAnnotation(RefersTo.class);
        if (section != null) {
            property.put("x-refersTo", section.value());
        }
        Examples examples = setting.accessor().getAnnotation(Examples.class);
        if (examples != null) {
            ObjectNode text = setting.shape() instanceof Shape.Scalar
                    ? property
                    : property.withObjectProperty(setting.shape() instanceof Shape.Mapping ? "propertyNames" : "items");
            ArrayNode list = text.putArray("examples");
            Stream.of(examples.value()).forEach(list::add);
            if (examples.namesOf().isEnum()) {
                Stream.of(examples.namesOf().getEnumConstants()).forEach(each -> list.add(((Enum<?>) each).name()));
            }
        }
    }

    private static ObjectNode described(ObjectNode node, String doc) {
        return doc.isBlank() ? node : node.put("description", doc.strip());
    }
}
