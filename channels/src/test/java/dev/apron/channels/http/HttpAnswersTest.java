package dev.apron.channels.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.channels.EventLoop;
import dev.apron.config.Durations;
import dev.apron.config.SecretRef;
import dev.apron.config.model.Model;
import dev.apron.core.channel.Endpoint;
import dev.apron.core.channel.Parcel;
import dev.apron.core.channel.SendResult;
import dev.apron.core.hub.HubPremises;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.Position;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways in which servers answer, or fail to, byte for byte. */
class HttpAnswersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HTTP/1.1 204 No Content~~                                       | Delivered   | HTTP 204
            HTTP/1.1 100 Continue~~HTTP/1.1 200 OK~Content-Length: 2~~ok    | Delivered   | HTTP 200
            HTTP/1.1 200 OK~Transfer-Encoding: chunked~~2~ok~0~~            | Delivered   | HTTP 200
            HTTP/1.0 200 OK~~until the end                                  | Delivered   | HTTP 200
            HTTP/1.1 201 Created~Content-Length: 99~~cut                    | Delivered   | HTTP 201
            HTTP/1.1 400 Bad~Content-Length: 10~~bad~check                  | Refused     | HTTP 400: bad check
            HTTP/1.1 401 No~Content-Length: 0~~                             | Barred      | HTTP 401
            HTTP/1.1 429 Slow~Content-Length: 0~~                           | Unreachable | HTTP 429
            HTTP/1.1 302 Moved~Location: /other~Content-Length: 0~~         | TryAgain    | HTTP 302
            HTTP/1.1 500 Oops~Content-Length: 0~~                           | TryAgain    | HTTP 500
            SSH-2.0-OpenSSH~                                                | TryAgain    | no answer: the server does not speak HTTP
            ''                                                              | TryAgain    | no answer: the connection was closed
            """)
    void eachAnswerHasItsResult(String answer, String result, String note) throws Exception {
        SendResult outcome = post(Duration.ofMinutes(1), socket -> {
            socket.getOutputStream().write(answer.replace("~", "\r\n").getBytes(UTF_8));
            socket.shutdownOutput();
        });

        assertThat(outcome.getClass().getSimpleName()).isEqualTo(result);
        assertThat(outcome.note()).isEqualTo(note);
    }

    @Test
    void aServerThatHangsIsGivenUpOn() throws Exception {
        assertThat(post(Duration.ofMillis(100), socket -> {}))
                .isEqualTo(new SendResult.TryAgain("no answer within 100ms"));
    }

    private interface Server {
        void answer(Socket socket) throws IOException;
    }

    private static SendResult post(Duration timeout, Server server) throws Exception {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                EventLoop loop = new EventLoop();
                HubPremises premises = new HubPremises(SecretRef::name, Path.of("unused"), loop)) {
            HttpOut settings = Model.of(HttpOut.class, List.of(), any -> List.of())
                    .read(
                            "test",
                            "{url: 'http://127.0.0.1:" + listener.getLocalPort() + "', timeout: "
                                    + Durations.format(timeout) + "}");
            Endpoint endpoint = settings.open(premises, new ChannelId("air", "api"));
            CompletableFuture<SendResult> result = new CompletableFuture<>();
            Parcel parcel = new Parcel(
                    new DeliveryId(Position.START, 0),
                    Instant.EPOCH,
                    "acme",
                    List.of(),
                    null,
                    null,
                    new byte[] {'$'},
                    null);
            loop.execute(() -> endpoint.send(parcel, result::complete));
            try (Socket socket = listener.accept()) {
                assertThat(new Scanner(socket.getInputStream(), UTF_8).findWithinHorizon("\r\n\r\n\\$", 0))
                        .isNotNull();
                server.answer(socket);
                return result.get();
            }
        }
    }
}
