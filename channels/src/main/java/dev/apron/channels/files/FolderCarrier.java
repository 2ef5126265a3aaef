package dev.apron.channels.files;

import static java.util.Objects.requireNonNull;

import dev.apron.channels.Causes;
import dev.apron.channels.calling.Courier;
import dev.apron.core.channel.Parcel;
import dev.apron.core.channel.SendResult;
import dev.apron.core.channel.Trial;
import dev.apron.core.channel.Trial.Step;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;

/** One file a delivery, written under another name and renamed into place. A batch shares its syncs. */
record FolderCarrier(Dropoff settings, int batch) implements Courier.Carrier<Folder> {
    private static final byte[] EMPTY = {};

    @Override
    public void deliver(Folder folder, List<Parcel> parcels, BiConsumer<Parcel, SendResult> results, Trial trial)
            throws IOException {
        trial.begin(Step.WRITE);
        prepare(folder);
        folder.expect(parcels.size());
        Map<String, Parcel> placed = new LinkedHashMap<>();
        Set<String> drafts = new LinkedHashSet<>();
        for (Parcel parcel : parcels) {
            String name = settings.fileName().fill(parcel);
            try {
                if (!folder.has(name)) {
                    folder.write(draft(name), parcel.bytes());
                    drafts.add(draft(name));
                } else if (!Arrays.equals(folder.read(name, parcel.bytes().length + 1), parcel.bytes())) {
                    results.accept(
                            parcel,
                            new SendResult.Refused(
                                    folder.locate(name) + " is there with other content; have it removed, and retry"));
                    continue;
                }
                placed.put(name, parcel);
            } catch (FileSystemException e) {
                results.accept(parcel, new SendResult.TryAgain(Step.WRITE + ": " + Causes.of(e)));
            }
        }
        folder.flush(List.copyOf(drafts));
        trial.begin(Step.RENAME);
        for (String name : List.copyOf(placed.keySet())) {
            try {
                if (drafts.contains(draft(name))) {
                    folder.rename(draft(name), name);
                }
                if (settings.marker() != null) {
                    folder.write(name + settings.marker(), EMPTY);
                }
            } catch (FileSystemException e) {
                results.accept(
                        requireNonNull(placed.remove(name)),
                        new SendResult.TryAgain(Step.RENAME + ": " + Causes.of(e)));
            }
        }
        folder.sync();
        placed.forEach((name, parcel) -> results.accept(parcel, new SendResult.Delivered(folder.locate(name))));
    }

    /** The file is empty, and never has a name under which the partner would take it. */
    @Override
    public void test(Folder folder, Trial trial) throws IOException {
        String name = draft("apron-test-" + UUID.randomUUID());
        trial.begin(Step.WRITE);
        prepare(folder);
        folder.write(name + ".tmp", EMPTY);
        trial.begin(Step.RENAME);
        try {
            folder.rename(name + ".tmp", name + ".part");
        } catch (FileSystemException e) {
            try {
                folder.remove(name + ".tmp");
            } catch (FileSystemException also) {
                e.addSuppressed(also);
            }
            throw e;
        }
        trial.begin(Step.DELETE);
        folder.remove(name + ".part");
    }

    private void prepare(Folder folder) throws IOException {
        if (settings.staging() != null) {
            folder.makeFolder(settings.staging());
        }
    }

    private String draft(String name) {
        return settings.staging() == null ? "." + name : settings.staging() + "/" + name;
    }
}
