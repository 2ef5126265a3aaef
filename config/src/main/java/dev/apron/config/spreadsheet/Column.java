package dev.apron.config.spreadsheet;

import static java.util.Objects.requireNonNull;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Words;
import dev.apron.config.model.Document;
import dev.apron.config.model.Group;
import dev.apron.config.model.Layout;
import dev.apron.config.model.Shape;
import dev.apron.config.model.Shapes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The setting that a heading names, such as {@code outbound.api.url}. */
record Column(List<String> path, Shape shape) {
    private static final Pattern BETWEEN_ITEMS = Pattern.compile("[,;\\s\\p{Z}]+");

    /** Throws {@link IllegalArgumentException} with cause and remedy. */
    static Column of(String heading, Shape entry) {
        List<String> path = new ArrayList<>();
        Shape shape = entry;
        for (String step : heading.split("\\.", -1)) {
            if (shape instanceof Shape.Mapping mapping) {
                path.add(step.strip());
                shape = mapping.value();
                continue;
            }
            Map<String, Shape> known = new LinkedHashMap<>();
            collect(shape, known);
            String name = known.keySet().stream()
                    .filter(key -> Words.joined(key).equals(Words.joined(step)))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(
                            known.isEmpty()
                                    ? "the heading has to end after " + String.join(".", path) + "; shorten it"
                                    : Words.quote(step) + " is no setting; " + Words.suggest(step, known.keySet())));
            path.add(name);
            shape = requireNonNull(known.get(name));
        }
        return new Column(path, shape);
    }

    /** Every key that may stand here, whichever type a row chooses. */
    private static void collect(Shape shape, Map<String, Shape> known) {
        if (shape instanceof Shape.Choice choice) {
            known.put(choice.property(), Shapes.TEXT);
            choice.options().values().forEach(option -> collect(option, known));
        } else if (shape instanceof Group group) {
            Layout layout = Layout.of(group);
            layout.settings().forEach(setting -> known.putIfAbsent(setting.name(), setting.shape()));
            layout.choices().forEach(choice -> collect(choice, known));
        }
    }

    /** Whether both would fill the same setting, or one a part of the other's. */
    boolean overlaps(Column other) {
        int common = Math.min(path.size(), other.path.size());
        return path.subList(0, common).equals(other.path.subList(0, common));
    }

    /** @param name what to call the cell in an error */
    void fill(ObjectNode entry, String name, String cell) throws InvalidConfiguration {
        ObjectNode parent = entry;
        for (String step : path.subList(0, path.size() - 1)) {
            parent = parent.withObjectProperty(step);
        }
        String key = path.get(path.size() - 1);
        if (shape instanceof Shape.Scalar) {
            parent.put(key, cell);
        } else if (shape instanceof Shape.Sequence list
                && list.item() instanceof Shape.Scalar
                && !cell.startsWith("[")) {
            ArrayNode items = parent.putArray(key);
            BETWEEN_ITEMS.splitAsStream(cell).filter(item -> !item.isEmpty()).forEach(items::add);
        } else {
            parent.set(key, Document.parse(name, cell).tree());
        }
    }
}
