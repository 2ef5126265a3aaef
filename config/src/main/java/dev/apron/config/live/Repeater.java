package dev.apron.config.live;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Runs rounds of work on a thread of its own, until it is closed. Thread-safe. */
public final class Repeater implements AutoCloseable {
    /** One round. An exception ends the thread, so a round deals with its own failures. */
    public interface Round {
        /** Returns the pause before the next round. */
        Duration run() throws InterruptedException;
    }

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread thread;

    public Repeater(String name, Duration firstPause, Round round) {
        thread = new Thread(() -> repeat(firstPause, round), name);
        thread.setDaemon(true);
    }

    /** Call it once all that a round uses is in place. */
    public void start() {
        thread.start();
    }

    /** Lets a long round end early. */
    public boolean isClosed() {
        return closed.getCount() == 0;
    }

    /** Waits for a round that is under way. */
    @Override
    public void close() {
        closed.countDown();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void repeat(Duration firstPause, Round round) {
        try {
            Duration pause = firstPause;
            while (!closed.await(pause.toNanos(), TimeUnit.NANOSECONDS)) {
                pause = round.run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
