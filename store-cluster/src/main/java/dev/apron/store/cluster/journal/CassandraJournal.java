package dev.apron.store.cluster.journal;

import dev.apron.core.journal.Position;
import dev.apron.core.store.JournalStore;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.lease.Lease;
import dev.apron.store.cluster.lease.LeaseRow.Marks;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The journal as the holder of the lease writes and reads it. */
public final class CassandraJournal implements JournalStore {
    private final Lease lease;
    private final Records records;
    private final RecentGroups recent = new RecentGroups();
    private final ReadAhead ahead;
    private volatile Position last;
    private long epoch;

    public CassandraJournal(Keyspace keyspace, Lease lease) throws IOException {
        this.lease = lease;
        this.records = new Records(keyspace);
        this.ahead = new ReadAhead(records);
        this.last = records.end(lease.marks());
        this.epoch = last.epoch();
    }

    @Override
    public Position last() {
        return last;
    }

    @Override
    public void append(Position first, List<byte[]> group) throws IOException {
        if (first.epoch() != epoch) {
            Position previous = last;
            records.epochs().add(first, previous);
            lease.update(marks -> marks.withHead(first.epoch(), previous.sequence()));
            epoch = first.epoch();
        }
        records.write(first, group);
        // A successor looks for the end only after the lease has run out, so it finds whatever passes this check.
        lease.check();
        recent.add(first, group);
        last = first.plus(group.size() - 1);
    }

    @Override
    public byte @Nullable [] read(Position position) throws IOException {
        byte[] record = recent.read(position);
        return record != null ? record : ahead.read(position, last);
    }

    @Override
    public void scan(Position after, Position until, Visitor visitor) throws IOException {
        Position rest = recent.scan(after, until, visitor);
        if (rest != null) {
            records.scan(rest, until, last, visitor);
        }
    }

    @Override
    public void replace(Map<Position, byte[]> replaced) throws IOException {
        records.replace(replaced);
        recent.forget(replaced.keySet());
        ahead.clear();
    }

    @Override
    public @Nullable String shortage() {
        return lease.holds() ? null : lease.trouble();
    }

    @Override
    public boolean isWriter() {
        return lease.holds();
    }

    /** Notes how far the journal has come, so that a successor need search only from there. */
    public Marks mark(Marks marks) {
        Position end = last;
        return end.epoch() == marks.head() ? marks.withHead(end.epoch(), end.sequence()) : marks;
    }
}
