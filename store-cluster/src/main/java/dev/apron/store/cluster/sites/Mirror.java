package dev.apron.store.cluster.sites;

import dev.apron.core.journal.Position;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.journal.CassandraJournal;
import dev.apron.store.cluster.journal.Records;
import dev.apron.store.cluster.lease.Lease;
import dev.apron.store.cluster.lease.LeaseRow.Marks;
import dev.apron.store.cluster.registry.Entries;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Makes sure that the other sites have the journal and the registry. Cassandra sends every write there, but says
 * nothing of whether it arrived; reading it back at a quorum in every site does, and mends what did not.
 */
public final class Mirror {
    private static final int RECORDS_A_ROUND = 100_000;

    /**
     * What a loss of the home site could leave behind just now.
     *
     * @param records how many are not known to be in every site
     * @param seconds since the moment up to which all are known to be; 0 if all are
     */
    public record Lag(long records, double seconds) {}

    private final Keyspace everywhere;
    private final int edition;
    private final Lease lease;
    private final CassandraJournal journal;
    private final Records records;
    private volatile Position mirrored;
    private volatile long completeAt = System.nanoTime();
    private @Nullable ByteBuffer change;

    public Mirror(Keyspace keyspace, int edition, Lease lease, CassandraJournal journal) {
        this.everywhere = keyspace.inEverySite();
        this.edition = edition;
        this.lease = lease;
        this.journal = journal;
        this.records = new Records(everywhere);
        this.mirrored = lease.marks().mirrored();
    }

    public Lag lag() {
        long behind = journal.last().sequence() - mirrored.sequence();
        return new Lag(
                behind, behind == 0 ? 0 : TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - completeAt) / 1000.0);
    }

    public Marks mark(Marks marks) {
        return marks.withMirrored(mirrored);
    }

    public void advance() throws IOException {
        long began = System.nanoTime();
        Position last = journal.last();
        long limit = mirrored.sequence() + RECORDS_A_ROUND;
        records.scan(mirrored, last, last, (position, record) -> {
            mirrored = position;
            return position.sequence() < limit;
        });
        if (mirrored.equals(last)) {
            completeAt = began;
        }
        ByteBuffer latest = lease.marks().change();
        if (!Objects.equals(latest, change)) {
            new Entries(everywhere, edition).list("");
            change = latest;
        }
    }
}
