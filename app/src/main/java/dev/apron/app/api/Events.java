package dev.apron.app.api;

import dev.apron.channels.EventLoop;
import dev.apron.core.live.Feed;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An answer that is the live feed, as server-sent events. It holds no worker. A caller that reads too slowly misses
 * events and is told how many, so it never costs more than the socket's buffer and one batch.
 *
 * @param source adds a listener as {@link Feed#listen} does
 */
public record Events(Function<Feed.Listener, @Nullable Runnable> source) {
    private static final int HEARTBEAT_MILLIS = 10_000;

    /** From any thread. The check is repeated with each heartbeat, and ends the answer by throwing a refusal. */
    public void send(HttpServerRequest request, EventLoop loop, Runnable check) {
        loop.execute(() -> new Reader(request, loop).begin(check));
    }

    private final class Reader implements Feed.Listener {
        private final HttpServerRequest request;
        private final HttpServerResponse response;
        private final EventLoop loop;
        private Runnable stop = () -> {};
        private long missed;

        Reader(HttpServerRequest request, EventLoop loop) {
            this.request = request;
            this.response = request.response();
            this.loop = loop;
        }

        void begin(Runnable check) {
            if (response.closed()) {
                return;
            }
            Runnable leave = source.apply(this);
            if (leave == null) {
                new Refusal(429, "Too many feeds are open; close one, and try again.")
                        .reply()
                        .send(response);
                return;
            }
            Vertx vertx = loop.vertx();
            long timer = vertx.setPeriodic(HEARTBEAT_MILLIS, id -> beat(check));
            stop = () -> {
                vertx.cancelTimer(timer);
                leave.run();
            };
            request.connection().shutdownHandler(stopping -> finish());
            response.closeHandler(gone -> stop.run())
                    .drainHandler(room -> write(List.of(), 0))
                    .setChunked(true)
                    .putHeader(HttpHeaders.CONTENT_TYPE, "text/event-stream")
                    // Keeps nginx from collecting the events.
                    .putHeader("X-Accel-Buffering", "no")
                    .write(": listening\n\n");
        }

        @Override
        public void hear(List<String> events, long skipped) {
            loop.execute(() -> write(events, skipped));
        }

        @Override
        public void end() {
            loop.execute(this::finish);
        }

        private void write(List<String> events, long skipped) {
            if (response.closed() || response.ended()) {
                return;
            }
            if (response.writeQueueFull()) {
                missed += events.size() + skipped;
                return;
            }
            StringBuilder text = new StringBuilder();
            events.forEach(
                    event -> text.append("event: message\ndata: ").append(event).append("\n\n"));
            if (missed + skipped > 0) {
                text.append("event: skipped\ndata: {\"messages\":")
                        .append(missed + skipped)
                        .append("}\n\n");
                missed = 0;
            }
            if (!text.isEmpty()) {
                response.write(text.toString());
            }
        }

        private void beat(Runnable check) {
            try {
                check.run();
                if (!response.writeQueueFull()) {
                    response.write(":\n\n");
                }
            } catch (Refusal revoked) {
                finish();
            }
        }

        private void finish() {
            stop.run();
            if (!response.closed() && !response.ended()) {
                response.end();
            }
        }
    }
}
