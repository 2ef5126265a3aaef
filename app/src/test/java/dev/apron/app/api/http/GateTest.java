package dev.apron.app.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.app.api.Caller;
import dev.apron.app.api.Keyring;
import dev.apron.channels.EventLoop;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
    @ParameterizedTest
    @CsvSource({"Apron-Console, true", "Apron-Unattended, false"})
    void neitherAnUnattendedRequestNorAnOpenAnswerCountsAsUse(String header, boolean counts) throws Exception {
        List<Boolean> uses = new CopyOnWriteArrayList<>();
        Gate gate = new Gate("admin", Gate.Peers.NONE, null, new Keyring() {
            @Override
            public Caller bySession(String cookie, boolean attended) {
                uses.add(attended);
                return Caller.ADMIN;
            }
        });
        try (EventLoop loop = new EventLoop();
                ApiServer server = new ApiServer(loop, request -> {
                    gate.identify(request);
                    gate.identifyAgain(request);
                    request.response().end();
                });
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.listen("127.0.0.1", 0, null))) {
            socket.setSoTimeout(90_000);
            socket.getOutputStream()
                    .write(("GET / HTTP/1.1\r\nHost: hub\r\nCookie: apron-session=a\r\n" + header + ": 1\r\n\r\n")
                            .getBytes(UTF_8));

            assertThat(socket.getInputStream().read()).isPositive();
            assertThat(uses).containsExactly(counts, false);
        }
    }
}
