package dev.apron.app.cli.billing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.config.ChangeOptions;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.view.Json;
import dev.apron.config.Words;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "billing",
        description = "Shows a month's statements and the usage behind them, gives credits, and closes months.")
public final class BillingCommand implements Callable<Integer> {
    private static final String API = "/api/v1/billing";
    private static final String UNPRICED = "A tariff of today for usage that had none when it was received.";

    @Option(names = "--month", paramLabel = "M", description = "Such as 2027-01 (default: the current one).")
    @Nullable
    String month;

    @Option(names = "--partner", paramLabel = "ID", description = "Only this partner's statement.")
    @Nullable
    String partner;

    @Option(names = "--lines", description = "Print CSV with one row for each line of a statement.")
    boolean lines;

    @Option(names = "--usage", description = "List the partner's usage records, each with its price.")
    boolean usage;

    @Option(names = "--line", paramLabel = "N", description = "List the usage on this line of the statement.")
    @Nullable
    Integer line;

    @Option(names = "--day", paramLabel = "D", description = "List the usage of this day.")
    @Nullable
    String day;

    @Option(names = "--unpriced", paramLabel = "TARIFF", description = UNPRICED)
    @Nullable
    String unpriced;

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    UsageOutput printer = new UsageOutput();

    @Override
    public Integer call() throws IOException {
        HubClient client = hub.connect();
        JsonNode calendar = client.get(API);
        String wanted = month != null ? month : calendar.path("month").asString();
        String path = API + "/" + HubClient.encode(wanted);
        if (usage || line != null || day != null || printer.free) {
            return printer.list(
                    client,
                    path + "/usage" + UsageOutput.query("partner", partner, "line", line, "day", day),
                    "time",
                    "kind",
                    "counterpart",
                    "type",
                    "priority",
                    "characters",
                    printer.free ? "notCharged" : "lines",
                    "id");
        }
        printer.csv |= lines;
        boolean forPeople = printer.isForPeople();
        String format = lines ? "lines" : printer.csv ? "csv" : "json";
        String text = new String(
                client.call(
                                "GET",
                                path + UsageOutput.query("partner", partner, "format", format, "unpriced", unpriced),
                                null,
                                Map.of())
                        .orFail()
                        .body(),
                UTF_8);
        if (!forPeople) {
            printer.output.out().print(text);
        } else if (!text.isEmpty()) {
            boolean closed = calendar.path("closed")
                    .valueStream()
                    .anyMatch(closing -> closing.path("month").asString().equals(wanted));
            show(text.lines().map(Json.MAPPER::readTree).toList(), wanted + (closed ? ", closed" : ", still open"));
        }
        if (text.lines().count() <= (printer.csv ? 1 : 0)) {
            throw new Failure(
                    Exit.NEGATIVE,
                    "there is no statement for " + wanted + "; check the month"
                            + (partner == null ? "" : " and the partner's id"));
        }
        return 0;
    }

    @Command(description = "Fixes a month's statements for ever. Later usage and credits go into the next.")
    int close(
            @Option(names = "--month", required = true, paramLabel = "M", description = "Such as 2027-01.")
                    String ended,
            @Option(names = "--unpriced", paramLabel = "TARIFF", description = UNPRICED) @Nullable String tariff,
            @Mixin HubOptions options,
            @Mixin Output output)
            throws IOException {
        String path = API + "/" + HubClient.encode(ended) + "/close" + UsageOutput.query("unpriced", tariff) + "&"
                + ChangeOptions.AUTHOR;
        JsonNode closed = options.connect().post(path, Map.of());
        output.result(closed, ended + " is closed, since " + closed.path("at").asString() + ".");
        return 0;
    }

    @Command(description = "Takes an amount off a partner's statement, or off the next if that month is closed.")
    int credit(
            @Option(names = "--partner", required = true, paramLabel = "ID") String id,
            @Option(names = "--amount", required = true, paramLabel = "AMOUNT", description = "Such as 12.50.")
                    String amount,
            @Option(
                            names = {"-m", "--reason"},
                            required = true,
                            paramLabel = "TEXT",
                            description = "It stands on the statement.")
                    String reason,
            @Option(
                            names = "--month",
                            paramLabel = "M",
                            description = "The month that it concerns (default: the current one).")
                    @Nullable
                    String concerns,
            @Option(
                            names = "--currency",
                            paramLabel = "CODE",
                            description = "By default, that of the partner's tariff.")
                    @Nullable
                    String currency,
            @Option(
                            names = "--key",
                            paramLabel = "TEXT",
                            description = "Such as a ticket's number. A credit with the same key is given once.")
                    @Nullable
                    String key,
            @Mixin HubOptions options,
            @Mixin Output output)
            throws IOException {
        if (!amount.matches("\\d+(\\.\\d+)?")) {
            throw new Failure(Words.quote(amount) + " is no amount; write it like 1234.50, with no sign");
        }
        JsonNode body = Json.MAPPER
                .createObjectNode()
                .put("partner", id)
                .put("amount", amount)
                .put("reason", reason)
                .put("month", concerns)
                .put("currency", currency)
                .put("key", key);
        JsonNode credit = options.connect().post(API + "/credits?" + ChangeOptions.AUTHOR, body);
        output.result(
                credit,
                String.join(" ", Output.cells(credit, "amount", "currency")) + " is credited to " + id
                        + " on the statement for " + credit.path("month").asString() + ".");
        return 0;
    }

    private void show(List<JsonNode> statements, String title) {
        Output output = printer.output;
        output.line(title + ": from " + statements.get(0).path("from").asString() + " until "
                + statements.get(0).path("until").asString());
        output.section(
                Json.MAPPER.createArrayNode().addAll(statements),
                "partner",
                "sent",
                "delivered",
                "late",
                "unpriced",
                "amount",
                "currency");
        if (partner == null) {
            return;
        }
        for (JsonNode statement : statements) {
            output.section(
                    statement.path("lines"),
                    "line",
                    "kind",
                    "tariff",
                    "revision",
                    "rule",
                    "quantity",
                    "unit",
                    "price",
                    "amount");
            if (!statement.path("notCharged").isEmpty()) {
                output.line("");
                output.table(
                        List.of("NOT CHARGED", "COUNT"),
                        statement
                                .path("notCharged")
                                .propertyStream()
                                .map(reason -> List.of(
                                        reason.getKey(), reason.getValue().asString()))
                                .toList());
            }
        }
    }
}
