package dev.apron.channels.files;

import dev.apron.channels.Causes;
import dev.apron.channels.calling.Courier;
import dev.apron.core.channel.Parcel;
import dev.apron.core.channel.SendResult;
import dev.apron.core.channel.Trial;
import dev.apron.core.channel.Trial.Step;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One file a delivery, written under another name and renamed into place. A batch shares its syncs. */
record FolderCarrier(Dropoff settings, int batch) implements Courier.Carrier<Folder> {
    private static final byte[] EMPTY = {};

    @Override
    public void deliver(Folder folder, List<Parcel> parcels, BiConsumer<Parcel, SendResult> results, Trial trial)
            throws IOException {
        trial.begin(Step.WRITE);
        prepare(folder);
        folder.expect(parcels.size());
        List<File> files = parcels.stream().map(File::new).toList();
        folder.overlap(files, file -> file.write(folder));
        folder.flush(files.stream()
                .filter(file -> file.drafted)
                .map(file -> draft(file.name))
                .toList());
        trial.begin(Step.RENAME);
        folder.overlap(files.stream().filter(file -> file.failure == null).toList(), file -> file.place(folder));
        folder.sync();
        for (File file : files) {
            results.accept(
                    file.parcel,
                    file.failure != null ? file.failure : new SendResult.Delivered(folder.locate(file.name)));
        }
    }

    /** One delivery of a batch. No two have the same key, so they may go in any order. */
    private final class File {
        final Parcel parcel;
        final String name;
        boolean drafted;

        @Nullable
        SendResult failure;

        File(Parcel parcel) {
            this.parcel = parcel;
            this.name = settings.fileName().fill(parcel);
        }

        void write(Folder folder) throws IOException {
            try {
                if (!folder.has(name)) {
                    folder.write(draft(name), parcel.bytes());
                    drafted = true;
                } else if (!Arrays.equals(folder.read(name, parcel.bytes().length + 1), parcel.bytes())) {
                    failure = new SendResult.Refused(
                            folder.locate(name) + " is there with other content; have it removed, and retry");
                }
            } catch (FileSystemException e) {
                failure = new SendResult.TryAgain(Step.WRITE + ": " + Causes.of(e));
            }
        }

        void place(Folder folder) throws IOException {
            try {
                if (drafted) {
                    folder.rename(draft(name), name);
                }
                if (settings.marker() != null) {
                    folder.write(name + settings.marker(), EMPTY);
                }
            } catch (FileSystemException e) {
                failure = new SendResult.TryAgain(Step.RENAME + ": " + Causes.of(e));
            }
        }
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
