package dev.apron.app.api.http;

import dev.apron.app.api.Refusal;
import dev.apron.app.api.Reply;
import dev.apron.app.api.Streamed;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;

/** Bounds what callers who read slowly can hold: memory for whole answers, and workers for streamed ones. */
final class Answers {
    private static final int SMALL = 64 << 10;
    private static final long MEMORY = 32 << 20;

    private final Semaphore streams;

    /** Belongs to the loop. */
    private long unread;

    Answers(int mostStreams) {
        streams = new Semaphore(mostStreams);
    }

    /** On the loop. Only a GET is refused, since the answer to anything else tells of what has been done. */
    void send(HttpServerRequest request, Reply reply) {
        int size = reply.body().length;
        if (size <= SMALL) {
            reply.send(request.response());
        } else if (unread >= MEMORY && request.method().equals(HttpMethod.GET)) {
            busy().reply().send(request.response());
        } else {
            unread += size;
            reply.send(request.response()).onComplete(sent -> unread -= size);
        }
    }

    /** On a worker. */
    void send(HttpServerRequest request, Streamed streamed) throws Exception {
        AtomicBoolean counted = new AtomicBoolean();
        try {
            streamed.send(request.response(), () -> {
                if (!streams.tryAcquire()) {
                    throw busy();
                }
                counted.set(true);
            });
        } finally {
            streams.release(counted.get() ? 1 : 0);
        }
    }

    private static Refusal busy() {
        return Refusal.unavailable("too many large answers wait to be read");
    }
}
