package dev.apron.core.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.core.journal.Decoder;
import dev.apron.core.journal.Encoder;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * The checked rows of an import, in a file that goes when it is closed or the process ends. Each row is dealt into the
 * lot of its party and that of its channel. Read lot by lot, an owner's rows come together however large the import is,
 * and so make few blocks.
 */
final class Staging implements AutoCloseable {
    private static final int CHUNK = 16 << 10;
    private static final int RECORDS_A_STEP = 8192;

    /** Takes a row for its party or for its channel. */
    interface Taker {
        void take(Ledger.By by, byte[] row) throws IOException;
    }

    private record Chunk(long position, int length) {}

    private static final class Lot {
        final Ledger.By by;
        final List<Chunk> written = new ArrayList<>();
        Encoder rest = new Encoder(256);

        Lot(Ledger.By by) {
            this.by = by;
        }
    }

    private final Relay relay = new Relay();
    private final FileChannel file;
    private final MessageDigest digest = DigestUtils.getSha256Digest();
    private final @Nullable Lot[] lots = new Lot[Block.LOTS];
    private List<Imported> gathered = new ArrayList<>();
    private long size;
    private long count;
    private Instant oldest = Instant.MAX;
    private Instant newest = Instant.MIN;

    Staging(Path folder, String source) throws IOException {
        digest.update((source + "\n").getBytes(UTF_8));
        file = FileChannel.open(
                Files.createTempFile(Files.createDirectories(folder), "import", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    void add(Imported record) throws IOException {
        if (gathered.size() == RECORDS_A_STEP) {
            List<Imported> full = gathered;
            relay.begin(() -> deal(full));
            gathered = new ArrayList<>(RECORDS_A_STEP);
        }
        gathered.add(record);
        count++;
        oldest = record.time().isBefore(oldest) ? record.time() : oldest;
        newest = record.time().isAfter(newest) ? record.time() : newest;
    }

    long count() {
        return count;
    }

    Interval interval() {
        return new Interval(oldest, newest.plus(1, ChronoUnit.MICROS));
    }

    /** Turns from writing to reading, and gives the digest of source and rows. */
    String finish() throws IOException {
        relay.await();
        deal(gathered);
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Gives the rows of a lot in the order that they came in. */
    void read(int number, Taker taker) throws IOException {
        Lot lot = lots[number];
        if (lot == null) {
            return;
        }
        for (Chunk chunk : lot.written) {
            byte[] rows = new byte[chunk.length()];
            new DataInputStream(Channels.newInputStream(file.position(chunk.position()))).readFully(rows);
            give(lot.by, rows, taker);
        }
        give(lot.by, lot.rest.toBytes(), taker);
    }

    @Override
    public void close() throws IOException {
        relay.settle();
        file.close();
    }

    private void deal(List<Imported> records) throws IOException {
        for (Imported record : records) {
            byte[] row = UsageFormat.write(record);
            digest.update(row);
            deal(Ledger.By.PARTY, record.party(), row);
            if (!record.channel().isEmpty()) {
                deal(Ledger.By.CHANNEL, record.channel(), row);
            }
        }
    }

    private void deal(Ledger.By by, String name, byte[] row) throws IOException {
        int number = Block.lotOf(by, name);
        Lot lot = lots[number];
        if (lot == null) {
            lot = new Lot(by);
            lots[number] = lot;
        }
        if (lot.rest.size() + row.length > CHUNK) {
            Channels.newOutputStream(file).write(lot.rest.toBytes());
            lot.written.add(new Chunk(size, lot.rest.size()));
            size += lot.rest.size();
            lot.rest = new Encoder(CHUNK + 16);
        }
        lot.rest.bytes(row);
    }

    private static void give(Ledger.By by, byte[] rows, Taker taker) throws IOException {
        for (Decoder in = new Decoder(rows); in.hasMore(); ) {
            taker.take(by, in.bytes());
        }
    }
}
