package dev.apron.app.cli.hub;

import static java.util.Objects.requireNonNull;

import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Writes a commented starter configuration. It never overwrites a file.")
public final class InitCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", arity = "0..1", description = "Where to write it (default: ./apron.yaml).")
    Path file = Path.of("apron.yaml");

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        if (file.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
            throw new Failure("the starter is YAML, since JSON has no comments; choose a name that ends in .yaml");
        }
        Path folder = file.getParent();
        if (folder != null && Files.notExists(folder)) {
            Files.createDirectories(folder);
        }
        try (InputStream starter = requireNonNull(InitCommand.class.getResourceAsStream("starter.yaml"))) {
            Files.copy(starter, file);
        } catch (FileAlreadyExistsException e) {
            throw new Failure(Exit.NEGATIVE, file + " exists, and was left as it is; name a new file");
        }
        output.result(
                Map.of("file", file.toString()),
                "Wrote " + file + ". Put your partners into it, and give it to `apron serve --config`.");
        return 0;
    }
}
