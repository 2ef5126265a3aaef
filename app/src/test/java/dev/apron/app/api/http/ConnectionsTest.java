package dev.apron.app.api.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.apron.app.Wire;
import dev.apron.channels.EventLoop;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The limits on connections, scaled down. In each test only the one in question is short. */
class ConnectionsTest {
    private static final Duration SHORT = Duration.ofMillis(100);
    private static final Duration NEVER = Duration.ofHours(1);
    private static final String GET = "GET / HTTP/1.1\nHost: hub\n\n";

    private final EventLoop loop = new EventLoop();
    private final CompletableFuture<Boolean> largeWasWritten = new CompletableFuture<>();
    private ApiServer server;
    private int port;

    @AfterEach
    void stop() {
        server.close();
        loop.close();
    }

    @Test
    void aHeadThatTricklesIsCutOff() throws IOException {
        serve(new Connections.Limits(9, SHORT, NEVER, NEVER, NEVER));
        try (Wire wire = new Wire(port)) {
            wire.say("GET / HTTP/1.1\nHost: ").sayUntilCutOff("x");
        }
    }

    @Test
    void soIsALaterOne() throws IOException {
        serve(new Connections.Limits(9, NEVER, SHORT, NEVER, NEVER));
        try (Wire wire = new Wire(port)) {
            assertThat(wire.say(GET).status()).isEqualTo(200);
            wire.say("GET / HTTP/1.1\nHost: ").sayUntilCutOff("x");
        }
    }

    @Test
    void aBodyThatDoesNotEndIsToldWhy() throws IOException {
        serve(new Connections.Limits(9, NEVER, NEVER, SHORT, NEVER));
        try (Wire wire = new Wire(port)) {
            assertThat(wire.say("POST / HTTP/1.1\nHost: hub\nContent-Length: 700\n\nFWB/16")
                            .status())
                    .isEqualTo(408);
            assertThat(wire.rest()).contains("send it faster");
        }
    }

    @Test
    void anAnswerThatIsNotReadIsDropped() throws IOException {
        serve(new Connections.Limits(9, NEVER, NEVER, NEVER, SHORT));
        try (Wire wire = new Wire(port)) {
            wire.say(GET.replace("GET /", "GET /large"));
            await().until(largeWasWritten::isDone);
            assertThat(largeWasWritten).isCompletedWithValue(false);
        }
    }

    @Test
    void oneConnectionTooManyIsToldToComeBack() throws IOException {
        serve(new Connections.Limits(1, NEVER, NEVER, NEVER, NEVER));
        try (Wire first = new Wire(port)) {
            assertThat(first.say(GET).status()).isEqualTo(200);
            try (Wire second = new Wire(port)) {
                assertThat(second.say(GET).status()).isEqualTo(503);
                assertThat(second.rest()).contains("Retry-After", "connections open");
            }
        }
        await().untilAsserted(() -> {
            try (Wire later = new Wire(port)) {
                assertThat(later.say(GET).status()).isEqualTo(200);
            }
        });
    }

    private void serve(Connections.Limits limits) throws IOException {
        server = new ApiServer(
                loop,
                request -> request.end().onSuccess(ended -> {
                    if (request.path().equals("/large")) {
                        request.response()
                                .end(Buffer.buffer(new byte[32 << 20]))
                                .onComplete(sent -> largeWasWritten.complete(sent.succeeded()));
                    } else {
                        request.response().end();
                    }
                }),
                limits);
        port = server.listen("127.0.0.1", 0, null);
    }
}
