package dev.apron.core.ledger;

import dev.apron.core.journal.Futures;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Runs steps one after the other on a second thread, so that its owner can prepare the next meanwhile. */
final class Relay {
    interface Step {
        void run() throws IOException;
    }

    private CompletableFuture<?> underWay = CompletableFuture.completedFuture(null);

    /** Waits for the step before. If that has failed, this throws, and so does every later call. */
    void begin(Step step) throws IOException {
        await();
        underWay = CompletableFuture.runAsync(
                () -> {
                    try {
                        step.run();
                    } catch (IOException e) {
                        throw new CompletionException(e);
                    }
                },
                task -> new Thread(task, "import").start());
    }

    void await() throws IOException {
        Futures.await(underWay, IOException.class);
    }

    /** For an owner that is failing for a cause of its own, and must leave nothing running. */
    void settle() {
        underWay.exceptionally(failure -> null).join();
    }
}
