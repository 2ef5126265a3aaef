package dev.apron.app.cli.replay;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.cli.terminal.ProgressLine;
import dev.apron.core.channel.Submission;
import dev.apron.core.replay.recording.Damaged;
import dev.apron.core.replay.recording.Entry;
import dev.apron.core.replay.recording.RecordedFormat;
import dev.apron.core.replay.recording.Recording;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "import",
        description =
                "Puts another broker's recording into a hub's archive, to be searched. Nothing is delivered or billed.")
public final class ImportCommand implements Callable<Integer> {
    /** Small enough not to keep live traffic waiting for the journal. */
    private static final int BATCH = 1 << 20;

    @Parameters(arity = "1..*", paramLabel = "RECORDING", description = Recordings.HELP)
    List<Path> recordings = new ArrayList<>();

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    Output output = new Output();

    private final ByteArrayOutputStream batch = new ByteArrayOutputStream();
    private long imported;
    private long known;
    private long damaged;

    private record Totals(long imported, long known, long damaged) {}

    @Override
    public Integer call() throws IOException {
        HubClient client = hub.connect();
        try (Recording recording = Recordings.open(recordings);
                ProgressLine progress = new ProgressLine(output.err())) {
            for (List<Entry> entries = recording.next(); !entries.isEmpty(); entries = recording.next()) {
                entries.forEach(entry -> add(entry, client));
                progress.show(recording.progress(), () -> String.format(Locale.ROOT, "%,d messages", imported + known));
            }
        }
        send(client);
        output.result(
                new Totals(imported, known, damaged),
                String.format(
                        Locale.ROOT, "Imported: %,d. Already there: %,d. Damaged: %,d.", imported, known, damaged));
        return damaged == 0 && imported + known > 0 ? 0 : Exit.NEGATIVE;
    }

    private void add(Entry entry, HubClient client) {
        try {
            byte[] line = RecordedFormat.write(entry.read());
            if (line.length > Submission.LIMIT) {
                throw new Damaged("with its outputs it is over 8 MiB; import it without them");
            }
            if (batch.size() + line.length > BATCH) {
                send(client);
            }
            batch.writeBytes(line);
        } catch (Damaged e) {
            damaged++;
            output.err().println("apron: " + Output.plain(entry.place() + ": " + e.reason()));
        }
    }

    private void send(HubClient client) {
        if (batch.size() > 0) {
            JsonNode counts = client.call("POST", "/api/v1/imports", batch.toByteArray(), Map.of())
                    .orFail()
                    .json();
            imported += counts.path("imported").asLong();
            known += counts.path("known").asLong();
            batch.reset();
        }
    }
}
