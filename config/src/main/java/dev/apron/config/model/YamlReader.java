package dev.apron.config.model;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Words;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads YAML into a tree in which every value is text, so that only the setting decides what {@code 020} or {@code NO}
 * means. No error repeats a value, since it could be a secret.
 */
final class YamlReader {
    private static final int DEEPEST = 50;
    private static final long MOST_VALUES = 4_000_000;
    private static final int LONGEST_VALUE = 1 << 20;
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
    private static final Pattern LAYOUT = Pattern.compile("(?m)(?:^|(?<=\":))[ \\t]++");
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private record Anchored(JsonNode node, long values) {}

    private final String name;
    private final Iterator<Event> events;
    /** For each map and list, the lines of its children. */
    private final IdentityHashMap<JsonNode, List<Integer>> lines = new IdentityHashMap<>();

    private final Map<Anchor, Anchored> anchors = new HashMap<>();
    private final List<String> reasons = new ArrayList<>();
    private long values;

    private YamlReader(String name, String text) {
        this.name = name;
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Document.MAX_BYTES)
                // The parser copies its window at each refill, which a small one makes quadratic for a long value.
                .setBufferSize(Math.max(1024, text.length() / 64))
                .build();
        // JSON may be laid out with tabs, which the parser refuses even between braces.
        String spaced =
                text.stripLeading().startsWith("{") ? LAYOUT.matcher(text).replaceAll(" ") : text;
        this.events = new Parse(settings)
                .parseReader(new StringReader(spaced) {
                    // The parser needs one free place in its buffer, should that end in the middle of an emoji.
                    @Override
                    public int read(char[] buffer, int offset, int length) throws IOException {
                        return super.read(buffer, offset, length > 1 ? length - 1 : length);
                    }
                })
                .iterator();
    }

    static Document read(String name, String text) throws InvalidConfiguration {
        String whole = Document.place(name, 0);
        try {
            return new YamlReader(name, text).document();
        } catch (MarkedYamlEngineException e) {
            int from = line(e.getContextMark());
            int at = line(e.getProblemMark());
            int suspect = from > 0 ? from : at;
            if (text.lines().skip(Math.max(0, suspect - 1)).limit(1).anyMatch(line -> line.contains("\u00a0"))) {
                throw new InvalidConfiguration(Document.place(name, suspect)
                        + "this line has a no-break space, as pasted text often does; type a plain space in its place");
            }
            throw new InvalidConfiguration(Document.place(name, at) + "this is not valid YAML ("
                    + Words.oneLine(e.getProblem()) + "); check the indentation (spaces, no tabs), quotes and brackets"
                    + (from > 0 && from < at ? " from line " + from + " on" : ""));
        } catch (YamlEngineException e) {
            throw new InvalidConfiguration(
                    whole + "it holds characters that YAML does not allow; save it as plain UTF-8 text");
        }
    }

    private Document document() throws InvalidConfiguration {
        JsonNode found = NODES.nullNode();
        while (events.hasNext()) {
            Event start = events.next();
            if (start.getEventId() == Event.ID.DocumentStart) {
                JsonNode next = node(events.next(), 0);
                if (!next.isNull() && !found.isNull()) {
                    throw fail(start, "a second document starts here; join the two, and remove the ---");
                }
                found = next.isNull() ? found : next;
            }
        }
        if (!reasons.isEmpty()) {
            throw new InvalidConfiguration(reasons);
        }
        JsonNode root = found;
        return new Document(name, root, path -> lineOf(root, path));
    }

    private JsonNode node(Event event, int depth) throws InvalidConfiguration {
        if (depth > DEEPEST) {
            throw fail(event, "this is nested more than " + DEEPEST + " deep; check the brackets and indentation");
        }
        long before = values;
        JsonNode node;
        if (event instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias());
            if (anchored == null) {
                throw fail(
                        event, "a value that starts with * refers to an anchor, and there is none; put it in quotes");
            }
            count(event, anchored.values());
            return anchored.node();
        } else if (event instanceof ScalarEvent scalar) {
            node = scalar(scalar);
        } else {
            node = event.getEventId() == Event.ID.MappingStart ? map(depth + 1) : list(depth + 1);
        }
        count(event, 1);
        Optional<Anchor> anchor = ((NodeEvent) event).getAnchor();
        if (anchor.isPresent()) {
            anchors.put(anchor.get(), new Anchored(node, values - before));
        }
        return node;
    }

    private void count(Event event, long more) throws InvalidConfiguration {
        values += more;
        if (values > MOST_VALUES) {
            throw fail(event, "with aliases written out there are over " + MOST_VALUES + " values; use fewer");
        }
    }

    private JsonNode scalar(ScalarEvent event) throws InvalidConfiguration {
        String text = event.getValue();
        if (event.getTag().filter(tag -> !tag.startsWith("tag:yaml.org")).isPresent()) {
            throw fail(event, "a value that starts with ! is a tag in YAML; put it in quotes");
        }
        if (text.length() > LONGEST_VALUE) {
            throw fail(event, "this value is longer than 1 MiB; shorten it");
        }
        // Long text counts for more, or aliases could repeat it without bound.
        count(event, text.length() / 32);
        return event.isPlain() && event.getTag().isEmpty() && NULLS.contains(text)
                ? NODES.nullNode()
                : NODES.stringNode(text);
    }

    private JsonNode list(int depth) throws InvalidConfiguration {
        ArrayNode list = NODES.arrayNode();
        List<Integer> itemLines = new ArrayList<>();
        for (Event event = events.next(); event.getEventId() != Event.ID.SequenceEnd; event = events.next()) {
            itemLines.add(line(event.getStartMark()));
            list.add(node(event, depth));
        }
        lines.put(list, itemLines);
        return list;
    }

    private JsonNode map(int depth) throws InvalidConfiguration {
        ObjectNode map = NODES.objectNode();
        List<Integer> keyLines = new ArrayList<>();
        List<JsonNode> templates = new ArrayList<>();
        for (Event event = events.next(); event.getEventId() != Event.ID.MappingEnd; event = events.next()) {
            if (!(event instanceof ScalarEvent key)) {
                throw fail(event, "a key must be plain text; put quotes around text that starts with ?, *, [ or {");
            }
            JsonNode value = node(events.next(), depth);
            if (key.isPlain() && key.getValue().equals("<<")) {
                for (JsonNode template : value.isArray() ? value : List.of(value)) {
                    if (!template.isObject()) {
                        throw fail(key, "<< takes in the keys of another map; give it an alias of one, as in *name");
                    }
                    templates.add(template);
                }
            } else if (map.putIfAbsent(key.getValue(), value) == null) {
                keyLines.add(line(key.getStartMark()));
            } else if (reasons.size() < Document.MOST_PROBLEMS) {
                reasons.add(Document.place(name, line(key.getStartMark())) + "the key " + Words.quote(key.getValue())
                        + " is already on line " + keyLines.get(indexOf(map, key.getValue()))
                        + "; rename one, or join the two");
            }
        }
        templates.forEach(template -> template.forEachEntry(map::putIfAbsent));
        lines.put(map, keyLines);
        return map;
    }

    /** The line of the last step of the path that the document has. */
    private int lineOf(JsonNode root, List<String> path) {
        JsonNode node = root;
        int line = 0;
        for (String step : path) {
            int index = indexOf(node, step);
            List<Integer> children = lines.getOrDefault(node, List.of());
            if (index < 0 || index >= children.size()) {
                break;
            }
            line = children.get(index);
            node = node.isObject() ? node.path(step) : node.path(index);
        }
        return line;
    }

    private static int indexOf(JsonNode node, String step) {
        if (node.isObject()) {
            return List.copyOf(node.propertyNames()).indexOf(step);
        }
        // From the end, since an id that occurs twice is wrong the second time.
        for (int i = node.size() - 1; i >= 0; i--) {
            if (step.equals(node.path(i).path(Values.ID).stringValue(null))) {
                return i;
            }
        }
        return step.matches("\\d{1,9}") ? Integer.parseInt(step) : -1;
    }

    private static int line(Optional<Mark> mark) {
        return mark.map(at -> at.getLine() + 1).orElse(0);
    }

    private InvalidConfiguration fail(Event event, String text) {
        return new InvalidConfiguration(Document.place(name, line(event.getStartMark())) + text);
    }
}
