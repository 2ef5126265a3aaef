package dev.apron.app.cli.messages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.apron.app.cli.Apron;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.view.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class InspectCommandTest {
    private static final Path CORPUS = Path.of(System.getProperty("apron.root", ".."), "..", "shared", "corpus");
    private static final String STATUS = "FSU/14\n020-12345675FRASIN/T4K120.50\nRCS/04JAN1020/FRA/T4K120.50\n";

    @TempDir
    Path folder;

    private record Result(int exit, String out, String err) {}

    private static Result inspect(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] line = Stream.concat(Stream.of("inspect"), Stream.of(arguments).map(String::valueOf))
                .toArray(String[]::new);
        int exit = Apron.run(new PrintWriter(out, true), new PrintWriter(err, true), line);
        return new Result(exit, out.toString(), err.toString());
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("message.txt"), text);
    }

    @Test
    void printsOneLineOfJsonAMessageWithoutWhatItLacks() throws IOException {
        Result result = inspect(
                "--json", file("ZCZC\nQK SINFF10\n.FRAFMLH 041020\n" + STATUS + "NNNN\nZCZC\nMVT\nXA1/04\nNNNN"));
        List<String> lines = result.out.lines().toList();

        assertThat(result.exit).isZero();
        assertThat(lines).hasSize(2);
        assertThat(lines.get(0))
                .contains("\"envelope\":\"type-b\",\"sender\":\"FRAFMLH\",\"recipients\":[\"SINFF10\"]")
                .contains("\"type\":\"FSU\",\"version\":\"14\",\"awbs\":[\"020-12345675\"],\"origin\":\"FRA\"")
                .contains("\"pieces\":4,\"weight\":120.50,\"weightUnit\":\"K\",\"statusCodes\":[\"RCS\"]")
                .doesNotContain("null");
        assertThat(Json.MAPPER
                        .readTree(lines.get(0))
                        .at("/content/shipments/0/events/0/airport")
                        .asString())
                .isEqualTo("FRA");
        assertThat(Json.MAPPER.readTree(lines.get(1)).propertyNames())
                .containsExactly("file", "envelope", "type", "findings", "content");
    }

    @Test
    void showsPeopleTheLineAtFault() throws IOException {
        Result result = inspect(file(STATUS.replace("12345675", "12345670")));

        assertThat(result.exit).isEqualTo(1);
        assertThat(result.out)
                .contains("error AWB_CHECK_DIGIT, line 2, column 12: ")
                .containsIgnoringNewLines("    020-12345670FRASIN/T4K120.50" + "               ^");
    }

    @Test
    void validatesAndListsFieldsWhenAsked() throws IOException {
        Path file = file(STATUS.replace("SIN", "QQX"));
        Result result = inspect("--validate", "--content", file);

        assertThat(inspect(file).out).contains("No findings.");
        assertThat(result.exit).isZero();
        assertThat(result.out).contains("warning UNKNOWN_CODE").containsPattern("shipments\\[0].destination +QQX");
    }

    @Test
    void aMissingFileIsAFailure() {
        Result result = inspect(folder.resolve("absent.txt"));

        assertThat(result.exit).isEqualTo(2);
        assertThat(result.err).contains("absent.txt", "check the path");
    }

    /** The labels were made by a language model. */
    @TestFactory
    Stream<DynamicTest> realMessagesOfEveryFamilyAgreeWithTheirLabels() throws IOException {
        assumeTrue(Files.isDirectory(CORPUS), "There is no corpus at " + CORPUS);
        List<String[]> rows = Files.readAllLines(CORPUS.resolve("EXPECTED.tsv")).stream()
                .map(line -> line.split("\t", -1))
                .toList();
        return rows.stream().skip(1).map(row -> {
            Map<String, String> label = new HashMap<>();
            IntStream.range(0, row.length).forEach(i -> label.put(rows.get(0)[i], row[i]));
            return DynamicTest.dynamicTest(row[0], () -> SoftAssertions.assertSoftly(softly -> check(label, softly)));
        });
    }

    private static void check(Map<String, String> label, SoftAssertions softly) {
        String file = label.get("file");
        Result result = inspect("--json", CORPUS.resolve(file));
        JsonNode json = Json.MAPPER.readTree(result.out);
        Map<String, String> columns = Map.of("awbs", "awb", "weightUnit", "weight_unit", "statusCodes", "status_codes");
        for (String field : List.of(
                "envelope",
                "type",
                "version",
                "awbs",
                "origin",
                "destination",
                "pieces",
                "weight",
                "weightUnit",
                "statusCodes")) {
            // Apron does not guess the type of a text that lacks its identifier.
            if (!field.equals("type") || !label.get("why_not").contains("identifier line is missing")) {
                softly.assertThat(
                                comparable(field, Output.text(json.path(field)).replace(' ', ',')))
                        .as("%s of %s", field, file)
                        .isEqualTo(comparable(field, label.get(columns.getOrDefault(field, field))));
            }
        }
        List<String> codes = json.path("findings").findValuesAsString("code");
        boolean wrongDigit = label.get("check_digit").equals("bad");
        softly.assertThat(codes.contains("AWB_CHECK_DIGIT"))
                .as("check digit of " + file)
                .isEqualTo(wrongDigit);
        if (label.get("well_formed").equals("yes")) {
            softly.assertThat(result.exit).as(file).isEqualTo(wrongDigit ? 1 : 0);
        } else {
            softly.assertThat(codes)
                    .as("%s: %s", file, label.get("why_not"))
                    .anyMatch(code -> !code.equals("AWB_CHECK_DIGIT"));
        }
    }

    /** Labels have weights as they are written, Cargo-XML's code for kilograms, and a prefix on ONE Record classes. */
    private static String comparable(String field, String value) {
        return switch (field) {
            case "weight" ->
                value.isEmpty()
                        ? ""
                        : new BigDecimal(value).stripTrailingZeros().toPlainString();
            case "weightUnit" -> value.replace("KGM", "K");
            case "type" -> value.replace("1R:", "");
            default -> value;
        };
    }
}
