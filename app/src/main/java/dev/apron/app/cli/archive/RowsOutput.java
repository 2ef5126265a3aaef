package dev.apron.app.cli.archive;

import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.view.Json;
import dev.apron.core.billing.Csv;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.node.ObjectNode;

/** Prints the answer to a query or a report as it comes. */
final class RowsOutput {
    /** A table gets its widths from so many rows at a time. */
    private static final int PAGE = 10_000;

    private static final ObjectReader READER = Json.MAPPER
            .reader()
            .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final ObjectWriter WRITER = Json.MAPPER.writer().with(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN);

    @Option(names = "--csv", description = "Print CSV.")
    boolean csv;

    @Mixin
    Output output = new Output();

    /** Returns the exit code, which is negative if there is no row. */
    int print(Supplier<InputStream> request) throws IOException {
        if (csv && output.json) {
            throw new Failure("--csv and --json are two forms of the same; give one");
        }
        ObjectNode head = Json.MAPPER.createObjectNode();
        long rows;
        try (InputStream answer = request.get();
                JsonParser parser = READER.createParser(answer)) {
            parser.nextToken();
            for (String name = parser.nextName(); !"rows".equals(name); name = parser.nextName()) {
                parser.nextToken();
                head.set(name, READER.readTree(parser));
            }
            parser.nextToken();
            rows = print(cells(head.path("columns")), parser);
        }
        if (head.path("behind").asLong() > 0) {
            output.err()
                    .println("The tables are " + head.path("behind")
                            + " records behind, so newer messages may be missing.");
        }
        if (!head.path("complete").asBoolean()) {
            output.err().println("There are more rows; raise --limit.");
        }
        if (rows == 0) {
            output.err().println("There are no rows.");
        }
        return rows == 0 ? Exit.NEGATIVE : 0;
    }

    private long print(List<String> columns, JsonParser parser) {
        List<String> keys = distinct(columns);
        List<List<String>> page = new ArrayList<>();
        if (csv) {
            output.out().print(Csv.row(columns));
        }
        long rows = 0;
        for (; parser.nextToken() == JsonToken.START_ARRAY; rows++) {
            JsonNode row = READER.readTree(parser);
            if (output.json) {
                ObjectNode object = Json.MAPPER.createObjectNode();
                IntStream.range(0, keys.size()).forEach(i -> object.set(keys.get(i), row.path(i)));
                output.out().println(WRITER.writeValueAsString(object));
            } else if (csv) {
                output.out().print(Csv.row(cells(row)));
            } else {
                page.add(cells(row));
                if (page.size() == PAGE) {
                    output.table(columns, page);
                    page.clear();
                }
            }
        }
        if (!page.isEmpty()) {
            output.table(columns, page);
        }
        output.out().flush();
        return rows;
    }

    private static List<String> cells(JsonNode row) {
        return row.valueStream()
                .map(value -> value.isNumber() ? WRITER.writeValueAsString(value) : Output.text(value))
                .toList();
    }

    /** A join may give two columns one name, and an object cannot hold both. */
    private static List<String> distinct(List<String> columns) {
        Set<String> keys = new LinkedHashSet<>();
        for (String column : columns) {
            String key = column;
            for (int i = 2; !keys.add(key); i++) {
                key = column + "_" + i;
            }
        }
        return List.copyOf(keys);
    }
}
