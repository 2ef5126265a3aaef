package dev.apron.app.cli.billing;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.config.ChangeOptions;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Input;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "ledger", description = "Lists usage records, and imports those of others.")
public final class LedgerCommand {
    private static final String API = "/api/v1/ledger";
    private static final int PIECE = 4 << 20;

    @Command(description = "Lists the usage of a party or a channel, newest first.")
    int list(
            @Option(
                            names = "--party",
                            paramLabel = "P",
                            description = "A partner's id, or a party of imported records.")
                    @Nullable
                    String party,
            @Option(
                            names = "--channel",
                            paramLabel = "C",
                            description = "PARTNER/NAME, or a channel of imported records.")
                    @Nullable
                    String channel,
            @Option(names = "--day", paramLabel = "D", description = "Such as 2027-01-31, in the time zone of billing.")
                    @Nullable
                    String day,
            @Option(names = "--month", paramLabel = "M", description = "Such as 2027-01.") @Nullable String month,
            @Option(
                            names = "--source",
                            paramLabel = "NAME",
                            description = "Only this source's records; the hub's own is hub.")
                    @Nullable
                    String source,
            @Option(names = "--total", description = "Only add them up, by source and kind.") boolean total,
            @Mixin HubOptions hub,
            @Mixin UsageOutput output)
            throws IOException {
        String path = API
                + UsageOutput.query(
                        "party", party, "channel", channel, "day", day, "month", month, "source", source, "total",
                        total);
        return total
                ? output.list(hub.connect(), path, "source", "kind", "records", "quantity")
                : output.list(
                        hub.connect(),
                        path,
                        "time",
                        "kind",
                        "party",
                        "counterpart",
                        "channel",
                        output.free ? "notCharged" : "quantity",
                        "source",
                        "id");
    }

    @Command(name = "import", description = "Imports a CSV file of usage or call records, whole or not at all.")
    int importFile(
            @Parameters(paramLabel = "FILE", description = "The file, or - for standard input.") Path file,
            @Option(names = "--source", required = true, paramLabel = "NAME", description = "Whose records these are.")
                    String source,
            @Option(
                            names = "--map",
                            paramLabel = "FIELD=HEADING,...",
                            description =
                                    "The columns of id, party, time, counterpart, channel and quantity, where they have other headings.")
                    @Nullable
                    List<String> map,
            @Option(
                            names = "--zone",
                            paramLabel = "ZONE",
                            description = "The time zone of times that name none (default: UTC).")
                    @Nullable
                    String zone,
            @Option(
                            names = "--time-format",
                            paramLabel = "PATTERN",
                            description = "Such as 'dd/MM/yyyy HH:mm', epoch-seconds or epoch-millis.")
                    @Nullable
                    String timeFormat,
            @Option(
                            names = "--decimal",
                            paramLabel = "MARK",
                            description = "The decimal mark, where 1,234 could be either.")
                    @Nullable
                    String decimal,
            @Option(
                            names = "--charset",
                            paramLabel = "NAME",
                            description = "The file's character set (default: UTF-8).")
                    @Nullable
                    String charset,
            @Mixin HubOptions hub,
            @Mixin Output output)
            throws IOException {
        Input.requireReadable(List.of(file));
        HubClient client = hub.connect();
        String upload = UUID.randomUUID().toString();
        long offset = 0;
        byte[] piece;
        try (InputStream in = Input.isStandard(file) ? System.in : Files.newInputStream(file)) {
            for (piece = in.readNBytes(PIECE); piece.length == PIECE; piece = in.readNBytes(PIECE)) {
                client.call("PUT", API + "/uploads/" + upload + "?offset=" + offset, piece, Map.of())
                        .orFail();
                offset += PIECE;
            }
        }
        String query = UsageOutput.query(
                "source",
                source,
                "map",
                map == null ? null : String.join(",", map),
                "zone",
                zone,
                "timeFormat",
                timeFormat,
                "decimal",
                decimal,
                "charset",
                charset,
                "name",
                file.getFileName(),
                "upload",
                offset == 0 ? null : upload,
                "offset",
                offset);
        JsonNode done = client.call("POST", API + "/imports" + query + "&" + ChangeOptions.AUTHOR, piece, Map.of())
                .orFail()
                .json();
        if (output.json) {
            output.json(done);
        } else if (done.path("known").asBoolean()) {
            output.line("These records were imported at " + done.path("at").asString() + ". Nothing has changed.");
        } else {
            output.line("Imported " + Output.counted(done.path("records").asLong(), "record", "records") + ", from "
                    + done.path("from").asString() + " on. Any that the ledger had already count once.");
            if (!done.path("unused").isEmpty()) {
                output.line("Columns passed over: "
                        + done.path("unused")
                                .valueStream()
                                .map(JsonNode::asString)
                                .collect(Collectors.joining(", ")) + ".");
            }
        }
        return 0;
    }

    @Command(description = "Lists the complete imports, newest first.")
    int imports(@Mixin HubOptions hub, @Mixin Output output) throws IOException {
        JsonNode imports = hub.connect().get(API + "/imports").path("imports");
        if (output.json) {
            imports.forEach(output::json);
        } else {
            output.section(imports, "number", "source", "records", "from", "until", "at", "by");
        }
        return imports.isEmpty() ? Exit.NEGATIVE : 0;
    }
}
