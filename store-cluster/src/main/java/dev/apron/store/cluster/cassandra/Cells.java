package dev.apron.store.cluster.cassandra;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps partitions small whatever the size of a value: one that is over its table's limit is written first, in chunks
 * with a partition each, and its cell only refers to them.
 *
 * <p>A cell, version 1, is the byte 0 and the value, or the byte 1, the id of the chunks and the length of the value.
 */
public final class Cells {
    public static final int CHUNK = 512 << 10;
    public static final String TABLE =
            "CREATE TABLE IF NOT EXISTS $.chunks (id uuid, number int, bytes blob, PRIMARY KEY ((id, number)))";

    private static final byte INLINE = 0;
    private static final byte CHUNKED = 1;

    private final Keyspace keyspace;
    private final int limit;

    /** A chunk has not reached this site, or was removed with its value. */
    public static final class Incomplete extends IOException {
        Incomplete(UUID id) {
            super("a chunk of the value " + id + " is missing; repair Cassandra");
        }
    }

    public Cells(Keyspace keyspace, int limit) {
        this.keyspace = keyspace;
        this.limit = limit;
    }

    /** The same owner and value give the same cell, and no two owners share chunks. */
    public ByteBuffer put(Object owner, byte[] value) throws IOException {
        if (value.length <= limit) {
            return ByteBuffer.allocate(1 + value.length).put(INLINE).put(value).flip();
        }
        UUID id = digest(owner.toString(), value);
        List<BoundStatement> chunks = new ArrayList<>();
        for (int at = 0; at < value.length; at += CHUNK) {
            ByteBuffer chunk = ByteBuffer.wrap(value, at, Math.min(CHUNK, value.length - at))
                    .slice();
            chunks.add(
                    keyspace.bind("INSERT INTO $.chunks (id, number, bytes) VALUES (?, ?, ?)", id, at / CHUNK, chunk));
        }
        keyspace.writeAll(chunks);
        return ByteBuffer.allocate(21)
                .put(CHUNKED)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .putInt(value.length)
                .flip();
    }

    public byte[] get(@Nullable ByteBuffer cell) throws IOException {
        ByteBuffer in = requireNonNull(cell).duplicate();
        if (in.get() == INLINE) {
            byte[] value = new byte[in.remaining()];
            in.get(value);
            return value;
        }
        UUID id = new UUID(in.getLong(), in.getLong());
        ByteBuffer value = ByteBuffer.allocate(in.getInt());
        for (int number = 0; value.hasRemaining(); number++) {
            Row row = keyspace.first("SELECT bytes FROM $.chunks WHERE id = ? AND number = ?", id, number);
            if (row == null) {
                throw new Incomplete(id);
            }
            value.put(requireNonNull(row.getByteBuffer(0)));
        }
        return value.array();
    }

    /** Removes the chunks of a cell that nothing refers to any more. */
    public void discard(@Nullable ByteBuffer cell) throws IOException {
        ByteBuffer in = cell == null ? null : cell.duplicate();
        if (in != null && in.get() == CHUNKED) {
            UUID id = new UUID(in.getLong(), in.getLong());
            List<BoundStatement> chunks = new ArrayList<>();
            for (int at = 0, length = in.getInt(); at < length; at += CHUNK) {
                chunks.add(keyspace.bind("DELETE FROM $.chunks WHERE id = ? AND number = ?", id, at / CHUNK));
            }
            keyspace.writeAll(chunks);
        }
    }

    /** The first half of the SHA-256 of a name and a value. */
    public static UUID digest(String name, byte[] value) {
        ByteBuffer hash = ByteBuffer.wrap(
                DigestUtils.updateDigest(DigestUtils.getSha256Digest(), name).digest(value));
        return new UUID(hash.getLong(), hash.getLong());
    }
}
