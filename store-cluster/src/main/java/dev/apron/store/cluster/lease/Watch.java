package dev.apron.store.cluster.lease;

import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells when a lease has run out: by this hub's own monotonic clock, so that no two clocks need agree. */
public final class Watch {
    private @Nullable LeaseRow seen;
    private long since;

    /** Takes the row as it was just read. */
    public boolean isFree(LeaseRow row) {
        if (seen == null || seen.beat() != row.beat() || !Objects.equals(seen.holder(), row.holder())) {
            seen = row;
            since = System.nanoTime();
        }
        return row.holder() == null || System.nanoTime() - since >= TimeUnit.MILLISECONDS.toNanos(row.millis());
    }
}
