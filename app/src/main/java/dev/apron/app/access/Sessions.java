package dev.apron.app.access;

import dev.apron.app.access.Users.User;
import dev.apron.config.Registry;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Who is signed in. Sessions are stored, so that a takeover signs nobody out in mid-incident. Thread-safe. */
final class Sessions {
    static final Duration IDLE = Duration.ofHours(1);
    static final Duration LIFE = Duration.ofHours(12);

    private static final int MOST_A_USER = 20;

    /** The salt is that of the user's password, with which the session thus ends. */
    record Session(String digest, String user, String salt, Instant began, Instant used) {}

    private final Kept<Session> kept;
    private final Users users;
    private final InstantSource clock;

    /** The uses that are not stored yet. */
    private final Map<String, Instant> used = new ConcurrentHashMap<>();

    Sessions(Registry registry, Users users, InstantSource clock) throws IOException {
        this.kept = new Kept<>(registry, "sessions", Session.class);
        this.users = users;
        this.clock = clock;
    }

    /** Returns the value for the cookie. */
    synchronized String begin(User user) throws IOException {
        String cookie = Keys.random();
        Instant now = clock.instant();
        Session session =
                new Session(Keys.digest(cookie), user.name(), user.password().salt(), now, now);
        Set<String> oldest = kept.all().stream()
                .filter(other -> other.user().equals(user.name()))
                .sorted(Comparator.comparing(this::lastUse).reversed())
                .skip(MOST_A_USER - 1)
                .map(Session::digest)
                .collect(Collectors.toSet());
        kept.write(Map.of(session.digest(), session), oldest);
        return cookie;
    }

    /** Null if it has ended. Never blocks. */
    @Nullable
    User find(String cookie) {
        Session session = kept.get(Keys.digest(cookie));
        return session == null ? null : holder(session);
    }

    /** The same, and its idle time begins anew. */
    @Nullable
    User use(String cookie) {
        User user = find(cookie);
        if (user != null) {
            used.put(Keys.digest(cookie), clock.instant());
        }
        return user;
    }

    synchronized void end(String cookie) throws IOException {
        kept.remove(Keys.digest(cookie));
    }

    /** Drops those that have ended, and stores when the others were last used. */
    synchronized void tidy() throws IOException {
        Map<String, Session> puts = new HashMap<>();
        Set<String> ended = new HashSet<>();
        for (Session was : kept.all()) {
            Instant last = lastUse(was);
            if (holder(was) == null) {
                ended.add(was.digest());
            } else if (last.isAfter(was.used())) {
                puts.put(was.digest(), new Session(was.digest(), was.user(), was.salt(), was.began(), last));
            }
        }
        if (!puts.isEmpty() || !ended.isEmpty()) {
            kept.write(puts, ended);
        }
        used.keySet().removeIf(digest -> kept.get(digest) == null);
    }

    private @Nullable User holder(Session session) {
        Instant now = clock.instant();
        User user = users.find(session.user());
        return user != null
                        && user.password().salt().equals(session.salt())
                        && now.isBefore(session.began().plus(LIFE))
                        && now.isBefore(lastUse(session).plus(IDLE))
                ? user
                : null;
    }

    private Instant lastUse(Session session) {
        return used.getOrDefault(session.digest(), session.used());
    }
}
