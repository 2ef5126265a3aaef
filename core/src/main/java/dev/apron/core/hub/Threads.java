package dev.apron.core.hub;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Makes the pools of threads. */
public final class Threads {
    private static final Duration IDLE = Duration.ofSeconds(30);

    private Threads() {}

    /** Starts a thread only when all that it has are busy, and queues once it has the most. Idle threads end. */
    public static ExecutorService pool(String name, int most) {
        return pool(name, most, IDLE);
    }

    static ThreadPoolExecutor pool(String name, int most, Duration idle) {
        Handover queue = new Handover();
        return new ThreadPoolExecutor(
                1, most, idle.toMillis(), TimeUnit.MILLISECONDS, queue, named(name), (task, pool) -> {
                    if (!pool.isShutdown()) {
                        queue.put(task);
                    }
                });
    }

    /** Runs tasks in the order that they were given. */
    public static ExecutorService single(String name) {
        return new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), named(name));
    }

    private static ThreadFactory named(String name) {
        AtomicInteger count = new AtomicInteger();
        return task -> {
            Thread thread = new Thread(task, name + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }

    /** Seems full unless a thread is waiting, which is what makes a pool grow. */
    private static final class Handover extends LinkedTransferQueue<Runnable> {
        private volatile long lastShortage = System.nanoTime();

        @Override
        public boolean offer(Runnable task) {
            boolean taken = tryTransfer(task);
            if (!taken) {
                lastShortage = System.nanoTime();
            }
            return taken;
        }

        /** Threads get tasks in turn, so a trickle would keep all of a burst's alive. Null ends one that is spare. */
        @Override
        public @Nullable Runnable poll(long idle, TimeUnit unit) throws InterruptedException {
            boolean spare = hasWaitingConsumer() && System.nanoTime() - lastShortage > unit.toNanos(idle);
            return spare ? null : super.poll(idle, unit);
        }
    }
}
