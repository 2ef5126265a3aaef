package dev.apron.config.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.MissingSecret;
import dev.apron.config.Registry;
import dev.apron.config.SecretRef;
import dev.apron.config.Secrets;
import dev.apron.config.model.Packed;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The secrets of the environment, and those that are stored sealed under a {@link MasterKey}. Thread-safe. */
public final class Vault implements Secrets {
    public static final int MAX_BYTES = 64 << 10;
    private static final String PREFIX = "secret/";

    /**
     * All that may be shown of a secret.
     *
     * @param version counts the values that it has had
     * @param overlapUntil until when the value before is accepted too
     * @param readable false if it was stored under another key
     */
    public record Label(
            String name,
            int version,
            Instant at,
            String by,
            @Nullable Instant overlapUntil,
            boolean readable) {}

    private record Sealed(int version, Instant at, String by, byte[] value, byte @Nullable [] old, Instant oldUntil) {}

    /** Not a record, whose toString would show the values. */
    private final class Opened {
        final Sealed sealed;
        final @Nullable String value;
        final @Nullable String old;

        Opened(String name, Sealed sealed, MasterKey key) {
            byte[] before = sealed.old();
            this.sealed = sealed;
            this.value = key.unseal(name, sealed.value());
            this.old = before == null ? null : key.unseal(name, before);
        }

        @Nullable
        String overlapping() {
            return old != null && clock.instant().isBefore(sealed.oldUntil()) ? old : null;
        }

        Label label(String name) {
            Instant until = overlapping() == null ? null : sealed.oldUntil();
            return new Label(name, sealed.version(), sealed.at(), sealed.by(), until, value != null);
        }
    }

    private final Registry registry;
    private final MasterKey key;
    private final Map<String, String> environment;
    private final InstantSource clock;
    private final Map<String, Opened> stored = new ConcurrentHashMap<>();

    private Vault(Registry registry, MasterKey key, Map<String, String> environment, InstantSource clock) {
        this.registry = registry;
        this.key = key;
        this.environment = environment;
        this.clock = clock;
    }

    public static Vault open(Registry registry, MasterKey key, Map<String, String> environment, InstantSource clock)
            throws IOException {
        Vault vault = new Vault(registry, key, environment, clock);
        vault.refresh();
        return vault;
    }

    /** Takes in what another node has stored. */
    public synchronized void refresh() throws IOException {
        Map<String, byte[]> entries = registry.list(PREFIX);
        for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
            String name = entry.getKey().substring(PREFIX.length());
            stored.put(name, new Opened(name, Packed.read(entry.getKey(), entry.getValue(), Sealed.class), key));
        }
        stored.keySet().removeIf(name -> !entries.containsKey(PREFIX + name));
    }

    @Override
    public String reveal(SecretRef ref) {
        return accepted(ref).get(0);
    }

    @Override
    public List<String> accepted(SecretRef ref) {
        Opened opened = ref.source() == SecretRef.Source.STORE ? stored.get(ref.name()) : null;
        String value = ref.source() == SecretRef.Source.ENVIRONMENT
                ? environment.get(ref.name())
                : opened == null ? null : opened.value;
        if (value == null || value.isEmpty()) {
            throw opened == null ? new MissingSecret(ref) : MissingSecret.underAnotherKey(ref);
        }
        String old = opened == null ? null : opened.overlapping();
        return old == null ? List.of(value) : List.of(value, old);
    }

    @Override
    public String describe(SecretRef ref) {
        Opened opened = ref.source() == SecretRef.Source.STORE ? stored.get(ref.name()) : null;
        return opened == null ? ref.toString() : ref + " version " + opened.sealed.version();
    }

    /**
     * Stores a value. Setting the present value again only changes how long the one before it is accepted, so a repeat
     * does no harm.
     *
     * @param overlap how long callers may still present the value before
     */
    public synchronized Label set(String name, String value, Duration overlap, String by)
            throws IOException, InvalidConfiguration {
        check(name, value);
        Opened before = stored.get(name);
        boolean repeated = before != null && value.equals(before.value);
        int version = (before == null ? 0 : before.sealed.version()) + (repeated ? 0 : 1);
        String old = before == null || overlap.isZero() ? null : repeated ? before.overlapping() : before.value;
        Instant now = clock.instant();
        Sealed sealed = new Sealed(
                version, now, by, key.seal(name, value), old == null ? null : key.seal(name, old), now.plus(overlap));
        registry.write(Map.of(PREFIX + name, Packed.write(sealed)), Set.of());
        Opened opened = new Opened(name, sealed, key);
        stored.put(name, opened);
        return opened.label(name);
    }

    /** Seals with this vault's key, in one write, whatever was sealed with the former. */
    public synchronized void takeOverFrom(MasterKey former) throws IOException {
        Map<String, byte[]> resealed = new HashMap<>();
        for (Map.Entry<String, Opened> entry : stored.entrySet()) {
            String name = entry.getKey();
            Opened opened = new Opened(name, entry.getValue().sealed, former);
            if (opened.value != null) {
                Sealed was = opened.sealed;
                byte[] old = opened.old == null ? null : key.seal(name, opened.old);
                Sealed now = new Sealed(
                        was.version(), was.at(), was.by(), key.seal(name, opened.value), old, was.oldUntil());
                resealed.put(PREFIX + name, Packed.write(now));
            }
        }
        if (!resealed.isEmpty()) {
            registry.write(resealed, Set.of());
            refresh();
        }
    }

    /** False if there is no such secret. */
    public synchronized boolean remove(String name) throws IOException {
        if (stored.containsKey(name)) {
            registry.write(Map.of(), Set.of(PREFIX + name));
        }
        return stored.remove(name) != null;
    }

    public List<Label> labels() {
        return stored.entrySet().stream()
                .map(entry -> entry.getValue().label(entry.getKey()))
                .sorted(Comparator.comparing(Label::name))
                .toList();
    }

    private static void check(String name, String value) throws InvalidConfiguration {
        try {
            SecretRef unused = new SecretRef(SecretRef.Source.STORE, name);
        } catch (IllegalArgumentException e) {
            throw new InvalidConfiguration(String.valueOf(e.getMessage()));
        }
        if (value.isBlank()) {
            throw new InvalidConfiguration("the secret is empty; give its value on standard input");
        }
        if (value.getBytes(UTF_8).length > MAX_BYTES) {
            throw new InvalidConfiguration("the secret is larger than 64 KiB; check that it is the right value");
        }
    }
}
