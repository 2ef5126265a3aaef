package dev.apron.bench.rig;

import dev.apron.bench.rig.Load.Sent;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;

/** A hub with its senders, and the tally that its receivers add to. */
public record Candidate(String name, Subject subject, Load load, Tally tally) {
    private static final int POLL_MILLIS = 5;

    /**
     * Puts the hub under load, and keeps the clock running until all is delivered and the hub has caught up.
     *
     * @throws Spoiled if that takes longer than {@code patience}, or a message is refused or changed on its way
     */
    Window measure(Duration duration, Duration patience) throws IOException, InterruptedException {
        Server server = subject.server();
        Usage before = Usage.now(server);
        Sent sent = load.send(tally.firstSerial(), duration);
        Instant acknowledged = Instant.now();
        drain(sent.messages(), acknowledged.plus(patience));
        Instant end = Instant.now();
        long resident = server.residentMebibytes();
        server.awaitQuiet();
        Usage used = Usage.now(server).since(before);
        Window window = new Window(
                name,
                sent.messages(),
                tally.deliveries(sent.messages()),
                tally.closeWindow(sent.messages()),
                seconds(Duration.between(sent.start(), end)),
                seconds(Duration.between(acknowledged, end)),
                sent.p50(),
                sent.p80(),
                sent.p99(),
                seconds(used.server()) * 1e6 / sent.messages(),
                seconds(used.rig()) * 1e6 / sent.messages(),
                resident,
                Math.max(0, seconds(used.machine().minus(used.server()).minus(used.rig())) / seconds(used.clock())));
        subject.tidy();
        server.awaitQuiet();
        return window;
    }

    private void drain(int sent, Instant limit) throws IOException, InterruptedException {
        while (tally.damaged() == 0 && (tally.missing(sent) > 0 || !subject.hasCaughtUp())) {
            if (Instant.now().isAfter(limit)) {
                throw new Spoiled(
                        tally.missing(sent) > 0
                                ? "%d of %d acknowledged messages were not delivered."
                                        .formatted(tally.missing(sent), sent)
                                : "All was delivered, but the hub did not catch up.");
            }
            Thread.sleep(POLL_MILLIS);
        }
        if (tally.damaged() > 0) {
            throw new Spoiled(tally.damaged() + " deliveries were not the bytes that were sent.");
        }
    }

    private static double seconds(Duration duration) {
        return duration.toNanos() / 1e9;
    }

    /** Readings of the clock and of processor time. The rig is this process and the load that it has waited for. */
    private record Usage(Duration clock, Duration server, Duration rig, Duration machine) {
        static Usage now(Server server) throws IOException {
            return new Usage(
                    Duration.ofNanos(System.nanoTime()),
                    server.cpu(),
                    Proc.cpu(ProcessHandle.current()),
                    Proc.machineCpu());
        }

        Usage since(Usage earlier) {
            return new Usage(
                    clock.minus(earlier.clock),
                    server.minus(earlier.server),
                    rig.minus(earlier.rig),
                    machine.minus(earlier.machine));
        }
    }
}
