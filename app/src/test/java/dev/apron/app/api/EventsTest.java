package dev.apron.app.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.app.api.http.ApiServer;
import dev.apron.channels.EventLoop;
import dev.apron.core.live.Feed;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class EventsTest {
    private static final long BATCHES = 400;
    private static final List<String> BATCH = Collections.nCopies(100, "\"" + "x".repeat(1000) + "\"");

    @Test
    void aClientThatDoesNotReadMissesEventsAndIsToldHowMany() throws Exception {
        CompletableFuture<Feed.Listener> listening = new CompletableFuture<>();
        CountDownLatch left = new CountDownLatch(1);
        Events events = new Events(listener -> {
            listening.complete(listener);
            return left::countDown;
        });
        try (EventLoop loop = new EventLoop();
                ApiServer server = new ApiServer(loop, request -> events.send(request, loop, () -> {}))) {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.listen("127.0.0.1", 0, null))) {
                socket.setSoTimeout(90_000);
                socket.getOutputStream().write("GET / HTTP/1.1\r\nHost: hub\r\n\r\n".getBytes(UTF_8));
                for (int i = 0; i < BATCHES; i++) {
                    listening.get().hear(BATCH, 0);
                }
                loop.call(() -> true);

                long heard = 0;
                long skipped = 0;
                BufferedReader lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
                while (heard + skipped < BATCHES * BATCH.size()) {
                    String line = lines.readLine();
                    heard += line.startsWith("data: \"") ? 1 : 0;
                    skipped += line.startsWith("data: {") ? Long.parseLong(line.replaceAll("\\D", "")) : 0;
                }

                assertThat(heard + skipped).isEqualTo(BATCHES * BATCH.size());
                assertThat(heard).isPositive().isLessThan(skipped);
            }
            assertThat(left.await(90, TimeUnit.SECONDS)).isTrue();
        }
    }
}
