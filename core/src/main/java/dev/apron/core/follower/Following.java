package dev.apron.core.follower;

import static java.util.Objects.requireNonNullElse;

import dev.apron.core.journal.JournalRecord;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Stored;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Feeds one follower from the journal, on a thread of its own. Thread-safe. */
public final class Following implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Following.class);

    /** Larger batches are cheaper, as long as their records are still in the processor's cache. A query does not wait. */
    private static final Duration GATHERING = Duration.ofMillis(25);

    private static final Duration IDLE = Duration.ofMillis(100);

    /** Opening an index is work that a starting hub should not compete with. */
    private static final Duration HEAD_START = Duration.ofSeconds(1);

    private static final Duration RETRY = Duration.ofSeconds(1);

    /** In records a second. Above it, a follower that yields takes one batch in each {@link #GIVING_WAY}. */
    private static final long RUSH = 4000;

    private static final Duration GIVING_WAY = Duration.ofSeconds(2);

    /** What is asked for from outside. */
    private enum Request {
        NONE,
        RESUME,
        REBUILD
    }

    private final Follower follower;
    private final Followers journal;
    private final Thread thread;

    private volatile Position cursor = Position.START;
    private volatile Request request = Request.NONE;
    private volatile boolean closed;
    private final AtomicLong starts = new AtomicLong();
    private volatile @Nullable String failure;

    /** While it has yet to say what has survived, the cursor may promise too much. */
    private volatile boolean resuming = true;

    /** The number of callers who wait for it to catch up. */
    private int waiting;

    private long measuredAt = System.nanoTime();
    private long measuredSequence;
    private boolean rush;

    Following(Follower follower, Followers journal) {
        this.follower = follower;
        this.journal = journal;
        this.measuredSequence = journal.committed().sequence();
        this.thread = new Thread(this::follow, "follower-" + follower.name());
        thread.setDaemon(true);
    }

    public String name() {
        return follower.name();
    }

    /** The number of records that the follower has yet to take in. */
    public long lag() {
        return behind(journal.committed());
    }

    /** Changes whenever the follower may have gone back, so that a query can tell that it should be repeated. */
    public long starts() {
        return starts.get();
    }

    /** Why it makes no headway just now, or null. */
    public @Nullable String failure() {
        return failure;
    }

    /** Waits for all that is acknowledged by now, and returns how many of those records are still missing. */
    public synchronized long catchUp(Duration patience) throws InterruptedException {
        Position target = journal.committed();
        long deadline = System.nanoTime() + patience.toNanos();
        waiting++;
        try {
            notifyAll();
            while (missing(target) > 0 && !closed && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } finally {
            waiting--;
        }
        return missing(target);
    }

    /** Has the follower drop its data and take in the whole journal again. Does not wait; the lag shows it at once. */
    public void rebuild() {
        ask(Request.REBUILD);
    }

    /** Has the follower look again at what has survived, after a query has found its storage broken. */
    public void recover() {
        ask(Request.RESUME);
    }

    /** Returns when the follower is no longer in use. */
    @Override
    public void close() {
        askToStop();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    void start() {
        thread.start();
    }

    synchronized void askToStop() {
        closed = true;
        notifyAll();
    }

    Position cursor() {
        return cursor;
    }

    private synchronized void ask(Request wanted) {
        request = request == Request.REBUILD ? request : wanted;
        cursor = Position.START;
        notifyAll();
    }

    private long missing(Position target) {
        return Math.max(behind(target), resuming || request != Request.NONE ? 1 : 0);
    }

    private long behind(Position target) {
        return Math.max(0, target.sequence() - cursor.sequence());
    }

    private void follow() {
        rest(HEAD_START);
        while (!closed) {
            try {
                resume();
                while (!closed && request == Request.NONE) {
                    Position target = journal.committed();
                    boolean fed = feed(target);
                    follower.tick();
                    failure = null;
                    if (follower.yields() && isRush()) {
                        giveWay();
                    } else if (!fed) {
                        rest(IDLE);
                    } else if (behind(target) == 0) {
                        rest(GATHERING);
                    }
                }
            } catch (IOException | RuntimeException e) {
                if (failure == null) {
                    LOG.warn("The {} data falls behind, and will catch up: {}", name(), e.toString());
                }
                failure = requireNonNullElse(e.getMessage(), e.toString());
                pause(RETRY, () -> false);
            }
        }
    }

    private void resume() throws IOException {
        Request answered = request;
        resuming = true;
        starts.incrementAndGet();
        Position survived = follower.resume();
        if (answered == Request.REBUILD || !journal.knows(survived)) {
            follower.clear();
            survived = follower.resume();
        }
        synchronized (this) {
            resuming = false;
            request = request == answered ? Request.NONE : request;
            advance(survived);
        }
    }

    /** Hands over one batch up to the target, and says whether there was one. */
    private boolean feed(Position target) throws IOException {
        Position after = cursor;
        // A request moves the cursor, and the follower must hear of that before it gets more.
        if (after.sequence() >= target.sequence() || request != Request.NONE) {
            return false;
        }
        List<Stored<JournalRecord>> records = journal.next(after, target);
        if (records.isEmpty()) {
            throw new IOException("the journal has no record after " + after);
        }
        follower.take(records);
        advance(records.get(records.size() - 1).position());
        journal.release();
        return true;
    }

    /** Ends as soon as the rush does. */
    private void giveWay() {
        long end = System.nanoTime() + GIVING_WAY.toNanos();
        do {
            rest(GATHERING);
        } while (isRush() && end - System.nanoTime() > 0 && !closed && !isNeeded());
    }

    private boolean isRush() {
        long nanos = System.nanoTime() - measuredAt;
        if (nanos >= IDLE.toNanos()) {
            long sequence = journal.committed().sequence();
            rush = (sequence - measuredSequence) * 1e9 / nanos > RUSH;
            measuredAt += nanos;
            measuredSequence = sequence;
        }
        return rush;
    }

    private synchronized void advance(Position position) {
        if (request == Request.NONE) {
            cursor = position;
        }
        notifyAll();
    }

    /** Ends early for a request, and for a query that waits. */
    private void rest(Duration time) {
        pause(time, this::isNeeded);
    }

    private synchronized boolean isNeeded() {
        return request != Request.NONE || (waiting > 0 && missing(journal.committed()) > 0);
    }

    private synchronized void pause(Duration time, BooleanSupplier needed) {
        long deadline = System.nanoTime() + time.toNanos();
        try {
            while (!closed && !needed.getAsBoolean() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            closed = true;
        }
    }
}
