package dev.apron.config.live;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies future changes at their time and lets the stage tend, on a thread of its own. */
public final class Alarm implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Alarm.class);
    // It never sleeps longer, since the clock can be set, and an earlier change can be scheduled.
    private static final Duration NAP = Duration.ofMillis(500);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);
    private static final Duration TEND = Duration.ofSeconds(5);
    // What a stage objects to, such as a backlog, also changes while the revision stays.
    private static final Duration RECHECK = Duration.ofMinutes(1);

    private final LiveConfiguration<?> live;
    private final InstantSource clock;
    private final Repeater rounds = new Repeater("future-changes", Duration.ZERO, this::ring);
    private long checkedAt = System.nanoTime();
    private long tendedAt = System.nanoTime();

    private Alarm(LiveConfiguration<?> live, InstantSource clock) {
        this.live = live;
        this.clock = clock;
    }

    public static Alarm start(LiveConfiguration<?> live, InstantSource clock) {
        Alarm alarm = new Alarm(live, clock);
        alarm.rounds.start();
        return alarm;
    }

    private Duration ring() {
        try {
            if (System.nanoTime() - checkedAt > RECHECK.toNanos()) {
                checkedAt = System.nanoTime();
                live.recheck();
            }
            if (System.nanoTime() - tendedAt > TEND.toNanos()) {
                tendedAt = System.nanoTime();
                live.tend();
            }
            Instant next = live.applyDue();
            Instant now = clock.instant();
            return next != null && next.isBefore(now.plus(NAP)) ? Duration.between(now, next) : NAP;
        } catch (IOException | RuntimeException e) {
            LOG.error("Future changes cannot be applied just now, and will be tried again: {}", e.toString());
            return AFTER_FAILURE;
        }
    }

    /** Waits for a change that is under way. */
    @Override
    public void close() {
        rounds.close();
    }
}
