package dev.apron.app.cli.terminal;

import java.util.concurrent.CompletableFuture;

/**
 * Turns SIGTERM and Ctrl-C into an ordinary end of a command. Open it before what must stop cleanly, in the same
 * {@code try}: the process then lives until that is closed, and exits with 0.
 */
public final class Stopping implements AutoCloseable {
    private final CompletableFuture<Boolean> asked = new CompletableFuture<>();
    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    private volatile int exit;

    public Stopping() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!stopped.isDone()) {
                asked.complete(true);
                stopped.join();
                Runtime.getRuntime().halt(exit);
            }
        }));
    }

    public boolean isAsked() {
        return asked.isDone();
    }

    /** For a command whose answer may be negative even though it stopped cleanly. */
    public void exitWith(int code) {
        exit = code;
    }

    public void await() {
        asked.join();
    }

    @Override
    public void close() {
        stopped.complete(true);
    }
}
