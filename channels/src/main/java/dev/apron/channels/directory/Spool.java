package dev.apron.channels.directory;

import static java.util.Objects.requireNonNull;

import dev.apron.channels.Causes;
import dev.apron.channels.calling.Dialer;
import dev.apron.channels.files.Folder;
import dev.apron.config.Secrets;
import dev.apron.core.channel.Premises;
import dev.apron.core.channel.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A folder inside the spool. */
public record Spool(Path folder) implements Dialer<Folder> {
    /** So many files share one sync of the folder. */
    public static final int BATCH = 1024;

    static void check(String path) {
        Path normal = Path.of(path).normalize();
        if (normal.isAbsolute() || normal.startsWith("..") || normal.toString().isEmpty()) {
            throw new IllegalArgumentException(
                    "the path must name a folder inside the spool; write it like acme/in, and choose the spool with --spool");
        }
    }

    static String claim(String path) {
        return "the folder " + Path.of(path).normalize();
    }

    /** Makes the folder now, but not if it vanishes later, as that may be a disk that is no longer mounted. */
    public static Spool open(Premises premises, String path) throws IOException {
        try {
            return new Spool(
                    Files.createDirectories(premises.spool().resolve(path)).toRealPath());
        } catch (IOException e) {
            throw new IOException("its folder cannot be made (" + Causes.of(e) + ")", e);
        }
    }

    /** Whether a folder that is not there could be made. Null if it is there. */
    public static @Nullable List<Trial.Result> foresee(Premises premises, String path) {
        Path wanted = premises.spool().resolve(path).toAbsolutePath().normalize();
        if (Files.isDirectory(wanted)) {
            return null;
        }
        Path nearest = wanted;
        while (!Files.exists(nearest, LinkOption.NOFOLLOW_LINKS) && nearest.getParent() != null) {
            nearest = requireNonNull(nearest.getParent());
        }
        Trial trial = new Trial();
        trial.begin(Trial.Step.FOLDER);
        trial.note(wanted + " is made when the channel is saved");
        return Files.isDirectory(nearest) && Files.isWritable(nearest)
                ? trial.passed()
                : trial.failed(
                        nearest + " is no folder that the hub may write in; choose another path, or change its rights");
    }

    @Override
    public Folder dial(Trial trial, Secrets secrets) throws IOException {
        trial.begin(Trial.Step.FOLDER);
        if (!Files.isDirectory(folder)) {
            throw new IOException(folder + " is missing; make it again, or mount its disk");
        }
        return new LocalFolder(folder);
    }

    @Override
    public boolean isCostly() {
        return false;
    }
}
