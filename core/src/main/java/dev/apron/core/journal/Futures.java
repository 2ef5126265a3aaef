package dev.apron.core.journal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Waits for what another thread stores. */
public final class Futures {
    private Futures() {}

    /** A failure of the expected kind is thrown as itself, and any other stays wrapped. */
    public static <E extends Exception> void await(CompletableFuture<?> stored, Class<E> expected) throws E {
        try {
            stored.join();
        } catch (CompletionException e) {
            if (expected.isInstance(e.getCause())) {
                throw expected.cast(e.getCause());
            }
            throw e;
        }
    }
}
