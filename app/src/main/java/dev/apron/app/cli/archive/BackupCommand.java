package dev.apron.app.cli.archive;

import static java.util.Objects.requireNonNull;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.server.DataFolder;
import dev.apron.channels.Causes;
import dev.apron.core.backup.Backup;
import dev.apron.core.store.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Copies a running hub into a new folder.")
public final class BackupCommand implements Callable<Integer> {
    static final String FILE = "backup.gz";

    @Parameters(paramLabel = "DIR", description = "A folder that is new or empty.")
    Path folder = Path.of("");

    @Option(names = "--without-key", description = "Leave out secret.key, which opens the stored secrets.")
    boolean withoutKey;

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        HubClient client = hub.connect();
        requireEmpty(folder);
        Backup.Label label;
        try (InputStream in = client.stream("GET", "/api/v1/backup", null)) {
            // Only its owner may read a temporary file.
            Path draft = Files.createTempFile(Files.createDirectories(folder), "." + FILE, null);
            try {
                try (OutputStream out = Files.newOutputStream(draft)) {
                    in.transferTo(out);
                } catch (IOException e) {
                    throw new Failure(
                            "the backup broke off (" + Causes.of(e) + "); check the hub and the disk, and try again");
                }
                Disk.sync(draft);
                label = Backup.verify(draft);
                if (!withoutKey && hub.url == null) {
                    copyKey(hub.data, folder);
                }
                Files.move(draft, folder.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
                Disk.sync(folder);
                Disk.sync(requireNonNull(folder.toRealPath().getParent()));
            } finally {
                Files.deleteIfExists(draft);
            }
        }
        long bytes = Files.size(folder.resolve(FILE));
        output.result(
                Map.of("at", label.at(), "records", label.end().sequence(), "bytes", bytes),
                "Backed up " + label.end().sequence() + " records to " + folder + ", in " + bytes + " bytes.");
        return 0;
    }

    static void requireEmpty(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.list(folder)) {
                // The root of a new file system has it.
                if (files.anyMatch(file -> !file.endsWith("lost+found"))) {
                    throw new Failure(folder + " is not empty; name a new folder");
                }
            }
        }
    }

    /** False if there is none. */
    static boolean copyKey(Path from, Path to) throws IOException {
        Path key = new DataFolder(from).secretKey();
        if (Files.exists(key)) {
            Disk.replace(new DataFolder(to).secretKey(), Files.readAllBytes(key));
        }
        return Files.exists(key);
    }
}
