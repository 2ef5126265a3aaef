package dev.apron.app.api.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.apron.app.Wire;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Streamed;
import dev.apron.channels.EventLoop;
import dev.apron.core.channel.Submission;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What requests can hold while they wait for a worker or have one. The test decides when a worker is free. */
class WorkersTest {
    private static final Duration NEVER = Duration.ofHours(1);

    private final EventLoop loop = new EventLoop();
    private final Bodies bodies = new Bodies(loop.vertx());
    private final Answers answers = new Answers(2);
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
    private final List<Wire> wires = new ArrayList<>();
    private ApiServer server;
    private int port;

    @BeforeEach
    void start() throws IOException {
        server = new ApiServer(
                loop,
                request ->
                        bodies.read(request, body -> bodies.pass(request, body, waiting::add, () -> answer(request))),
                new Connections.Limits(4096, NEVER, NEVER, NEVER, NEVER));
        port = server.listen("127.0.0.1", 0, null);
    }

    @AfterEach
    void stop() throws IOException {
        for (Wire wire : wires) {
            wire.close();
        }
        server.close();
        loop.close();
    }

    @Test
    void largeBodiesCountUntilTheirWorkIsDone() throws IOException {
        String head = "POST / HTTP/1.1\nHost: hub\nContent-Length: " + Submission.LIMIT + "\n";
        for (int i = 0; i < 4; i++) {
            say(head + "\n" + "X".repeat(Submission.LIMIT));
        }
        awaitWaiting(4);
        assertThat(say(head + "Expect: 100-continue\n\n").status()).isEqualTo(503);

        waiting.remove().run();
        assertThat(say(head + "Expect: 100-continue\n\n").status()).isEqualTo(100);
    }

    @Test
    void callersThatHangUpLeaveOnlySoManyRequestsBehind() throws IOException {
        for (int i = 1; i <= 1024; i++) {
            ask("/");
            if (i % 64 == 0) {
                awaitWaiting(i);
                for (Wire each : wires) {
                    each.close();
                }
            }
        }
        assertThat(ask("/").status()).isEqualTo(503);

        waiting.remove().run();
        ask("/");
        awaitWaiting(1024);
    }

    @Test
    void longAnswersThatNobodyReadsHoldOnlySoManyWorkers() throws IOException {
        Wire first = askForAnEndlessAnswer();
        assertThat(first.status()).isEqualTo(200);
        assertThat(askForAnEndlessAnswer().status()).isEqualTo(200);
        assertThat(askForAnEndlessAnswer().status()).isEqualTo(503);

        first.close();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> askForAnEndlessAnswer().status() == 200);
    }

    private Wire askForAnEndlessAnswer() throws IOException {
        Wire wire = ask("/endless");
        awaitWaiting(1);
        Thread worker = new Thread(waiting.remove());
        worker.setDaemon(true);
        worker.start();
        return wire;
    }

    private void answer(HttpServerRequest request) {
        try {
            answers.send(request, new Streamed("text/plain", out -> {
                while (request.path().equals("/endless")) {
                    out.write(new byte[1 << 16]);
                }
            }));
        } catch (Refusal refusal) {
            refusal.reply().send(request.response());
        } catch (Exception callerHasGone) {
            // That is how an endless answer ends.
        }
    }

    private void awaitWaiting(int count) {
        await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(5)).until(() -> waiting.size() == count);
    }

    private Wire ask(String path) throws IOException {
        return say("GET " + path + " HTTP/1.1\nHost: hub\n\n");
    }

    private Wire say(String text) throws IOException {
        Wire wire = new Wire(port);
        wires.add(wire);
        return wire.say(text);
    }
}
