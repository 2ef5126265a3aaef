package dev.apron.app.cli.terminal;

import dev.apron.formats.Messages;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A file of messages that a command was given, or {@code -} for standard input. */
public final class Input {
    private Input() {}

    /** One byte past the limit is enough to be told so. */
    public static byte[] read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new Failure(file + " is a directory; name a file in it");
        }
        try (InputStream in = isStandard(file) ? System.in : Files.newInputStream(file)) {
            return in.readNBytes(Messages.MAX_BYTES + 1);
        }
    }

    public static boolean isStandard(Path file) {
        return file.toString().equals("-");
    }

    /** To be called before any file is used, so that a typing error does not leave the job half done. */
    public static void requireReadable(List<Path> files) {
        for (Path file : files) {
            if (!isStandard(file) && (!Files.isReadable(file) || Files.isDirectory(file))) {
                throw new Failure(file + " is no file that can be read, so nothing was sent or read; check the path");
            }
        }
    }
}
