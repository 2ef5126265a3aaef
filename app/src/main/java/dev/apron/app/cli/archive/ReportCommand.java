package dev.apron.app.cli.archive;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.client.PeriodOptions;
import dev.apron.app.cli.client.Query;
import dev.apron.app.view.Json;
import dev.apron.core.sql.Report;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Prints a ready-made report, by default on the last seven days.")
public final class ReportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "Without it, the reports are listed.")
    @Nullable
    String name;

    @Option(names = "--partner", paramLabel = "ID", description = "Only this partner's own traffic.")
    @Nullable
    String partner;

    @Option(names = "--limit", paramLabel = "N", description = "The most rows to print (default: 1000).")
    @Nullable
    Integer limit;

    @Mixin
    PeriodOptions period = new PeriodOptions();

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    RowsOutput rows = new RowsOutput();

    @Override
    public Integer call() throws IOException {
        if (name == null) {
            List<Map<String, String>> reports = Arrays.stream(Report.values())
                    .map(report -> Map.of("name", report.toString(), "meaning", report.meaning()))
                    .toList();
            return rows.output.entries(Json.MAPPER.valueToTree(reports), "name", "meaning");
        }
        HubClient client = hub.connect();
        Query path = new Query("reports/" + HubClient.encode(name))
                .with("since", period.since)
                .with("until", period.until)
                .with("partner", partner)
                .with("limit", limit);
        return rows.print(() -> client.stream("GET", path.toString(), null));
    }
}
