package dev.apron.core.store;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Removes a folder with all that is in it. Links are removed, not followed. */
public final class Folders {
    private Folders() {}

    public static void delete(Path folder) throws IOException {
        if (!tryToDelete(folder)) {
            throw new IOException(folder + " cannot be removed; check that it exists and may be written");
        }
    }

    /** Removes as much as it can, and says whether that was all. */
    public static boolean tryToDelete(Path folder) {
        File[] entries = Files.isSymbolicLink(folder) ? null : folder.toFile().listFiles();
        if (entries != null) {
            Stream.of(entries).map(File::toPath).forEach(Folders::tryToDelete);
        }
        return folder.toFile().delete();
    }
}
