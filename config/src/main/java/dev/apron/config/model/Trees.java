package dev.apron.config.model;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Writes values as JSON trees, leaving out what is at its default. */
public final class Trees {
    /** Keeps numbers as they were written. */
    public static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private Trees() {}

    public static JsonNode of(Shape shape, Object value) {
        if (shape instanceof Shape.Scalar scalar) {
            String text = scalar.format().apply(value);
            return switch (scalar.kind()) {
                case STRING -> NODES.stringNode(text);
                case INTEGER -> NODES.numberNode(Long.parseLong(text));
                case NUMBER -> NODES.numberNode(new BigDecimal(text));
                case BOOLEAN -> NODES.booleanNode((Boolean) value);
            };
        }
        if (shape instanceof Shape.Sequence sequence) {
            ArrayNode list = NODES.arrayNode();
            ((Collection<?>) value).forEach(item -> list.add(of(sequence.item(), item)));
            return list;
        }
        ObjectNode object = NODES.objectNode();
        if (shape instanceof Shape.Mapping mapping) {
            ((Map<?, ?>) value)
                    .forEach((key, child) -> object.set(mapping.key().format().apply(key), of(mapping.value(), child)));
        } else {
            record(shape, value, object);
        }
        return object;
    }

    private static void record(Shape shape, Object value, ObjectNode into) {
        if (shape instanceof Shape.Choice choice) {
            into.put(choice.property(), choice.nameOf(value));
        }
        for (Setting setting : Group.of(shape, value).settings()) {
            Object component = written(setting, value);
            if (component != null && setting.inline()) {
                record(setting.shape(), component, into);
            } else if (component != null) {
                into.set(setting.name(), of(setting.shape(), component));
            }
        }
    }

    /** The setting's value, or null if it is left out in writing. */
    static @Nullable Object written(Setting setting, Object owner) {
        Object value = setting.in(owner);
        return !setting.inline() && Values.same(setting.shape(), value, setting.fallback()) ? null : value;
    }
}
