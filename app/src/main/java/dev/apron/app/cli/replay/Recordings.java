package dev.apron.app.cli.replay;

import dev.apron.app.cli.terminal.Input;
import dev.apron.core.replay.recording.JsonLines;
import dev.apron.core.replay.recording.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The recordings that a command was given. */
final class Recordings {
    static final String HELP =
            "JSON Lines, plain or gzipped, or a folder with in/ and out/. Several are read in order; - is standard input.";

    private Recordings() {}

    static Recording open(List<Path> paths) throws IOException {
        return paths.size() == 1 && Input.isStandard(paths.get(0))
                ? new JsonLines("standard input", System.in, 0)
                : Recording.of(paths);
    }
}
