package dev.apron.channels.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.config.MissingSecret;
import dev.apron.config.SecretRef;
import dev.apron.config.Secrets;
import dev.apron.core.channel.Inlet;
import dev.apron.core.channel.Premises;
import dev.apron.core.channel.Receipt;
import dev.apron.core.channel.Submission;
import dev.apron.core.channel.Unavailable;
import dev.apron.core.journal.ChannelId;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the source that a bearer token belongs to, in a time that does not depend on their number. Thread-safe. */
public final class Doors {
    private static final Logger LOG = LoggerFactory.getLogger(Doors.class);

    /** Bounds the work that wrong tokens can cause. */
    private static final long REINDEX_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** One source. Known by identity, since its replacement may have the same token. */
    static final class Door {
        final SecretRef token;
        final Inlet inlet;

        Door(SecretRef token, Inlet inlet) {
            this.token = token;
            this.inlet = inlet;
        }
    }

    /** Stands behind the token of a mailbox, which names a partner but lets nothing in. */
    public record NoEntry(ChannelId id) implements Inlet {
        @Override
        public CompletableFuture<Receipt> submit(Submission submission) {
            return CompletableFuture.failedFuture(new Unavailable("the token of a mailbox cannot send"));
        }

        @Override
        public CompletableFuture<Receipt> submitUnordered(Submission submission) {
            return submit(submission);
        }
    }

    private final Secrets secrets;
    private final MessageDigest sha256 = DigestUtils.getSha256Digest();
    private final Set<Door> doors = new LinkedHashSet<>();

    /** By digest, so that the time of a lookup tells nothing about the tokens. */
    private final Map<ByteBuffer, List<Door>> index = new HashMap<>();

    private long indexedAt = System.nanoTime() - REINDEX_NANOS;

    private Doors(Secrets secrets) {
        this.secrets = secrets;
    }

    public static Doors of(Premises premises) {
        return premises.shared(Doors.class, () -> new Doors(premises.secrets()));
    }

    /** Null if the token is nobody's, or more than one partner's. */
    public synchronized @Nullable Inlet find(String token) {
        ByteBuffer digest = digest(token);
        Inlet inlet = lookUp(digest, token);
        if (inlet == null && System.nanoTime() - indexedAt >= REINDEX_NANOS) {
            reindex();
            inlet = lookUp(digest, token);
        }
        return inlet;
    }

    /** Takes note of secrets that have changed. Without this call it does so within moments. */
    public synchronized void reindex() {
        index.clear();
        doors.forEach(this::file);
        indexedAt = System.nanoTime();
    }

    synchronized boolean opensTo(String partner) {
        return doors.stream().anyMatch(door -> door.inlet.id().partner().equals(partner));
    }

    synchronized void add(Door door) {
        doors.add(door);
        file(door);
    }

    synchronized void remove(Door door) {
        doors.remove(door);
    }

    private @Nullable Inlet lookUp(ByteBuffer digest, String token) {
        Inlet found = null;
        for (Door door : index.getOrDefault(digest, List.of())) {
            if (doors.contains(door) && accepted(door).contains(token)) {
                if (found != null
                        && !found.id().partner().equals(door.inlet.id().partner())) {
                    LOG.error(
                            "{} and {} have the same token, so it is refused; give each its own",
                            found.id(),
                            door.inlet.id());
                    return null;
                }
                found = found != null && door.inlet instanceof NoEntry ? found : door.inlet;
            }
        }
        return found;
    }

    private void file(Door door) {
        for (String token : accepted(door)) {
            List<Door> filed = index.computeIfAbsent(digest(token), digest -> new ArrayList<>(1));
            filed.retainAll(doors);
            filed.add(door);
        }
    }

    private List<String> accepted(Door door) {
        try {
            return secrets.accepted(door.token);
        } catch (MissingSecret e) {
            return List.of();
        }
    }

    private ByteBuffer digest(String token) {
        return ByteBuffer.wrap(sha256.digest(token.getBytes(UTF_8)));
    }
}
