package dev.apron.app.api.billing;

import dev.apron.app.api.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;

/** Files that are too large for one request, put together from pieces. One that is left lying goes after a day. */
final class Uploads {
    private static final Duration PATIENCE = Duration.ofDays(1);

    /** The journal is on the same disk, and must never be crowded out. */
    private static final long RESERVE = 512 << 20;

    private final Path folder;

    Uploads(Path folder) {
        this.folder = folder;
    }

    /** Gives the file's new size. Sending a piece again does no harm. */
    synchronized long add(String id, long offset, byte[] piece) throws IOException {
        Path file = path(id);
        Files.createDirectories(folder);
        if (offset == 0) {
            sweep();
        }
        long size = Files.exists(file) ? Files.size(file) : 0;
        if (offset > size) {
            throw new Refusal(409, "This upload has " + size + " bytes; go on from there, or begin again.");
        }
        if (Files.getFileStore(folder).getUsableSpace() < RESERVE + 4 * (offset + piece.length)) {
            Files.deleteIfExists(file);
            throw new Refusal(
                    413, "The hub's disk has no room to import a file of this size; make room, or split the file.");
        }
        try (FileChannel out = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            out.position(offset);
            for (ByteBuffer rest = ByteBuffer.wrap(piece); rest.hasRemaining(); ) {
                out.write(rest);
            }
            return out.size();
        }
    }

    /** The file goes when the stream is closed. */
    InputStream take(String id, long size) throws IOException {
        Path file = path(id);
        if (!Files.exists(file) || Files.size(file) != size) {
            throw new Refusal(409, "This hub has no upload " + id + " of " + size + " bytes; send the file again.");
        }
        return Files.newInputStream(file, StandardOpenOption.DELETE_ON_CLOSE);
    }

    private Path path(String id) {
        if (!id.matches("[A-Za-z0-9-]{8,64}")) {
            throw new Refusal(
                    400, "The id of an upload has 8 to 64 letters, digits and dashes; make one up, such as a UUID.");
        }
        return folder.resolve(id + ".csv");
    }

    private void sweep() throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.csv")) {
            for (Path file : files) {
                if (Files.getLastModifiedTime(file)
                        .toInstant()
                        .isBefore(Instant.now().minus(PATIENCE))) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }
}
