package dev.apron.app.cli.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.client.PeriodOptions;
import dev.apron.app.cli.config.PluginOption;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.cli.terminal.ProgressLine;
import dev.apron.app.view.Json;
import dev.apron.app.view.ReplayJunit;
import dev.apron.app.view.ReplayPage;
import dev.apron.config.InvalidConfiguration;
import dev.apron.core.replay.Replay;
import dev.apron.core.replay.Report;
import dev.apron.core.replay.compare.Tolerances;
import dev.apron.core.replay.recording.JsonLines;
import dev.apron.core.replay.recording.Place;
import dev.apron.core.replay.recording.Recorded;
import dev.apron.core.replay.recording.Recording;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Runs a recording through a configuration, and groups the differences by cause. Needs no hub.")
public final class ReplayCommand implements Callable<Integer> {
    private static final int MOST_THREADS = 256;

    @Option(names = "--config", required = true, paramLabel = "FILE", description = "The configuration to try.")
    Path config = Path.of("");

    @Parameters(
            paramLabel = "RECORDING",
            description = Recordings.HELP + " With --since instead, a hub's own traffic is tried.")
    List<Path> recordings = new ArrayList<>();

    @Option(
            names = "--accept",
            paramLabel = "FILE",
            description = "Masks, and accepted differences with their reasons.")
    @Nullable
    Path accept;

    @Option(
            names = "--mask",
            paramLabel = "FIELD",
            description = "A field to leave out, such as envelope-time. May repeat.")
    List<String> masks = new ArrayList<>();

    @Option(names = "--html", paramLabel = "FILE", description = "Also write the report as one page.")
    @Nullable
    Path html;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the report as JUnit XML.")
    @Nullable
    Path junit;

    @Option(
            names = "--list",
            paramLabel = "FILE",
            description = "Write every message that differs, with its causes, as JSON Lines.")
    @Nullable
    Path list;

    @Option(names = "--threads", paramLabel = "N", description = "How many work at once (default: one for each core).")
    int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());

    @Mixin
    PeriodOptions period = new PeriodOptions();

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    PluginOption plugins = new PluginOption();

    @Mixin
    Output output = new Output();

    private record Listed(
            String file, long line, @Nullable String id, String receivedAt, String from, List<String> causes) {}

    @Override
    public Integer call() throws IOException, InvalidConfiguration {
        checkUsage();
        Tolerances tolerances = (accept == null ? Tolerances.NONE : Tolerances.read(accept)).masking(masks);
        Replay replay = new Replay(plugins.model(hub.data).read(config), tolerances, threads);
        Report report;
        // The reports are opened first, so that a wrong path does not cost a whole run.
        try (Recording recording = open();
                Writer page = writer(html);
                Writer tests = writer(junit);
                Writer listing = writer(list);
                ProgressLine progress = new ProgressLine(output.err())) {
            report = replay.run(recording, watcher(progress, listing));
            page.write(html == null ? "" : ReplayPage.of(report));
            tests.write(junit == null ? "" : ReplayJunit.of(report));
        }
        report.damage().forEach(damage -> output.err().println("apron: " + Output.plain(damage.toString())));
        if (output.json) {
            output.json(report);
        } else {
            new ReplayText(output).print(report);
        }
        if (output.json && report.messages() + report.damaged() == 0) {
            output.err().println("apron: " + report.verdict());
        }
        return report.passed() ? 0 : Exit.NEGATIVE;
    }

    private void checkUsage() throws IOException {
        if (recordings.isEmpty() != period.isGiven()) {
            throw new Failure(
                    "a replay needs one source of messages; name a recording, or try a hub's own traffic with --since 7d");
        }
        if (threads < 1 || threads > MOST_THREADS) {
            throw new Failure("--threads is " + threads + "; choose a number from 1 to " + MOST_THREADS);
        }
        List<Path> inputs = Stream.concat(recordings.stream(), Stream.of(config, accept))
                .filter(Objects::nonNull)
                .filter(Files::exists)
                .toList();
        for (Path report : Stream.of(html, junit, list)
                .filter(Objects::nonNull)
                .filter(Files::exists)
                .toList()) {
            for (Path input : inputs) {
                if (Files.isSameFile(input, report)) {
                    throw new Failure("a report would overwrite " + input + "; give it another name");
                }
            }
        }
    }

    private Recording open() throws IOException {
        return period.isGiven()
                ? new JsonLines("the hub's export", period.export(hub.connect()), 0)
                : Recordings.open(recordings);
    }

    private static Writer writer(@Nullable Path file) throws IOException {
        // This writer replaces half a character, where that of Files would fail.
        return file == null ? Writer.nullWriter() : new OutputStreamWriter(Files.newOutputStream(file), UTF_8);
    }

    private Replay.Watcher watcher(ProgressLine progress, Writer listing) {
        return new Replay.Watcher() {
            @Override
            public void progress(long messages, long different, double share) {
                progress.show(
                        share, () -> String.format(Locale.ROOT, "%,d messages, %,d different", messages, different));
            }

            @Override
            public void differs(Place place, Recorded message, List<String> causes) {
                if (list == null) {
                    return;
                }
                Listed line = new Listed(
                        place.file(),
                        place.line(),
                        message.id(),
                        message.receivedAt().toString(),
                        message.from(),
                        causes);
                try {
                    listing.write(Json.MAPPER.writeValueAsString(line) + "\n");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }
}
