package dev.apron.config.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.DocumentEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.MappingEndEvent;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceEndEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.events.StreamEndEvent;
import org.snakeyaml.engine.v2.events.StreamStartEvent;
import tools.jackson.databind.JsonNode;

/** Writes YAML that people like to edit, and that readers of YAML 1.1 and 1.2 understand alike. */
public final class YamlWriter {
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:y|n|yes|no|on|off|true|false|null)$)"
            + "(?:[\\p{L}/][\\p{L}\\d_./ -]*|\\d+(?:ms|[smhd]|/[a-z]+))(?<! )");
    private static final ImplicitTuple UNTAGGED = new ImplicitTuple(true, true);
    private static final DumpSettings SETTINGS = DumpSettings.builder()
            .setSplitLines(false)
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .build();

    private final List<Event> events = new ArrayList<>();

    private YamlWriter() {}

    /** One setting a line, so that line-based tools show small differences. */
    public static String block(JsonNode tree) {
        return new YamlWriter().write(tree, FlowStyle.BLOCK);
    }

    /** All on one line. */
    public static String line(JsonNode tree) {
        String list = new YamlWriter().write(Trees.JSON.createArrayNode().add(tree), FlowStyle.FLOW);
        return list.substring(1, list.lastIndexOf(']'));
    }

    private String write(JsonNode tree, FlowStyle style) {
        events.add(new StreamStartEvent());
        events.add(new DocumentStartEvent(false, Optional.empty(), Map.of()));
        node(tree, style);
        events.add(new DocumentEndEvent(false));
        events.add(new StreamEndEvent());
        return new Present(SETTINGS).emitToString(events.iterator());
    }

    private void node(JsonNode node, FlowStyle style) {
        if (node.isObject()) {
            events.add(new MappingStartEvent(Optional.empty(), Optional.empty(), true, style));
            node.forEachEntry((key, value) -> {
                scalar(key, PLAIN.matcher(key).matches());
                node(value, style);
            });
            events.add(new MappingEndEvent());
        } else if (node.isArray()) {
            boolean flat = node.valueStream().allMatch(JsonNode::isValueNode);
            events.add(new SequenceStartEvent(Optional.empty(), Optional.empty(), true, flat ? FlowStyle.FLOW : style));
            node.forEach(item -> node(item, style));
            events.add(new SequenceEndEvent());
        } else if (node.isString()) {
            scalar(node.asString(), PLAIN.matcher(node.asString()).matches());
        } else {
            scalar(node.isBigDecimal() ? node.decimalValue().toPlainString() : node.toString(), true);
        }
    }

    private void scalar(String text, boolean plain) {
        ScalarStyle style = plain ? ScalarStyle.PLAIN : ScalarStyle.DOUBLE_QUOTED;
        events.add(new ScalarEvent(Optional.empty(), Optional.empty(), UNTAGGED, text, style));
    }
}
