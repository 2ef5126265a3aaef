package dev.apron.config.describe;

import dev.apron.config.model.Group;
import dev.apron.config.model.Layout;
import dev.apron.config.model.Model;
import dev.apron.config.model.Setting;
import dev.apron.config.model.Shape;
import dev.apron.config.model.Shapes;
import dev.apron.config.model.Trees;
import dev.apron.config.model.YamlWriter;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Every setting of a model as Markdown: a section for each record, from the root outward. */
public final class Reference {
    private final StringBuilder page = new StringBuilder();
    private final Map<Class<?>, String> titles = new HashMap<>();
    private final Queue<Shape> unwritten = new ArrayDeque<>();
    private final SortedMap<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private Reference() {}

    public static String of(Model<?> model) {
        Reference reference = new Reference();
        reference.link(model.shape());
        while (!reference.unwritten.isEmpty()) {
            reference.section(reference.unwritten.remove());
        }
        reference.page.append("\n## Values\n\n| Kind | Written as |\n| --- | --- |\n");
        reference.values.forEach((name, doc) -> reference.row(name, doc));
        return reference.page.toString();
    }

    private void section(Shape shape) {
        String title = title(shape);
        heading("## " + title, type(shape));
        if (shape instanceof Shape.Choice choice) {
            choice.options().forEach((name, group) -> {
                heading("### " + title + " `" + name + "`", group.type());
                table(Layout.of(group));
            });
        } else {
            table(Layout.of((Group) shape));
        }
    }

    private void heading(String heading, Class<?> type) {
        page.append('\n').append(heading).append('\n');
        if (!Shapes.doc(type).isEmpty()) {
            page.append('\n').append(Shapes.doc(type)).append('\n');
        }
    }

    private void table(Layout keys) {
        if (keys.settings().isEmpty() && keys.choices().isEmpty()) {
            return;
        }
        page.append("\n| Setting | Holds | Default | Meaning |\n| --- | --- | --- | --- |\n");
        for (Shape.Choice choice : keys.choices()) {
            row(
                    code(choice.property()),
                    oneOf(List.copyOf(choice.options().keySet())),
                    "required",
                    "The kind of " + link(choice) + ", whose settings stand beside these.");
        }
        for (Setting setting : keys.settings()) {
            row(code(setting.name()), holds(setting.shape()), fallback(setting), setting.doc());
        }
    }

    private static String fallback(Setting setting) {
        Object fallback = setting.fallback();
        if (fallback == null) {
            return setting.required() ? "required" : "";
        }
        JsonNode tree = Trees.of(setting.shape(), fallback);
        return tree.isContainer() && tree.isEmpty() ? "" : code(YamlWriter.line(tree));
    }

    private String holds(Shape shape) {
        if (shape instanceof Shape.Scalar scalar) {
            if (!scalar.doc().isEmpty()) {
                values.put(scalar.name(), scalar.doc());
            }
            return !scalar.options().isEmpty()
                    ? oneOf(scalar.options())
                    : scalar.doc().isEmpty() ? scalar.name() : "[" + scalar.name() + "](#values)";
        }
        if (shape instanceof Shape.Sequence sequence) {
            return "list of " + holds(sequence.item());
        }
        if (shape instanceof Shape.Mapping mapping) {
            String key = holds(mapping.key());
            return holds(mapping.value()) + " by " + (key.equals("text") ? "name" : key);
        }
        return link(shape);
    }

    private String link(Shape shape) {
        String title = title(shape).toLowerCase(Locale.ROOT);
        return "[" + title + "](#" + title.replace(' ', '-') + ")";
    }

    /** Also sees to it that the shape gets its section. */
    private String title(Shape shape) {
        Class<?> type = type(shape);
        String title = titles.get(type);
        if (title == null) {
            title = capitalised(Shapes.title(type));
            if (titles.containsValue(title)) {
                Class<?> owner = type.getEnclosingClass();
                String place = owner != null
                        ? Shapes.title(owner)
                        : type.getPackageName().replaceAll(".*\\.", "");
                title = capitalised(place + " " + Shapes.title(type));
            }
            titles.put(type, title);
            unwritten.add(shape);
        }
        return title;
    }

    private void row(String... cells) {
        for (String cell : cells) {
            page.append("| ")
                    .append(cell.replace("|", "\\|").replace('\n', ' '))
                    .append(cell.isEmpty() ? "" : " ");
        }
        page.append("|\n");
    }

    private static Class<?> type(Shape shape) {
        return shape instanceof Shape.Choice choice ? choice.base() : ((Group) shape).type();
    }

    private static String oneOf(List<String> options) {
        return options.stream().map(Reference::code).collect(Collectors.joining(", "));
    }

    private static String code(String text) {
        return "`" + text + "`";
    }

    private static String capitalised(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }
}
