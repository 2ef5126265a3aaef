package dev.apron.bench.rig;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Posts waybills at a fixed rate. Times count from when a message was due, so a stall shows in all that it delays. */
public final class PacedLoad {
    private static final int CONNECTIONS = 64;
    private static final int PATIENCE_MILLIS = 60_000;
    private static final long LEAD_NANOS = 200_000_000;

    /** In milliseconds. */
    public record Percentiles(double p50, double p80, double p99) {
        public static Percentiles of(double[] millis) {
            double[] sorted = Arrays.stream(millis).sorted().toArray();
            return new Percentiles(
                    sorted[sorted.length / 2],
                    sorted[sorted.length * 4 / 5],
                    sorted[(int) (sorted.length * 99L / 100)]);
        }

        static Percentiles median(List<Percentiles> rounds) {
            return new Percentiles(
                    Spread.of(rounds.stream().mapToDouble(Percentiles::p50)).median(),
                    Spread.of(rounds.stream().mapToDouble(Percentiles::p80)).median(),
                    Spread.of(rounds.stream().mapToDouble(Percentiles::p99)).median());
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%.1f / %.1f / %.1f", p50, p80, p99);
        }
    }

    /** Until the sender has the acknowledgement, and until the receiver has the message. */
    public record Spans(Percentiles stored, Percentiles delivered) {}

    private final URI url;
    private final Waybills waybills;
    private final UnaryOperator<String> tokens;
    private final Tally tally;

    public PacedLoad(URI url, Waybills waybills, UnaryOperator<String> tokens, Tally tally) {
        this.url = url;
        this.waybills = waybills;
        this.tokens = tokens;
        this.tally = tally;
    }

    /** Is one window of the tally. */
    public Spans send(int perSecond, int seconds) throws InterruptedException {
        int firstSerial = tally.firstSerial();
        int messages = perSecond * seconds;
        AtomicLongArray stored = new AtomicLongArray(messages);
        AtomicLongArray delivered = new AtomicLongArray(messages);
        CountDownLatch missing = new CountDownLatch(2 * messages);
        long start = System.nanoTime() + LEAD_NANOS;
        IntToLongFunction due = number -> start + number * 1_000_000_000L / perSecond;
        tally.watch(serial -> {
            int number = Math.floorMod(serial - firstSerial, Waybills.SERIALS);
            if (number < messages && delivered.compareAndSet(number, 0, System.nanoTime() - due.applyAsLong(number))) {
                missing.countDown();
            }
        });
        AtomicInteger next = new AtomicInteger();
        for (int i = 0; i < CONNECTIONS; i++) {
            Thread sender = new Thread(() -> {
                try (Poster poster = new Poster(url)) {
                    for (int number = next.getAndIncrement(); number < messages; number = next.getAndIncrement()) {
                        int serial = (firstSerial + number) % Waybills.SERIALS;
                        byte[] message = waybills.message(serial);
                        String token = tokens.apply(waybills.templates()
                                .get(serial % waybills.templates().size())
                                .sender());
                        while (due.applyAsLong(number) - System.nanoTime() > 0) {
                            LockSupport.parkNanos(due.applyAsLong(number) - System.nanoTime());
                        }
                        poster.post(token, message);
                        stored.set(number, System.nanoTime() - due.applyAsLong(number));
                        missing.countDown();
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            sender.setDaemon(true);
            sender.start();
        }
        if (!missing.await(PATIENCE_MILLIS + 1000L * seconds, TimeUnit.MILLISECONDS) || tally.damaged() > 0) {
            throw new Spoiled(
                    "At %,d a second, not all messages were acknowledged and delivered.".formatted(perSecond));
        }
        tally.closeWindow(messages);
        return new Spans(percentiles(stored), percentiles(delivered));
    }

    private static Percentiles percentiles(AtomicLongArray nanos) {
        return Percentiles.of(IntStream.range(0, nanos.length())
                .mapToDouble(i -> nanos.get(i) / 1e6)
                .toArray());
    }
}
