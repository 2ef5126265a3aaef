package dev.apron.core.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.Stored;
import dev.apron.core.processing.Recall;
import dev.apron.core.settings.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Counts how often a message has come round, since no envelope here has a hop count. Each passage leaves the memo
 * {@code LAP DIGEST N}, and the first number that has no recent memo is the present lap.
 */
public final class Laps {
    private static final Duration RECENT = Duration.ofMinutes(10);

    private Laps() {}

    /** The memo for this passage to leave, or null if the message has come round too often. */
    public static @Nullable String next(Origin origin, Subject subject, int limit, Recall recall) {
        // Other hubs rewrite envelopes on the way, but not the text.
        return next(
                origin.via().id() + " " + origin.recipients()
                        + subject.message().body().text(),
                subject.at().minus(RECENT),
                limit,
                recall);
    }

    /** For the answer to a text that is no message. A machine that replies to it may word each reply anew, and be slow. */
    public static @Nullable String nextAnswer(Origin origin, Subject subject, int limit, Recall recall) {
        return next("answer " + origin.from().id(), subject.at().minus(Duration.ofDays(1)), limit, recall);
    }

    private static @Nullable String next(String same, Instant since, int limit, Recall recall) {
        String key = "LAP " + UUID.nameUUIDFromBytes(same.getBytes(UTF_8)) + " ";
        for (int lap = 1; lap <= limit; lap++) {
            Stored<MessageRecord> earlier = recall.find(key + lap);
            if (earlier == null || earlier.record().arrival().at().isBefore(since)) {
                return key + lap;
            }
        }
        return null;
    }
}
