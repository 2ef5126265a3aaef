package dev.apron.app.cli.config;

import static java.util.Objects.requireNonNullElse;

import dev.apron.config.model.Model;
import dev.apron.core.settings.Configuration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** For every command that reads a configuration, which may name a plug-in's processors and channels. */
public final class PluginOption {
    @Option(
            names = "--plugins",
            paramLabel = "DIR",
            description = "A folder of plug-in jars (default: plugins in the data folder).")
    @Nullable
    Path folder;

    /** Loads the jars, so call it once. Only a folder that was named must exist. */
    public Model<Configuration> model(Path data) throws IOException {
        Path usual = data.resolve("plugins");
        return folder == null && !Files.isDirectory(usual)
                ? Configuration.model()
                : Configuration.model(requireNonNullElse(folder, usual));
    }
}
