package dev.apron.app.cli.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Input;
import dev.apron.app.cli.terminal.Output;
import dev.apron.formats.Loss;
import dev.apron.formats.Message;
import dev.apron.formats.Messages;
import dev.apron.formats.convert.Conversion;
import dev.apron.formats.convert.Converter;
import dev.apron.formats.convert.Target;
import dev.apron.formats.xml.Dispatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "convert",
        description = "Converts a message to another version or format, and lists each loss on standard error.")
public final class ConvertCommand implements Callable<Integer> {
    @Option(
            names = "--to",
            required = true,
            paramLabel = "TARGET",
            description = "Such as FWB/16, FHL/5, XFWB, XFSU or one-record.")
    String to = "";

    @Option(
            names = "--date",
            paramLabel = "YYYY-MM-DD",
            description = "When the message was sent, if not today. Dates without a year are placed near it.")
    @Nullable
    LocalDate date;

    @Option(names = "--sender", paramLabel = "ADDRESS", description = "In place of the envelope's. May repeat.")
    List<String> senders = new ArrayList<>();

    @Option(names = "--recipient", paramLabel = "ADDRESS", description = "In place of the envelope's. May repeat.")
    List<String> recipients = new ArrayList<>();

    @Option(names = "--out", paramLabel = "DIR", description = "Write each resulting message to a new file there.")
    @Nullable
    Path directory;

    @Parameters(paramLabel = "FILE", description = "A message or a batch; - for standard input.")
    Path file = Path.of("-");

    @Mixin
    Output output = new Output();

    private record Result(String message, List<Loss> losses) {}

    @Override
    public Integer call() throws IOException {
        Target target = target();
        List<Message> messages = Messages.read(Input.read(file));
        // All are converted before any is printed, so that a refusal leaves no half result.
        List<Result> results = new ArrayList<>();
        for (int i = 0; i < messages.size(); i++) {
            Conversion conversion = Converter.convert(messages.get(i), target, dispatch(messages.get(i)));
            if (!(conversion instanceof Conversion.Converted converted)) {
                String which = messages.size() == 1 ? "" : ", message " + (i + 1);
                throw new Failure(Exit.NEGATIVE, file + which + ": " + ((Conversion.Refused) conversion).reason());
            }
            List<Loss> losses = converted.losses();
            for (byte[] bytes : converted.messages()) {
                results.add(new Result(new String(bytes, UTF_8), losses));
                losses = List.of();
            }
        }
        for (int i = 0; i < results.size(); i++) {
            deliver(results.get(i), target, i + 1);
        }
        if (results.size() > 1 && directory == null && !output.json) {
            output.err().println("apron: this gave " + results.size() + " messages; --out DIR writes a file for each.");
        }
        return 0;
    }

    private Target target() {
        try {
            return Target.parse(to);
        } catch (IllegalArgumentException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }

    private Dispatch dispatch(Message message) {
        Dispatch own = Dispatch.of(
                message,
                date == null ? Instant.now() : date.atStartOfDay(ZoneOffset.UTC).toInstant());
        return new Dispatch(
                own.id(),
                own.at(),
                senders.isEmpty() ? own.senders() : senders,
                recipients.isEmpty() ? own.recipients() : recipients);
    }

    private void deliver(Result result, Target target, int number) throws IOException {
        if (directory != null) {
            String extension = switch (target.family()) {
                case IMP -> "txt";
                case XML -> "xml";
                case ONE_RECORD -> "json";
            };
            Path path = directory.resolve(String.format(Locale.ROOT, "%s-%05d.%s", target.type(), number, extension));
            if (Files.exists(path)) {
                throw new Failure(path + " exists already; choose an empty directory");
            }
            Files.createDirectories(directory);
            Files.writeString(path, result.message(), StandardOpenOption.CREATE_NEW);
        }
        if (output.json) {
            output.json(result);
        } else if (directory == null) {
            output.out().print(result.message());
            output.out().flush();
        }
        for (Loss loss : result.losses()) {
            String kind = loss.kind().name().toLowerCase(Locale.ROOT);
            output.err()
                    .println(Output.plain(
                            kind + " " + loss.path() + ": " + loss.value().replaceAll("\\R", " ")));
        }
    }
}
