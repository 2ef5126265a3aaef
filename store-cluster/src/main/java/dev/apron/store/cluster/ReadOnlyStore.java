package dev.apron.store.cluster;

import dev.apron.config.Registry;
import dev.apron.core.store.JournalStore;
import dev.apron.core.store.Store;
import dev.apron.core.store.Tables;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.journal.ReadOnlyJournal;
import dev.apron.store.cluster.journal.Records;
import dev.apron.store.cluster.lease.LeaseRow;
import dev.apron.store.cluster.registry.Entries;
import dev.apron.store.cluster.tables.CassandraTables;
import dev.apron.store.cluster.tables.MemoTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** What a hub can read without the lease: all up to the lease's last renewal. */
final class ReadOnlyStore implements Store, Registry {
    private final JournalStore journal;
    private final Entries entries;
    private final Keyspace derived;

    ReadOnlyStore(Keyspace permanent, Keyspace derived, int edition) throws IOException {
        Keyspace.Stamps none = () -> {
            throw new IOException(ReadOnlyJournal.REASON);
        };
        Records records = new Records(permanent);
        this.journal = new ReadOnlyJournal(
                records, records.committed(LeaseRow.glance(permanent, edition).marks()));
        this.entries = new Entries(permanent, edition);
        this.derived = derived.fencedBy(none);
    }

    @Override
    public JournalStore journal() {
        return journal;
    }

    @Override
    public Tables tables() {
        try {
            return new CassandraTables(derived, MemoTable.ROWS);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Registry registry() {
        return this;
    }

    @Override
    public byte @Nullable [] get(String key) throws IOException {
        return entries.get(key);
    }

    @Override
    public SortedMap<String, byte[]> list(String prefix) throws IOException {
        return entries.list(prefix);
    }

    @Override
    public void write(Map<String, byte[]> puts, Set<String> removals) throws IOException {
        throw new IOException(ReadOnlyJournal.REASON);
    }

    @Override
    public void close() {}
}
