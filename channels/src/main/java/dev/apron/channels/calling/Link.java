package dev.apron.channels.calling;

import dev.apron.channels.Causes;
import dev.apron.config.MissingSecret;
import dev.apron.config.SecretRef;
import dev.apron.config.Secrets;
import dev.apron.core.channel.Trial;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A connection that is made when it is needed, and replaced when it has gone stale. One thread at a time uses it. */
final class Link<C extends Closeable> {
    private static final Logger LOG = LoggerFactory.getLogger(Link.class);
    private static final int LONGEST_NOTE = 1500;

    /** Any white space but a single blank. */
    private static final Pattern BREAKS = Pattern.compile("[ \\p{Cntrl}]{2,}|\\p{Cntrl}");

    interface Work<C, T> {
        T on(C connection, Trial trial) throws IOException;
    }

    /** Says in which step it happened, and holds no secret. */
    static final class Failure extends Exception {
        final boolean refusedLogin;

        Failure(String note, boolean refusedLogin) {
            super(note, null, false, false);
            this.refusedLogin = refusedLogin;
        }

        String note() {
            return String.valueOf(getMessage());
        }
    }

    private final Dialer<C> dialer;
    private final Secrets secrets;
    private @Nullable C connection;
    private String loggedInWith = "";

    Link(Dialer<C> dialer, Secrets secrets) {
        this.dialer = dialer;
        this.secrets = secrets;
    }

    /** Work that fails on a connection from earlier is done again on a new one, so it must bear that. */
    <T> T use(Work<C, T> work) throws Failure {
        boolean kept = connection != null;
        Trial trial = new Trial();
        try {
            T result = work.on(connected(trial), trial);
            if (!dialer.isCostly()) {
                hangUp();
            }
            return result;
        } catch (IOException | RuntimeException e) {
            hangUp();
            if (kept) {
                return use(work);
            }
            throw new Failure(
                    signed(trial.step() + ": " + Causes.of(e)),
                    e instanceof LoginRefused || e instanceof MissingSecret);
        }
    }

    List<Trial.Result> test(Work<C, ?> work) {
        Trial trial = new Trial();
        try {
            work.on(connected(trial), trial);
            return trial.passed();
        } catch (IOException | RuntimeException e) {
            return trial.failed(signed(Causes.of(e)));
        } finally {
            hangUp();
        }
    }

    /** A note as it may be kept: one line, without a secret that a server has repeated, and naming those used. */
    String signed(String note) {
        String safe = note;
        for (String secret : presentSecrets()) {
            safe = secret.isEmpty() ? safe : safe.replace(secret, "...");
        }
        safe = BREAKS.matcher(safe).replaceAll(" ").strip();
        return safe.substring(0, Math.min(safe.length(), LONGEST_NOTE)) + loggedInWith;
    }

    /** The values that a login would present now. Those that are missing are left out. */
    List<String> presentSecrets() {
        List<String> values = new ArrayList<>();
        for (SecretRef secret : dialer.credentials()) {
            try {
                values.add(secrets.reveal(secret));
            } catch (MissingSecret e) {
                LOG.debug("{} has no value", secret);
            }
        }
        return values;
    }

    boolean isConnected() {
        return connection != null;
    }

    void hangUp() {
        C ending = connection;
        connection = null;
        if (ending != null) {
            try {
                ending.close();
            } catch (IOException | RuntimeException e) {
                LOG.debug("A connection did not close cleanly", e);
            }
        }
    }

    private C connected(Trial trial) throws IOException {
        if (connection == null) {
            loggedInWith = dialer.credentials().isEmpty()
                    ? ""
                    : dialer.credentials().stream()
                            .map(secrets::describe)
                            .collect(Collectors.joining(" and ", ", with ", ""));
            connection = dialer.dial(trial, secrets);
        }
        return connection;
    }
}
