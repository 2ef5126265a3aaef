package dev.apron.store.cluster.journal;

import dev.apron.core.journal.Position;
import dev.apron.core.store.JournalStore;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A line of the journal up to a record, for a hub that does not write it. */
public final class ReadOnlyJournal implements JournalStore {
    public static final String REASON = "this hub is not the active one";

    private final Records records;
    private final Position last;

    public ReadOnlyJournal(Records records, Position last) {
        this.records = records;
        this.last = last;
    }

    @Override
    public Position last() {
        return last;
    }

    @Override
    public void append(Position first, List<byte[]> group) throws IOException {
        throw new IOException(REASON);
    }

    @Override
    public void replace(Map<Position, byte[]> replaced) throws IOException {
        throw new IOException(REASON);
    }

    @Override
    public byte @Nullable [] read(Position position) throws IOException {
        return records.read(position, last);
    }

    @Override
    public void scan(Position after, Position until, Visitor visitor) throws IOException {
        records.scan(after, until, last, visitor);
    }

    @Override
    public String shortage() {
        return REASON;
    }

    @Override
    public boolean isWriter() {
        return false;
    }
}
