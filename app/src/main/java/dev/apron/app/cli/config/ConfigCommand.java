package dev.apron.app.cli.config;

import static dev.apron.app.cli.config.ChangeOptions.API;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import dev.apron.config.InvalidConfiguration;
import dev.apron.config.describe.Schema;
import dev.apron.config.model.Document;
import dev.apron.config.model.Model;
import dev.apron.core.settings.Configuration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "config", description = "Checks, shows and changes the configuration.")
public final class ConfigCommand {
    /** The types of channels and processors that a hub would know. */
    static final class Types {
        @Option(
                names = "--data",
                paramLabel = "DIR",
                description = "The data folder whose plug-ins count (default: ./apron-data).")
        Path data = Path.of("apron-data");

        @Mixin
        PluginOption plugins = new PluginOption();

        Model<Configuration> model() throws IOException {
            return plugins.model(data);
        }
    }

    @Command(description = "Validates a complete configuration. Needs no hub.")
    int check(@Parameters(paramLabel = "FILE") Path file, @Mixin Types types, @Mixin Output output) throws IOException {
        String name = ChangeOptions.name(file);
        try {
            Document document = Document.parse(name, ChangeOptions.read(file));
            var unused = document.baseRevision();
            Configuration configuration = types.model().read(document);
            output.result(
                    Map.of("file", name, "valid", true),
                    name + " is valid. Partners: "
                            + configuration.partners().size() + ", routes: "
                            + configuration.routes().size() + ", tariffs: "
                            + configuration.tariffs().size() + ".");
            return 0;
        } catch (InvalidConfiguration e) {
            if (output.json) {
                output.json(Map.of("file", name, "valid", false, "reasons", e.reasons()));
            }
            throw new Failure(Exit.NEGATIVE, String.valueOf(e.getMessage()));
        }
    }

    @Command(description = "Prints the JSON Schema of the configuration, for editors. Needs no hub.")
    int schema(@Mixin Types types, @Mixin Output output) throws IOException {
        JsonNode schema = Schema.of(types.model());
        output.out().println(output.json ? schema.toString() : schema.toPrettyString());
        return 0;
    }

    @Command(description = "Prints the live configuration as YAML, ready to be edited and applied.")
    int export(
            @Option(names = "--revision", paramLabel = "N", description = "An earlier revision instead.") @Nullable
                    Long revision,
            @Mixin HubOptions hub,
            @Mixin Output output)
            throws IOException {
        String query = "?format=" + (output.json ? "json" : "yaml") + (revision == null ? "" : "&revision=" + revision);
        byte[] text =
                hub.connect().call("GET", API + query, null, Map.of()).orFail().body();
        output.out().println(new String(text, UTF_8).stripTrailing());
        return 0;
    }

    @Command(description = "Merges the changes since the file's baseRevision into the live revision.")
    int apply(
            @Parameters(paramLabel = "FILE", description = "YAML or JSON, or - for standard input.") Path file,
            @Mixin ChangeOptions change,
            @Mixin HubOptions hub,
            @Mixin Output output)
            throws IOException {
        return change.send(hub, output, "/changes?", file);
    }

    @Command(name = "import", description = "Adds partners from a spreadsheet, as one change.")
    int importPartners(
            @Parameters(paramLabel = "FILE", description = "CSV with a column id, and one for each setting.") Path file,
            @Option(names = "--update", description = "Let cells replace what is set.") boolean update,
            @Mixin ChangeOptions change,
            @Mixin HubOptions hub,
            @Mixin Output output)
            throws IOException {
        return change.send(hub, output, "/import?update=" + update, file);
    }

    @Command(description = "Takes back what revision N changed, and keeps what came after it.")
    int revert(
            @Parameters(paramLabel = "N") long revision,
            @Option(names = "--to", description = "Instead, take back everything after revision N.") boolean to,
            @Mixin ChangeOptions change,
            @Mixin HubOptions hub,
            @Mixin Output output)
            throws IOException {
        return change.send(hub, output, (to ? "/revert?to=" : "/revert?revision=") + revision, new byte[0]);
    }

    @Command(description = "Lists the revisions, newest first.")
    int history(
            @Option(
                            names = "--limit",
                            paramLabel = "N",
                            defaultValue = "1000",
                            description = "At most so many (default: 1000).")
                    int limit,
            @Mixin HubOptions hub,
            @Mixin Output output)
            throws IOException {
        JsonNode revisions =
                hub.connect().get(API + "/revisions?limit=" + limit).path("revisions");
        if (output.json) {
            revisions.forEach(output::json);
        } else {
            output.table(
                    List.of("REVISION", "AT", "BY", "COMMENT", "CHANGED"),
                    revisions.valueStream().map(ConfigCommand::row).toList());
        }
        return 0;
    }

    @Command(description = "Prints what differs between two revisions. Exits with 1 if anything does.")
    int diff(
            @Parameters(index = "0", paramLabel = "A") long from,
            @Parameters(index = "1", paramLabel = "B", arity = "0..1", description = "By default the live one.")
                    @Nullable
                    Long to,
            @Mixin HubOptions hub,
            @Mixin Output output)
            throws IOException {
        JsonNode changes = hub.connect()
                .get(API + "/diff?from=" + from + (to == null ? "" : "&to=" + to))
                .path("changes");
        if (output.json) {
            changes.forEach(output::json);
        } else {
            ChangeOptions.print(changes, "", output);
        }
        return changes.isEmpty() ? 0 : Exit.NEGATIVE;
    }

    @Command(description = "Lists the future changes, and whether they still merge.")
    int scheduled(@Mixin HubOptions hub, @Mixin Output output) throws IOException {
        JsonNode scheduled = hub.connect().get(API + "/scheduled").path("scheduled");
        if (output.json) {
            scheduled.forEach(output::json);
            return 0;
        }
        if (scheduled.isEmpty()) {
            output.line("No change is scheduled.");
        }
        for (JsonNode change : scheduled) {
            output.table(List.of(), List.of(Output.cells(change, "id", "at", "state", "by", "comment")));
            ChangeOptions.print(change.path("changes"), "  ", output);
            change.path("reasons").forEach(reason -> output.line("  ! " + reason.asString()));
        }
        return 0;
    }

    @Command(description = "Cancels a future change.")
    int cancel(@Parameters(paramLabel = "ID") String id, @Mixin HubOptions hub, @Mixin Output output)
            throws IOException {
        JsonNode answer = hub.connect()
                .call("DELETE", API + "/scheduled/" + HubClient.encode(id), null, Map.of())
                .orFail()
                .json();
        output.result(answer, "Cancelled " + id + ".");
        ChangeOptions.warn(answer.path("blocks"), output);
        return 0;
    }

    private static List<String> row(JsonNode revision) {
        List<String> row = new ArrayList<>(Output.cells(revision, "revision", "at", "by", "comment"));
        int more = revision.path("changes").asInt() - 1;
        row.add(revision.at("/paths/0").asString("") + (more > 0 ? " and " + more + " more" : ""));
        return row;
    }
}
