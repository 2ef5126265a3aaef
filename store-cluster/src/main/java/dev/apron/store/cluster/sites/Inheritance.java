package dev.apron.store.cluster.sites;

import static java.util.Objects.requireNonNull;

import dev.apron.core.journal.Position;
import dev.apron.store.cluster.cassandra.Cells;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.journal.Records;
import dev.apron.store.cluster.lease.Lease;
import dev.apron.store.cluster.lease.LeaseRow;
import dev.apron.store.cluster.lease.LeaseRow.Marks;
import dev.apron.store.cluster.lease.Watch;
import dev.apron.store.cluster.registry.CassandraRegistry;
import dev.apron.store.cluster.registry.Entries;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Begins an edition with the journal and the registry of the one before. Safe to repeat. */
public final class Inheritance {
    private static final Logger LOG = LoggerFactory.getLogger(Inheritance.class);
    private static final long POLL_NANOS = 200_000_000;
    /** For a hub in the old home to learn of the move, and to stop. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private Inheritance() {}

    public static void take(Keyspace here, int edition, Lease lease) throws IOException {
        int before = edition - 1;
        while (before >= 0 && LeaseRow.glance(here, before).marks().origin() == null) {
            before--;
        }
        if (before < 0) {
            lease.update(marks -> Marks.beginningAt(Position.START, Position.START));
            return;
        }
        Keyspace source = hasStopped(here.inEverySite(), before) ? here.inEverySite() : here;
        Marks old = LeaseRow.glance(source, before).marks();
        Position origin = source.equals(here) ? unbrokenHere(new Records(here), old) : new Records(source).end(old);
        Entries entries = new Entries(here, edition);
        entries.write(new Entries(source, before).list(""), Set.of());
        try {
            CassandraRegistry.copy(old.change(), source, entries);
        } catch (Cells.Incomplete e) {
            LOG.warn("The last change to the configuration never reached this site; make it again.");
        }
        lease.update(marks -> Marks.beginningAt(origin, old.mirrored()));
        LOG.info("This site is now the home, and goes on after the record {}.", origin);
    }

    /** False if the old home cannot be reached. If it can, the move is a planned one and leaves nothing behind. */
    private static boolean hasStopped(Keyspace everywhere, int edition) {
        Watch watch = new Watch();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            while (deadline - System.nanoTime() > 0) {
                if (watch.isFree(LeaseRow.glance(everywhere, edition))) {
                    return true;
                }
                LockSupport.parkNanos(POLL_NANOS);
            }
        } catch (IOException e) {
            LOG.info("The old home does not answer: {}", e.getMessage());
        }
        return false;
    }

    /** Records reach another site in any order, so only those before the first hole can be built on. */
    private static Position unbrokenHere(Records records, Marks old) throws IOException {
        Position sure = old.mirrored();
        Position end = records.unbroken(sure, records.epochs().reaches(old.head(), sure) ? old.head() : sure.epoch());
        Position sealed = requireNonNull(old.origin());
        return sealed.epoch() == old.head() && end.compareTo(sealed) > 0 ? sealed : end;
    }
}
