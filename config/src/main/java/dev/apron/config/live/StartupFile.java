package dev.apron.config.live;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Registry;
import dev.apron.config.history.History;
import dev.apron.config.history.Storage;
import dev.apron.config.history.Storage.Snapshot;
import dev.apron.config.model.Document;
import dev.apron.config.model.Packed;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The file that is given at each start. It counts as a change against the version of it that was last accepted, so a
 * restart never undoes what was changed in other ways.
 */
public final class StartupFile {
    private static final String KEY = "config/file";
    private static final long NONE = -1;

    private record Accepted(long baseRevision, Snapshot content) {}

    private StartupFile() {}

    /** Changes whenever another version of the file is accepted. */
    public static byte @Nullable [] lastAccepted(Registry registry) throws IOException {
        return registry.get(KEY);
    }

    public static <T> Outcome submit(LiveConfiguration<T> live, Registry registry, Document file, Note note)
            throws IOException, InvalidConfiguration {
        History<T> history = live.history();
        Storage<T> storage = history.storage();
        T content = storage.model().bind(file);
        long base = file.baseRevision().orElse(NONE);
        byte[] stored = registry.get(KEY);
        Accepted last = stored == null ? null : Packed.read(KEY, stored, Accepted.class);
        Edit<T> edit;
        if (history.latest().number() == 0) {
            // Also an export of another hub, whose revisions mean nothing here.
            edit = new Edit<>(history.latest().value(), content, file);
        } else if (last == null || (base != NONE && base != last.baseRevision())) {
            // The first file, or a fresh export in place of the last one.
            edit = Edit.of(history, file);
        } else {
            edit = new Edit<>(storage.load("the last version of " + file.name(), last.content()), content, file);
        }
        byte[] accepted = Packed.write(new Accepted(base, storage.snapshot(content)));
        return live.apply(edit, note, Map.of(KEY, accepted), Set.of());
    }
}
