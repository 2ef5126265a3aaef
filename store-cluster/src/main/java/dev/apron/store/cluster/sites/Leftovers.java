package dev.apron.store.cluster.sites;

import dev.apron.core.journal.Archive;
import dev.apron.core.journal.Position;
import dev.apron.core.store.JournalStore;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.journal.ReadOnlyJournal;
import dev.apron.store.cluster.journal.Records;
import dev.apron.store.cluster.lease.LeaseRow;
import dev.apron.store.cluster.lease.Watch;
import dev.apron.store.cluster.sites.Homes.Home;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds what earlier homes acknowledged and this one does not have, once their sites are back. One thread at a time. */
public final class Leftovers {
    /** Takes in the records after one position and up to another. May be offered the same ones again. */
    public interface Heir {
        void take(Archive archive, Position after, Position until) throws IOException;
    }

    private final Keyspace everywhere;
    private final Homes homes;
    private final int edition;
    private final JournalStore journal;
    private final Map<Integer, Watch> watches = new HashMap<>();
    private volatile List<Home> unsettled;

    public Leftovers(Keyspace keyspace, Homes homes, int edition, JournalStore journal) throws IOException {
        this.everywhere = keyspace.inEverySite();
        this.homes = homes;
        this.edition = edition;
        this.journal = journal;
        this.unsettled = homes.unsettledBefore(edition);
    }

    /** The sites that may still hold something. Any thread may ask. */
    public List<String> sites() {
        return unsettled.stream().map(Home::site).distinct().toList();
    }

    /** Fails while a site is away, and passes over one whose hub has yet to stop. */
    public void collect(Heir heir) throws IOException {
        for (Home home : unsettled) {
            // From here on the old site knows of the move, so no hub starts there any more.
            new Homes(everywhere).current();
            LeaseRow lease = LeaseRow.glance(everywhere, home.edition());
            if (watches.computeIfAbsent(home.edition(), old -> new Watch()).isFree(lease)) {
                Records records = new Records(everywhere);
                Position end = records.end(lease.marks());
                heir.take(
                        new Archive(new ReadOnlyJournal(records, end)),
                        records.epochs().fork(end, journal.last()),
                        end);
                homes.settle(home);
                unsettled = homes.unsettledBefore(edition);
            }
        }
    }
}
