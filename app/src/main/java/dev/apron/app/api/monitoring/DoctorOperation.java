package dev.apron.app.api.monitoring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Access;
import dev.apron.app.api.Operation;
import dev.apron.core.alerts.Security;
import dev.apron.core.hub.Hub;
import dev.apron.core.hub.Status;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.Position;
import dev.apron.core.outbox.EndpointStatus;
import dev.apron.core.store.Diagnosis;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** Checks a hub's health, and gives each finding its remedy. */
public final class DoctorOperation {
    private static final long FREE_BYTES = 1L << 30;
    private static final long LAG = 100_000;
    private static final Duration WAITING = Duration.ofMinutes(15);
    private static final Duration CLOCK_BACK = Duration.ofSeconds(1);

    private DoctorOperation() {}

    public static Operation of(
            Hub hub, Path data, Supplier<List<String>> warnings, Security security, Callable<List<Diagnosis>> cluster) {
        return Operation.get(
                "/api/v1/doctor", Access.STAFF, "Checks of the hub and its store, each with its remedy.", call -> {
                    List<Diagnosis> all =
                            new ArrayList<>(examine(hub.status(), hub.clock().instant()));
                    all.add(disk(data.toFile().getUsableSpace(), data.toFile().getTotalSpace()));
                    all.add(clock(hub));
                    List<String> found = warnings.get();
                    all.add(Diagnosis.of(
                            "configuration",
                            found.isEmpty(),
                            found.isEmpty() ? "no warnings" : String.join("; ", found),
                            "Do what each warning says."));
                    all.addAll(security.examine(
                            hub.switchboard().revision().configuration(),
                            hub.clock().instant()));
                    all.addAll(cluster.call());
                    return Map.of("checks", all);
                });
    }

    static List<Diagnosis> examine(Status status, Instant now) {
        Map.Entry<String, Long> lag = status.lag().entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .orElse(Map.entry("", 0L));
        EndpointStatus oldest = status.endpoints().stream()
                .filter(endpoint -> endpoint.waiting() > 0 && endpoint.oldest() != null)
                .min(Comparator.comparing(endpoint -> requireNonNull(endpoint.oldest())))
                .orElse(null);
        Duration age = oldest == null ? Duration.ZERO : Duration.between(requireNonNull(oldest.oldest()), now);
        long parked = status.deliveries().getOrDefault(DeliveryState.PARKED, 0L);
        return List.of(
                Diagnosis.of(
                        "intake",
                        status.trouble() == null,
                        requireNonNullElse(status.trouble(), "messages are accepted"),
                        "Mend the cause; the hub then goes on by itself."),
                Diagnosis.of(
                        "follower-lag",
                        lag.getValue() < LAG,
                        lag.getValue() == 0 ? "none" : lag.getValue() + " records (" + lag.getKey() + ")",
                        "Routing goes on. If the number does not fall, the log says why."),
                Diagnosis.of(
                        "oldest-waiting",
                        age.compareTo(WAITING) < 0,
                        oldest == null ? "nothing waits" : age.toMinutes() + " minutes (" + oldest.endpoint() + ")",
                        "See that endpoint's reason in `apron status`, and try it with `apron endpoint test`."),
                Diagnosis.of(
                        "parked",
                        parked == 0,
                        parked + " deliveries",
                        "Retry or cancel them; `apron delivery list` gives the reasons."));
    }

    static Diagnosis disk(long free, long total) {
        return Diagnosis.of(
                "disk-space",
                free >= FREE_BYTES && free >= total / 10,
                String.format(Locale.ROOT, "%.1f of %.1f GiB free", free / 0x1p30, total / 0x1p30),
                "Give the data folder more room, or shorten the retention.");
    }

    /** One machine has no other clock to compare with, but its own should not be behind what it has stored. */
    private static Diagnosis clock(Hub hub) throws IOException {
        Position last = hub.committed();
        Instant latest = last.began();
        for (var stored : hub.archive().next(last.plus(-1), last)) {
            if (stored.record() instanceof MessageRecord message
                    && message.arrival().at().isAfter(latest)) {
                latest = message.arrival().at();
            }
        }
        Duration behind = Duration.between(hub.clock().instant(), latest);
        boolean ok = behind.compareTo(CLOCK_BACK) < 0;
        return Diagnosis.of(
                "clock",
                ok,
                ok ? "not behind the journal" : behind.toSeconds() + " seconds behind the journal",
                "Set the clock, and run NTP.");
    }
}
