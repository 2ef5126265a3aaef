package dev.apron.app.api.http;

import dev.apron.app.api.Refusal;
import dev.apron.channels.EventLoop;
import dev.apron.config.Durations;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOutboundBuffer;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.impl.ConnectionBase;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps callers that are too many or too slow from using up the server. An idle timeout alone would not do, since each
 * trickled byte renews it. One sweep serves all connections, so a request costs no timer. Belongs to the loop.
 */
final class Connections {
    /**
     * How many connections there may be, and how long each may take.
     *
     * @param first until the head of its first request is complete
     * @param next from an answer until the head of the next request is complete
     * @param body from a request's head until its end
     * @param unread for which the caller takes nothing of an answer
     */
    record Limits(int most, Duration first, Duration next, Duration body, Duration unread) {
        static final Limits USUAL = new Limits(
                4096, Duration.ofSeconds(30), Duration.ofMinutes(5), Duration.ofMinutes(2), Duration.ofSeconds(30));
    }

    /** So many beyond the limit are told why they are refused. Any further ones are just closed. */
    private static final int TOLD = 256;

    private final Limits limits;
    private final IdentityHashMap<HttpConnection, Visit> open = new IdentityHashMap<>();

    /** The time of the last sweep, which spares each request a look at the clock. */
    private long now = System.nanoTime();

    Connections(Limits limits) {
        this.limits = limits;
    }

    void add(HttpConnection connection) {
        Visit visit = new Visit(connection, open.size() >= limits.most);
        if (open.size() >= limits.most + TOLD) {
            visit.cut();
        } else {
            open.put(connection, visit);
            connection.closeHandler(closed -> open.remove(connection));
        }
    }

    /** If not, the request has been dealt with. */
    boolean admit(HttpServerRequest request) {
        Visit visit = open.get(request.connection());
        if (visit == null) {
            return false;
        } else if (visit.surplus) {
            ApiServer.dismiss(request, Refusal.unavailable("the hub has " + limits.most + " connections open"));
            return false;
        } else if (!visit.channel.isWritable()) {
            // It asks on and on without reading, and the answers would pile up in memory.
            visit.cut();
            return false;
        }
        visit.request = request;
        visit.since = now;
        return true;
    }

    /** To be called about once a second. */
    void sweep() {
        now = System.nanoTime();
        List.copyOf(open.values()).forEach(Visit::check);
    }

    private final class Visit {
        final HttpConnection connection;
        final Channel channel;
        final boolean surplus;

        @Nullable
        HttpServerRequest request;

        long since = now;
        private boolean served;
        private @Nullable Object unsent;
        private long progress;
        private long progressAt;

        Visit(HttpConnection connection, boolean surplus) {
            this.connection = connection;
            this.channel = ((ConnectionBase) connection).channel();
            this.surplus = surplus;
        }

        void check() {
            if (hasStoppedReading()) {
                cut();
            } else if (request == null) {
                if (isPast(since, served ? limits.next : limits.first)) {
                    cut();
                }
            } else if (!request.isEnded()) {
                if (isPast(since, limits.body)) {
                    ApiServer.dismiss(
                            request,
                            new Refusal(
                                    408,
                                    "The body took over " + Durations.format(limits.body)
                                            + "; send it faster, or in smaller pieces."));
                }
            } else if (request.response().ended() && unsent == null) {
                request = null;
                served = true;
                since = now;
            }
        }

        void cut() {
            open.remove(connection);
            EventLoop.cut(channel);
        }

        @SuppressWarnings("ReferenceEquality")
        private boolean hasStoppedReading() {
            ChannelOutboundBuffer queue = channel.unsafe().outboundBuffer();
            Object head = queue == null ? null : queue.current();
            long sent = queue == null ? 0 : queue.currentProgress();
            if (head != unsent || sent != progress) {
                unsent = head;
                progress = sent;
                progressAt = now;
            }
            return head != null && isPast(progressAt, limits.unread);
        }

        private boolean isPast(long start, Duration limit) {
            return now - start > limit.toNanos();
        }
    }
}
