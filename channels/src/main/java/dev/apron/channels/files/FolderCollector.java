package dev.apron.channels.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.channels.Causes;
import dev.apron.channels.calling.Poller;
import dev.apron.channels.files.Folder.Entry;
import dev.apron.core.channel.Inlet;
import dev.apron.core.channel.Receipt;
import dev.apron.core.channel.Submission;
import dev.apron.core.channel.Trial;
import dev.apron.core.channel.Trial.Step;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Takes a folder's complete files, oldest first, and removes each once it is stored. */
final class FolderCollector implements Poller.Collector<Folder> {
    private static final String REFUSED = "refused";
    private static final int BATCH_FILES = 256;
    private static final int BATCH_BYTES = 4 << 20;
    private static final int READ_AHEAD = 32;

    private final Pickup settings;
    private final Sightings sightings;

    /** Stored, but not yet removed. */
    private final Set<Entry> taken = ConcurrentHashMap.newKeySet();

    /** What went wrong with single files in the last poll. One of them must not stop the others. */
    private final List<String> faults = Collections.synchronizedList(new ArrayList<>());

    private @Nullable String lastRefusal;
    private long refusedAt;

    FolderCollector(Pickup settings) {
        this.settings = settings;
        this.sightings = new Sightings(settings);
    }

    @Override
    public boolean collect(Folder folder, Inlet inlet, Trial trial) throws IOException {
        trial.begin(Step.LIST);
        List<Entry> ripe = sightings.ripe(folder.list());
        taken.removeIf(entry -> !sightings.isListed(entry));
        faults.clear();
        Set<String> open = ripe.isEmpty() || settings.settle().isZero() ? Set.of() : folder.beingWritten();
        trial.begin(Step.READ);
        Sweep sweep = new Sweep(folder, inlet);
        List<Entry> closed =
                ripe.stream().filter(entry -> !open.contains(entry.name())).toList();
        for (int from = 0; from < closed.size(); from += READ_AHEAD) {
            sweep.take(closed.subList(from, Math.min(closed.size(), from + READ_AHEAD)));
        }
        sweep.finish();
        return sweep.took;
    }

    @Override
    public @Nullable String complaint() {
        if (!faults.isEmpty()) {
            return faults.get(0) + others(faults);
        }
        List<String> overdue = sightings.overdue();
        if (!overdue.isEmpty()) {
            return "the file " + shown(overdue.get(0)) + " is left lying, as it looks unfinished or lacks its marker"
                    + others(overdue);
        }
        return System.nanoTime() - refusedAt < settings.overdue().toNanos() ? lastRefusal : null;
    }

    private static String others(List<String> all) {
        return all.size() == 1 ? "" : " (and " + (all.size() - 1) + " more)";
    }

    /** A partner's name for a file must not write to the operator's terminal or log. */
    private static String shown(String text) {
        return text.replaceAll("\\p{Cc}", "?");
    }

    /** One pass over the files. Those of a batch are stored together. */
    private final class Sweep {
        final Folder folder;
        final Inlet inlet;
        final Map<Entry, CompletableFuture<Receipt>> batch = new LinkedHashMap<>();
        final Map<Entry, byte[]> ahead = new ConcurrentHashMap<>();
        long bytes;
        boolean took;

        Sweep(Folder folder, Inlet inlet) {
            this.folder = folder;
            this.inlet = inlet;
        }

        /** Small files are read in any order, but all are submitted in theirs. */
        void take(List<Entry> entries) throws IOException {
            ahead.clear();
            folder.overlap(
                    entries.stream()
                            .filter(entry -> entry.size() <= BATCH_BYTES / READ_AHEAD && !taken.contains(entry))
                            .toList(),
                    entry -> {
                        try {
                            ahead.put(entry, read(entry));
                        } catch (FileSystemException e) {
                            // It is tried again in its turn, and reported then.
                        }
                    });
            for (Entry entry : entries) {
                take(entry);
            }
        }

        byte[] read(Entry entry) throws IOException {
            return folder.read(entry.name(), (int) entry.size() + 1);
        }

        void take(Entry entry) throws IOException {
            attempt(entry, "taken", this::begin);
            CompletableFuture<Receipt> receipt = batch.get(entry);
            // After one that the hub has refused at once, no later file may go.
            if (batch.size() == BATCH_FILES
                    || bytes >= BATCH_BYTES
                    || (receipt != null && receipt.isCompletedExceptionally())) {
                finish();
            }
        }

        void begin(Entry entry) throws IOException {
            if (taken.contains(entry)) {
                remove(entry);
            } else if (entry.size() == 0 || entry.size() > Submission.LIMIT) {
                refuse(entry, entry.size() == 0 ? "It is empty." : "It is over 8 MiB; split it.");
            } else {
                submit(entry);
            }
        }

        /** Passes over a file that has changed since the listing. */
        void submit(Entry entry) throws IOException {
            byte[] early = ahead.get(entry);
            byte[] content = early != null ? early : read(entry);
            if (content.length != entry.size()) {
                return;
            }
            String identity = entry.name() + " " + entry.version();
            if (!folder.hasExactVersions()) {
                CRC32C checksum = new CRC32C();
                checksum.update(content);
                identity += " " + checksum.getValue();
            }
            batch.put(entry, inlet.submit(new Submission(content, List.of(), identity)));
            bytes += content.length;
        }

        void finish() throws IOException {
            List<Entry> stored = new ArrayList<>();
            for (Map.Entry<Entry, CompletableFuture<Receipt>> file : batch.entrySet()) {
                if (file.getValue().join() instanceof Receipt.Conflict) {
                    attempt(
                            file.getKey(),
                            "removed",
                            entry -> refuse(
                                    entry,
                                    "Another file with the same name, size and time came before; send it under a new name."));
                } else {
                    taken.add(file.getKey());
                    stored.add(file.getKey());
                }
            }
            folder.forEach(stored, entry -> attempt(entry, "removed", this::remove));
            batch.clear();
            bytes = 0;
        }

        void attempt(Entry entry, String what, Folder.Chore<Entry> how) throws IOException {
            try {
                how.on(entry);
            } catch (FileSystemException e) {
                faults.add(shown("the file " + entry.name() + " cannot be " + what + " (" + Causes.of(e) + ")"));
            }
        }

        /** A file that has grown since it was read stays, and is taken again as a whole. */
        void remove(Entry entry) throws IOException {
            if (entry.equals(folder.find(entry.name()))) {
                if (settings.archive() == null) {
                    folder.remove(entry.name());
                } else {
                    moveTo(settings.archive(), entry);
                }
                gone(entry);
            }
            taken.remove(entry);
        }

        void refuse(Entry entry, String reason) throws IOException {
            String name = moveTo(REFUSED, entry);
            lastRefusal = shown("a file was moved to " + name + ". " + reason);
            refusedAt = System.nanoTime();
            gone(entry);
            folder.write(name + ".reason.txt", (reason + "\n").getBytes(UTF_8));
        }

        void gone(Entry entry) throws IOException {
            took = true;
            sightings.forget(entry);
            if (settings.marker() != null) {
                folder.remove(entry.name() + settings.marker());
            }
        }

        String moveTo(String subfolder, Entry entry) throws IOException {
            folder.makeFolder(subfolder);
            String name = subfolder + "/" + entry.name();
            if (folder.has(name)) {
                name += "." + UUID.randomUUID();
            }
            folder.rename(entry.name(), name);
            return name;
        }
    }
}
