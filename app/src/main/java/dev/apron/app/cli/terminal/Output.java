package dev.apron.app.cli.terminal;

import static java.util.Objects.requireNonNull;

import dev.apron.app.view.Json;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** A command's standard output: for people, or with {@code --json} for programs. */
public final class Output {
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\\t]]");
    private static final Map<String, String> COLOURS = Map.of(
            "routed",
            "32",
            "delivered",
            "32",
            "up",
            "32",
            "waiting",
            "33",
            "held",
            "33",
            "rejected",
            "31",
            "refused",
            "31",
            "parked",
            "31",
            "down",
            "31",
            "paused",
            "31");

    @Option(names = "--json", description = "Print one JSON object a line.")
    public boolean json;

    @Spec
    @Nullable
    CommandSpec spec;

    /** Partners' text must not be able to steer the terminal. */
    public static String plain(String text) {
        return CONTROLS.matcher(text).replaceAll("\uFFFD");
    }

    public PrintWriter out() {
        return requireNonNull(spec).commandLine().getOut();
    }

    public PrintWriter err() {
        return requireNonNull(spec).commandLine().getErr();
    }

    public void json(Object value) {
        out().println(Json.MAPPER.writeValueAsString(value));
    }

    public void line(String text) {
        out().println(plain(text));
    }

    /** Prints what came of a command, in the form that was asked for. */
    public void result(Object value, String sentence) {
        if (json) {
            json(value);
        } else {
            line(sentence);
        }
    }

    /** Prints rows in columns, under a heading unless that is empty. States get their colour on a terminal. */
    public void table(List<String> heading, List<List<String>> rows) {
        List<List<String>> all = new ArrayList<>(heading.isEmpty() ? List.of() : List.of(heading));
        rows.forEach(row -> all.add(row.stream().map(Output::plain).toList()));
        int[] widths = new int[all.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : all) {
            for (int i = 0; i < row.size(); i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        for (int r = 0; r < all.size(); r++) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < all.get(r).size(); i++) {
                String cell = all.get(r).get(i);
                line.append(styled(cell, r == 0 && !heading.isEmpty() ? "1" : COLOURS.get(cell)));
                line.append(" ".repeat(widths[i] - cell.length() + 2));
            }
            out().println(line.toString().stripTrailing());
        }
    }

    /** Prints those of the fields that an object has, one a line. */
    public void fields(JsonNode object, List<String> fields) {
        table(
                List.of(),
                fields.stream()
                        .filter(object::has)
                        .map(field -> List.of(field, text(object.path(field))))
                        .toList());
    }

    /** Prints objects as a table after an empty line, unless there are none. */
    public void section(JsonNode rows, String... fields) {
        if (!rows.isEmpty()) {
            line("");
            table(
                    Arrays.stream(fields)
                            .map(field -> field.toUpperCase(Locale.ROOT))
                            .toList(),
                    rows.valueStream().map(row -> cells(row, fields)).toList());
        }
    }

    /** Prints a listing in either form, and returns the exit code, which is negative if it is empty. */
    public int entries(JsonNode rows, String... fields) {
        if (json) {
            rows.forEach(this::json);
        } else if (rows.isEmpty()) {
            line("There are none.");
        } else {
            table(
                    Arrays.stream(fields)
                            .map(field -> field.replaceAll("(?=\\p{Lu})", " ").toUpperCase(Locale.ROOT))
                            .toList(),
                    rows.valueStream().map(row -> cells(row, fields)).toList());
        }
        return rows.isEmpty() ? Exit.NEGATIVE : 0;
    }

    public static String counted(long count, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : many);
    }

    /** Some fields of a JSON object as the cells of a row. */
    public static List<String> cells(JsonNode object, String... fields) {
        return Arrays.stream(fields).map(field -> text(object.path(field))).toList();
    }

    public static String text(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(Output::text).collect(Collectors.joining(" "));
        }
        return value.isObject() ? value.toString() : value.isMissingNode() || value.isNull() ? "" : value.asString();
    }

    private static String styled(String text, @Nullable String style) {
        return style != null && Ansi.AUTO.enabled() ? "\033[" + style + "m" + text + "\033[0m" : text;
    }
}
