package dev.apron.channels.matip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.channels.EventLoop;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How long the hub waits for a session, and how much may wait to be stored. */
class WaitingTest {
    private final EventLoop loop = new EventLoop();

    @AfterEach
    void stop() {
        loop.close();
    }

    @Test
    void aCallerThatOpensNoSessionIsCutOff() throws Exception {
        CompletableFuture<Session> session = new CompletableFuture<>();
        int port = loop.call(() -> loop.vertx()
                        .createNetServer()
                        .connectHandler(socket -> session.complete(
                                new Session(socket, loop, Duration.ofMillis(50), (own, opening) -> Packets.ACCEPTED)))
                        .listen(0, "127.0.0.1")
                        .toCompletionStage()
                        .toCompletableFuture())
                .get()
                .actualPort();
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(60_000);
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
        assertThat(session.get().ended.get()).isEqualTo("no session was opened within 50ms");
    }

    @ParameterizedTest
    @CsvSource({"1, 1024", "32768, 32"})
    void readingStopsWhenSoMuchWaits(int size, int most) {
        Inbox inbox = new Inbox(loop, () -> {});
        for (int i = 0; i < most; i++) {
            assertThat(inbox.hasRoom()).isTrue();
            inbox.add(new byte[size]);
        }
        assertThat(inbox.hasRoom()).isFalse();
        assertThat(inbox.size()).isEqualTo(most);
    }
}
