package dev.apron.store.cluster.registry;

import dev.apron.config.Registry;
import dev.apron.core.journal.Decoder;
import dev.apron.core.journal.Encoder;
import dev.apron.store.cluster.cassandra.Cells;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.lease.Lease;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A change takes effect at the moment that the lease's row names it, which is atomic and fenced. It is then copied to
 * the entries, and again by whoever cannot be sure that this was finished.
 *
 * <p>A change, version 1, is the version, the keys that are put with their values, and the keys that are removed.
 */
public final class CassandraRegistry implements Registry {
    private static final int VERSION = 1;

    private final Keyspace keyspace;
    private final Lease lease;
    private final Cells cells;
    private final Entries entries;
    private boolean copied;

    public CassandraRegistry(Keyspace keyspace, int edition, Lease lease) {
        this.keyspace = keyspace;
        this.lease = lease;
        this.cells = new Cells(keyspace, Entries.INLINE);
        this.entries = new Entries(keyspace, edition);
    }

    @Override
    public synchronized byte @Nullable [] get(String key) throws IOException {
        settle();
        return entries.get(key);
    }

    @Override
    public synchronized SortedMap<String, byte[]> list(String prefix) throws IOException {
        settle();
        return entries.list(prefix);
    }

    @Override
    public synchronized void write(Map<String, byte[]> puts, Set<String> removals) throws IOException {
        settle();
        byte[] change = new Encoder(1024)
                .number(VERSION)
                .list(puts.entrySet(), (out, put) -> out.text(put.getKey()).bytes(put.getValue()))
                .list(removals, Encoder::text)
                .toBytes();
        ByteBuffer before = lease.marks().change();
        ByteBuffer cell = cells.put(UUID.randomUUID(), change);
        copied = false;
        lease.update(marks -> marks.withChange(cell));
        entries.write(puts, removals);
        copied = true;
        cells.discard(before);
    }

    private void settle() throws IOException {
        if (copied) {
            return;
        }
        lease.update(marks -> marks);
        copy(lease.marks().change(), keyspace, entries);
        copied = true;
    }

    /** Copies a change to the entries. */
    public static void copy(@Nullable ByteBuffer change, Keyspace from, Entries entries) throws IOException {
        if (change != null) {
            Decoder in = new Decoder(new Cells(from, Entries.INLINE).get(change));
            in.version(VERSION, "the last change to the registry");
            Map<String, byte[]> puts = new HashMap<>();
            for (int left = in.count(); left > 0; left--) {
                puts.put(in.text(), in.bytes());
            }
            entries.write(puts, Set.copyOf(in.list(Decoder::text)));
        }
    }
}
