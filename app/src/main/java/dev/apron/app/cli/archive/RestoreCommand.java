package dev.apron.app.cli.archive;

import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.server.DataFolder;
import dev.apron.core.backup.Backup;
import dev.apron.core.backup.Restoring;
import dev.apron.core.ledger.Shelves;
import dev.apron.core.store.Store;
import dev.apron.store.embedded.EmbeddedStore;
import dev.apron.store.embedded.RocksShelf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Makes a new data folder from a backup. Its hub starts with delivery held.")
public final class RestoreCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "A folder that `apron backup` has written.")
    Path folder = Path.of("");

    @Option(names = "--data", paramLabel = "NEW", required = true, description = "A folder that is new or empty.")
    Path data = Path.of("");

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        Path file = folder.resolve(BackupCommand.FILE);
        if (!Files.isRegularFile(file)) {
            throw new Failure(
                    folder + " has no " + BackupCommand.FILE + "; name a folder that `apron backup` has written");
        }
        BackupCommand.requireEmpty(data);
        Backup.Label label = Backup.verify(file);

        DataFolder target = new DataFolder(data);
        target.beginRestore();
        if (label.shadow()) {
            target.markShadow();
        }
        boolean withKey = BackupCommand.copyKey(folder, data);
        try (Store store = new EmbeddedStore(target.store());
                Shelves shelves = RocksShelf.in(target.store())) {
            Restoring.fill(store, shelves.imports(), file, Instant.now());
        }
        target.endRestore();

        if (output.json) {
            output.json(Map.of("at", label.at(), "records", label.end().sequence(), "held", label.endpoints()));
            return 0;
        }
        output.line("Restored the hub as it was at " + label.at() + ", with "
                + label.end().sequence() + " records.");
        if (!withKey) {
            output.line("The backup has no secret.key; for stored secrets, give the hub its old key.");
        }
        output.line("Start it with `apron serve --data " + data
                + "`. Every endpoint is held until `apron endpoint release NAME`, or `--restored` for all.");
        return 0;
    }
}
