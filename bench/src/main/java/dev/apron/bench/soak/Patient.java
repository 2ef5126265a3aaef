package dev.apron.bench.soak;

import dev.apron.bench.hub.ApronHub;
import dev.apron.bench.rig.Loopback;
import dev.apron.bench.rig.Spoiled;
import dev.apron.bench.transports.Transport;
import dev.apron.testkit.hub.FakeClock;
import dev.apron.testkit.store.SmallDisk;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.Callable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The hub under trial, with a capped heap, a small disk and a clock of its own. */
final class Patient {
    /** It is resident from the start, so that a page which the collector touches late does not look like a leak. */
    static final int HEAP_MEBIBYTES = 256;

    /** Two jumps stay within the seven days for which a hub knows duplicates. */
    static final Duration FURTHEST_JUMP = Duration.ofDays(3);

    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final ApronHub.Launcher launcher;
    private final Transport.Setting setting;
    private final Path configuration;
    private final Path data;
    private final FakeClock clock;
    private final SmallDisk disk;
    private final Instant began = Instant.now();
    private int starts;
    private ApronHub hub;

    Patient(ApronHub.Launcher launcher, Transport.Setting setting, String yaml)
            throws IOException, InterruptedException {
        this.launcher = launcher;
        this.setting = setting;
        configuration = Files.writeString(setting.site().directory().resolve("apron.yaml"), yaml);
        Path folder = setting.site().scratch("disk");
        disk = setting.site()
                .keep(SmallDisk.mount(folder, 1024)
                        .orElseThrow(() -> new Spoiled("No small disk can be mounted; run the soak as root.")));
        data = folder.resolve("data");
        clock = new FakeClock(setting.site().directory().resolve("clock"));
        setting.environment().putAll(clock.environment());
        setting.environment()
                .put(
                        "APRON_OPTS",
                        "-Xms%1$dm -Xmx%1$dm -XX:+AlwaysPreTouch -XX:NativeMemoryTracking=summary "
                                        .formatted(HEAP_MEBIBYTES)
                                + System.getenv().getOrDefault("APRON_OPTS", ""));
        hub = start();
    }

    ApronHub hub() {
        return hub;
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return JsonMapper.shared().readTree(Loopback.get(hub.request("/api/v1" + path)));
    }

    /** Adds up one figure of a partner's statements, over every month that the clock can have been in. */
    BigDecimal billed(String partner, String figure) throws IOException, InterruptedException {
        BigDecimal sum = BigDecimal.ZERO;
        for (YearMonth month = monthOf(began.minus(FURTHEST_JUMP));
                !month.isAfter(monthOf(Instant.now().plus(FURTHEST_JUMP)));
                month = month.plusMonths(1)) {
            sum = Loopback.get(hub.request("/api/v1/billing/" + month))
                    .lines()
                    .map(JsonMapper.shared()::readTree)
                    .filter(statement ->
                            statement.required("partner").asString().equals(partner))
                    .map(statement -> new BigDecimal(statement.required(figure).asString()))
                    .reduce(sum, BigDecimal::add);
        }
        return sum;
    }

    /** Those who cannot repeat a message have none on its way to the hub at that moment. All others do. */
    void killAndStart(List<Correspondent> parties) throws Exception {
        List<Correspondent> spared =
                parties.stream().filter(Correspondent::cannotRepeat).toList();
        for (Correspondent party : spared) {
            long handedOver = party.holdBack();
            await(
                    "store what " + party.id() + " sent",
                    () -> billed(party.id(), "sent").longValue() >= handedOver);
        }
        hub.server().kill();
        hub = start();
        spared.forEach(Correspondent::goOn);
    }

    /** Returns once the hub has refused messages for that long, and takes them again. */
    void fillDisk(Duration length) throws Exception {
        disk.fill();
        await("notice the full disk", () -> readiness() == 503);
        Thread.sleep(length.toMillis());
        disk.free();
        await("recover from the full disk", () -> readiness() == 200);
    }

    /** Returns once a new message bears that time. */
    void jumpClock(Duration offset, Correspondent witness) throws Exception {
        clock.shift(offset);
        await(
                "take a message at the new time",
                () -> !witness.lastPosted().isEmpty()
                        && Duration.between(
                                                Instant.parse(get("/messages/" + witness.lastPosted())
                                                        .required("receivedAt")
                                                        .asString()),
                                                Instant.now().plus(offset))
                                        .abs()
                                        .toSeconds()
                                < 30);
    }

    void change(String yaml) throws IOException, InterruptedException {
        String edited = "baseRevision: " + get("/status").required("revision") + "\n" + yaml;
        String answer =
                Loopback.get(hub.request("/api/v1/config/changes").POST(HttpRequest.BodyPublishers.ofString(edited)));
        if (!JsonMapper.shared().readTree(answer).path("state").asString().equals("applied")) {
            throw new Spoiled("A change was not applied: " + answer);
        }
    }

    /** False if it does not come true within a few minutes. */
    static boolean comesTrue(Callable<Boolean> condition) throws Exception {
        for (long start = System.nanoTime(); !condition.call(); Thread.sleep(500)) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                return false;
            }
        }
        return true;
    }

    private void await(String what, Callable<Boolean> condition) throws Exception {
        if (!comesTrue(condition)) {
            throw new Spoiled("The hub did not " + what + ": " + get("/status"));
        }
    }

    private static YearMonth monthOf(Instant time) {
        return YearMonth.from(time.atZone(ZoneOffset.UTC));
    }

    private int readiness() throws IOException, InterruptedException {
        return Loopback.send(hub.request("/health/ready")).statusCode();
    }

    private ApronHub start() throws IOException, InterruptedException {
        return launcher.startOn(
                data,
                setting.site(),
                "apron-" + ++starts,
                setting.hubPort(),
                configuration,
                setting.environment(),
                "--spool=" + setting.spool());
    }
}
