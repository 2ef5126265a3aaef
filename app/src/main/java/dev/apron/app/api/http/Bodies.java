package dev.apron.app.api.http;

import dev.apron.app.api.Refusal;
import dev.apron.core.channel.Submission;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.Arrays;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Reads the bodies of requests, within limits of size and of memory for all together. Belongs to the loop. */
final class Bodies {
    /** A body up to this size is always taken, however many large ones are on their way. */
    private static final int SMALL = 16 << 10;

    private static final long MEMORY = 32 << 20;

    /** A sender that is cut off in mid-upload would not get to read why. */
    private static final long LINGER_MILLIS = 5_000;

    /** Callers that hang up leave their requests behind, so the limit on connections does not bound these. */
    private static final int MOST_WITH_WORKERS = 1024;

    private static final byte[] EMPTY = {};

    private final Vertx vertx;
    private final Semaphore withWorkers = new Semaphore(MOST_WITH_WORKERS);

    /** Workers give back their share from their own threads. */
    private final AtomicLong held = new AtomicLong();

    Bodies(Vertx vertx) {
        this.vertx = vertx;
    }

    /** Hands over the whole body, or else answers the request itself. */
    void read(HttpServerRequest request, Consumer<byte[]> then) {
        read(request, Submission.LIMIT, then);
    }

    /** For a caller that is not known, who must not take the memory that partners' messages need. */
    void readSmall(HttpServerRequest request, Consumer<byte[]> then) {
        read(request, SMALL, then);
    }

    private void read(HttpServerRequest request, int limit, Consumer<byte[]> then) {
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        long length = declared == null ? 0 : Long.parseLong(declared);
        if (length > limit) {
            refuse(request, tooLarge(limit));
        } else if (length > SMALL && held.get() + length > MEMORY) {
            refuse(request, busy());
        } else {
            if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
                request.response().writeContinue();
            }
            Upload upload = new Upload(request, (int) length, limit, then);
            request.handler(upload::add)
                    .exceptionHandler(gone -> upload.release())
                    .endHandler(end -> upload.end());
        }
    }

    /** Passes a body that has been read to a worker. It counts as on its way until the work is done. */
    void pass(HttpServerRequest request, byte[] body, Executor workers, Runnable work) {
        if (!withWorkers.tryAcquire()) {
            refuse(request, Refusal.unavailable("too many requests wait for their turn"));
            return;
        }
        int share = body.length > SMALL ? body.length : 0;
        held.addAndGet(share);
        workers.execute(() -> {
            try {
                work.run();
            } finally {
                held.addAndGet(-share);
                withWorkers.release();
            }
        });
    }

    /** Answers before the body is read. What still comes of it is dropped, though not for long. */
    void refuse(HttpServerRequest request, Refusal refusal) {
        refusal.reply().send(request.response());
        if (!request.isEnded()) {
            long timer =
                    vertx.setTimer(LINGER_MILLIS, id -> request.connection().close());
            request.handler(chunk -> {}).exceptionHandler(gone -> {}).endHandler(end -> vertx.cancelTimer(timer));
        }
    }

    private static Refusal tooLarge(int limit) {
        return new Refusal(
                413,
                limit == SMALL
                        ? "The body is over 16 KiB; send only what this operation takes."
                        : "The body is over 8 MiB; send it in smaller pieces.");
    }

    private static Refusal busy() {
        return Refusal.unavailable("too many large bodies are on their way");
    }

    private final class Upload {
        private final HttpServerRequest request;
        private final int declared;
        private final int limit;
        private final Consumer<byte[]> then;
        private byte[] bytes = EMPTY;
        private int size;
        private int charged;

        Upload(HttpServerRequest request, int declared, int limit, Consumer<byte[]> then) {
            this.limit = limit;
            this.request = request;
            this.declared = declared;
            this.then = then;
        }

        void add(Buffer chunk) {
            int needed = size + chunk.length();
            if (needed > bytes.length) {
                // Grows with what has come, not with what was announced, which costs a sender nothing.
                int room = Math.max(needed, Math.min(size * 2, declared > 0 ? declared : limit));
                if (needed > limit || (room > SMALL && !charge(room))) {
                    release();
                    refuse(request, needed > limit ? tooLarge(limit) : busy());
                    return;
                }
                bytes = Arrays.copyOf(bytes, room);
            }
            chunk.getBytes(bytes, size);
            size = needed;
        }

        void end() {
            byte[] body = size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
            release();
            then.accept(body);
        }

        void release() {
            held.addAndGet(-charged);
            charged = 0;
            bytes = EMPTY;
        }

        private boolean charge(int room) {

            long all = held.addAndGet(room - charged);
            charged = room;
            return all <= MEMORY;
        }
    }
}
