package dev.apron.store.cluster.lease;

import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.lease.LeaseRow.Marks;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The lease while this hub has it. It lapses when renewals fail, and holds again once one succeeds; it ends when
 * another hub has taken it. Thread-safe.
 */
public final class Lease implements Keyspace.Stamps {
    /** The holder stops a little before a successor may start, since their clocks need not run at the same rate. */
    private static final double TRUSTED = 0.9;

    private static final Duration LONGEST_PATIENCE = Duration.ofSeconds(12);

    private final Keyspace keyspace;
    private final int edition;
    private final UUID hub;
    private final Duration duration;
    private final long began = System.nanoTime();
    private final long firstStamp;
    private final AtomicLong stamp = new AtomicLong();
    private volatile LeaseRow row;
    private volatile long until = began;
    private volatile boolean ended;

    private Lease(Keyspace keyspace, int edition, UUID hub, Duration duration, LeaseRow free) {
        this.keyspace = keyspace;
        this.edition = edition;
        this.hub = hub;
        this.duration = duration;
        this.row = free;
        this.firstStamp = Math.max(free.horizon(), System.currentTimeMillis() * 1000);
    }

    /** Null if the row has changed since it was seen to be free. */
    public static @Nullable Lease take(Keyspace keyspace, int edition, UUID hub, Duration duration, LeaseRow free)
            throws IOException {
        Lease lease = new Lease(keyspace, edition, hub, duration, free);
        try {
            return lease.tryToStore(free.marks()) ? lease : null;
        } catch (IOException unknown) {
            LeaseRow stored = LeaseRow.readSerially(keyspace, edition, lease.patience());
            if (stored.beat() != free.beat() + 1 || !hub.equals(stored.holder())) {
                throw unknown;
            }
            lease.row = stored;
            lease.update(marks -> marks);
            return lease;
        }
    }

    public boolean holds() {
        return !ended && until - System.nanoTime() > 0;
    }

    public boolean hasEnded() {
        return ended;
    }

    public Marks marks() {
        return row.marks();
    }

    public void check() throws IOException {
        if (!holds()) {
            throw new IOException(trouble());
        }
    }

    public String trouble() {
        return ended
                ? "this hub is no longer the active one"
                : "this hub cannot renew its lease, since too few Cassandra nodes answer";
    }

    /** Near the time of day, and yet above every timestamp of an earlier holder and below all of a later one. */
    @Override
    public long next() throws IOException {
        long next = stamp.accumulateAndGet(now(), (last, now) -> Math.max(last + 1, now));
        check();
        return next;
    }

    /** Changes the marks, and renews the lease. After an exception, the next change shows whether this one was made. */
    public synchronized void update(UnaryOperator<Marks> change) throws IOException {
        IOException failure = new IOException("the lease keeps changing");
        for (int tries = 0; tries < 3 && !ended; tries++) {
            try {
                if (tryToStore(change.apply(row.marks()))) {
                    return;
                }
            } catch (IOException e) {
                failure = e;
            }
            LeaseRow stored = LeaseRow.readSerially(keyspace, edition, patience());
            if (hub.equals(stored.holder())) {
                row = stored;
            } else {
                ended = true;
            }
        }
        throw ended ? new IOException(trouble()) : failure;
    }

    /** Stops all writing and sending at once. */
    void end() {
        ended = true;
    }

    /** Lets a standby go ahead without waiting. Does nothing if another hub has the lease already. */
    public synchronized void release(UnaryOperator<Marks> change) throws IOException {
        end();
        LeaseRow stored = LeaseRow.readSerially(keyspace, edition, patience());
        if (stored.beat() <= row.beat() + 1 && hub.equals(stored.holder())) {
            new LeaseRow(stored.beat() + 1, null, 0, Math.max(now(), stamp.get()) + 1, change.apply(stored.marks()))
                    .store(keyspace, edition, patience());
        }
    }

    private boolean tryToStore(Marks marks) throws IOException {
        long asked = System.nanoTime();
        long horizon = Math.max(now(), stamp.get()) + duration.toNanos() / 1000;
        LeaseRow next = new LeaseRow(row.beat() + 1, hub, duration.toMillis(), horizon, marks);
        if (!next.store(keyspace, edition, patience())) {
            return false;
        }
        row = next;
        until = asked + (long) (duration.toNanos() * TRUSTED);
        return true;
    }

    /** Short enough that a node that hangs costs a renewal, and not the lease. */
    private Duration patience() {
        return Collections.min(List.of(duration.dividedBy(3), LONGEST_PATIENCE));
    }

    private long now() {
        return firstStamp + (System.nanoTime() - began) / 1000;
    }
}
