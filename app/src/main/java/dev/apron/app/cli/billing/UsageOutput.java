package dev.apron.app.cli.billing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.view.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How the commands of the ledger and of billing ask for records, and print them. */
final class UsageOutput {
    /** A table needs all its rows before it can print one. */
    private static final int TABLE_ROWS = 1000;

    @Mixin
    Output output = new Output();

    @Option(names = "--csv", description = "Print CSV.")
    boolean csv;

    @Option(names = "--free", description = "List what is not charged, with the reason.")
    boolean free;

    @Option(names = "--limit", paramLabel = "N", description = "The most records to list (default: all).")
    @Nullable
    Long limit;

    /** A query of names and values in turn, without those that are null. */
    static String query(@Nullable Object... pairs) {
        List<String> given = new ArrayList<>();
        for (int i = 0; i < pairs.length; i += 2) {
            Object value = pairs[i + 1];
            if (value != null) {
                given.add(pairs[i] + "=" + HubClient.encode(value.toString()));
            }
        }
        return "?" + String.join("&", given);
    }

    boolean isForPeople() {
        if (csv && output.json) {
            throw new Failure("--csv and --json are two forms of the same; give one");
        }
        return !csv && !output.json;
    }

    /** Prints the records at a path that has a query, and gives the exit code. */
    int list(HubClient client, String path, String... fields) throws IOException {
        boolean table = isForPeople();
        String all = path + "&"
                + query("free", free, "limit", limit, "format", csv ? "csv" : "json")
                        .substring(1);
        List<List<String>> rows = new ArrayList<>();
        List<String> heading = Arrays.stream(fields)
                .map(field -> field.replaceAll("(?=[A-Z])", " ").toUpperCase(Locale.ROOT))
                .toList();
        long lines = 0;
        try (BufferedReader in = new BufferedReader(new InputStreamReader(client.stream("GET", all, null), UTF_8))) {
            for (String line = in.readLine(); line != null; line = in.readLine(), lines++) {
                if (!table) {
                    output.out().print(line + (csv ? "\r\n" : "\n"));
                    continue;
                }
                rows.add(Output.cells(Json.MAPPER.readTree(line), fields));
                if (rows.size() == TABLE_ROWS) {
                    output.table(heading, rows);
                    rows.clear();
                }
            }
        }
        if (!rows.isEmpty()) {
            output.table(heading, rows);
        }
        if (lines <= (csv ? 1 : 0)) {
            throw new Failure(Exit.NEGATIVE, "the ledger has no such usage; check the name and the time");
        }
        return 0;
    }
}
