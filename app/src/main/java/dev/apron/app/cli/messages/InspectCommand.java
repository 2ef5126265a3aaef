package dev.apron.app.cli.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Input;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.view.Inspection;
import dev.apron.app.view.Json;
import dev.apron.formats.Finding;
import dev.apron.formats.LineCursor;
import dev.apron.formats.Message;
import dev.apron.formats.Messages;
import dev.apron.formats.edifact.EdifactEnvelope;
import dev.apron.formats.validation.CodeLists;
import dev.apron.formats.validation.Validator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "inspect", description = "Reads messages and says what is in them and what is wrong. Needs no hub.")
public final class InspectCommand implements Callable<Integer> {
    /** How much of a long line, such as a whole XML document, is shown around the fault. */
    private static final int EXCERPT = 100;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "A message or a batch; - for standard input.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--validate", description = "Also apply the validation rules, whose findings are warnings.")
    boolean validate;

    @Option(names = "--content", description = "Also print the parsed fields, as --json always does.")
    boolean content;

    @Mixin
    Output output = new Output();

    private boolean printed;

    @Override
    public Integer call() throws IOException {
        Input.requireReadable(files);
        boolean errors = false;
        for (Path file : files) {
            byte[] bytes = Input.read(file);
            // Findings come in the order of the file, so one walk through it serves them all.
            LineCursor source = new LineCursor(new String(bytes, UTF_8), 0, 1);
            for (Message message : Messages.read(bytes)) {
                errors |= message.hasErrors();
                List<Finding> findings = findings(message);
                ObjectNode json = Json.MAPPER.createObjectNode().put("file", file.toString());
                json.setAll(Inspection.of(message, findings));
                if (output.json) {
                    output.json(json);
                } else {
                    printFields(json);
                    printFindings(findings, source, hasOwnLines(message));
                }
            }
        }
        return errors ? Exit.NEGATIVE : 0;
    }

    private List<Finding> findings(Message message) {
        List<Finding> findings = new ArrayList<>(message.findings());
        if (validate) {
            findings.addAll(new Validator(CodeLists.builtIn()).check(message));
            findings.sort(Comparator.comparingInt(Finding::line));
        }
        return findings;
    }

    /** The lines of a text in FTX segments are not those of the file. */
    private static boolean hasOwnLines(Message message) {
        return message.envelope() instanceof EdifactEnvelope edifact && edifact.form() == EdifactEnvelope.Form.FTX;
    }

    private void printFields(ObjectNode json) {
        if (printed) {
            output.line("");
        }
        printed = true;
        List<List<String>> rows = new ArrayList<>();
        json.forEachEntry((name, value) -> {
            if (!Set.of("header", "findings", "content").contains(name)) {
                rows.add(List.of(name, Output.text(value)));
            }
        });
        output.table(List.of(), rows);
        if (content) {
            rows.clear();
            flatten("", json.path("content"), rows);
            output.line("");
            output.table(List.of(), rows);
        }
    }

    private static void flatten(String path, JsonNode value, List<List<String>> rows) {
        if (value.isObject()) {
            value.forEachEntry((name, child) -> flatten(path.isEmpty() ? name : path + "." + name, child, rows));
        } else if (value.isArray()) {
            for (int i = 0; i < value.size(); i++) {
                flatten(path + "[" + i + "]", value.path(i), rows);
            }
        } else {
            Output.text(value).lines().forEach(line -> rows.add(List.of(path, line)));
        }
    }

    private void printFindings(List<Finding> findings, LineCursor source, boolean ownLines) {
        output.line("");
        if (findings.isEmpty()) {
            output.line("No findings.");
        }
        for (Finding finding : findings) {
            String place = (finding.line() > 0 ? ", line " + finding.line() : "")
                    + (finding.column() > 0 ? ", column " + finding.column() : "");
            output.line((finding.isError() ? "error " : "warning ") + finding.code() + place + ": " + finding.text());
            while (source.number() < finding.line() && source.next()) {
                // On to the line at fault.
            }
            if (!ownLines && source.number() == finding.line() && !source.isBlank()) {
                printExcerpt(source, finding.column());
            }
        }
    }

    private void printExcerpt(LineCursor line, int column) {
        int fault = Math.min(line.start() + Math.max(column - 1, 0), line.end());
        int from = Math.max(line.start(), fault - EXCERPT * 2 / 3);
        String excerpt = line.text().substring(from, Math.min(line.end(), from + EXCERPT));
        output.line("    " + excerpt.replace('\t', ' '));
        if (column > 0) {
            output.line("    " + " ".repeat(fault - from) + "^");
        }
    }
}
