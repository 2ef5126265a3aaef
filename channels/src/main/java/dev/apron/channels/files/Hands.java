package dev.apron.channels.files;

import dev.apron.core.hub.Threads;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Phaser;

/**
 * Threads that help with chores which mostly wait. The caller works too, and waits for no helper that has not begun, so
 * a folder that keeps all of them busy makes others slower but holds none up.
 */
public final class Hands {
    private final Executor threads;

    public Hands(String name, int most) {
        threads = Threads.pool(name, most);
    }

    /** Returns, or throws the first failure, only when no chore is under way. */
    public <T> void forEach(List<T> files, int atOnce, Folder.Chore<T> chore) throws IOException {
        Queue<T> left = new ConcurrentLinkedQueue<>(files);
        Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
        Phaser atWork = new Phaser(1);
        Runnable working = () -> {
            atWork.register();
            try {
                for (T file; failures.isEmpty() && (file = left.poll()) != null; ) {
                    chore.on(file);
                }
            } catch (IOException | RuntimeException | Error e) {
                failures.add(e);
            } finally {
                atWork.arriveAndDeregister();
            }
        };
        for (int i = 1; i < Math.min(atOnce, files.size()); i++) {
            threads.execute(working);
        }
        working.run();
        atWork.arriveAndAwaitAdvance();
        if (failures.peek() instanceof IOException failure) {
            throw failure;
        } else if (failures.peek() instanceof RuntimeException failure) {
            throw failure;
        } else if (failures.peek() instanceof Error failure) {
            throw failure;
        }
    }
}
