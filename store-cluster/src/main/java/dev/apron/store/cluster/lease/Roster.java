package dev.apron.store.cluster.lease;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.apron.store.cluster.cassandra.Cells;
import dev.apron.store.cluster.cassandra.Keyspace;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** The hubs that are running. Each writes its own row again and again, and the row of one that stops expires. */
public final class Roster {
    public static final String TABLE = """
            CREATE TABLE IF NOT EXISTS $.hubs (id int, url text, hub uuid, site text, certificate text, admin text,
                key text, knows frozen<set<uuid>>, clock bigint, written bigint, PRIMARY KEY (id, url))
            WITH default_time_to_live = 30 AND gc_grace_seconds = 60""";

    /**
     * One hub.
     *
     * @param url where the others reach it
     * @param certificate as PEM; empty unless it serves TLS
     * @param admin the fingerprint of its administrator's token
     * @param key the fingerprint of the key that it seals secrets with
     */
    public record Card(UUID id, String url, String site, String certificate, String admin, String key) {}

    /**
     * A hub as it last wrote.
     *
     * @param knows the hubs that it had seen
     * @param ahead how far its clock is ahead of Cassandra's
     */
    public record Entry(Card card, Set<UUID> knows, Duration ahead) {}

    private final Keyspace keyspace;

    public Roster(Keyspace keyspace) {
        this.keyspace = keyspace;
    }

    /** Says nothing of a secret, as long as that is random. */
    public static String fingerprint(String secret) {
        return Cells.digest("fingerprint", secret.getBytes(UTF_8)).toString();
    }

    public void sign(Card card, Set<UUID> knows) throws IOException {
        keyspace.write(
                """
                INSERT INTO $.hubs (id, url, hub, site, certificate, admin, key, knows, clock, written)
                VALUES (0, ?, ?, ?, ?, ?, ?, ?, ?, toUnixTimestamp(now()))""",
                card.url(),
                card.id(),
                card.site(),
                card.certificate(),
                card.admin(),
                card.key(),
                knows,
                System.currentTimeMillis());
    }

    public void leave(Card card) throws IOException {
        keyspace.write("DELETE FROM $.hubs WHERE id = 0 AND url = ?", card.url());
    }

    public List<Entry> entries() throws IOException {
        return keyspace.read("SELECT * FROM $.hubs WHERE id = 0").stream()
                .map(Roster::entry)
                .toList();
    }

    private static Entry entry(Row row) {
        UnaryOperator<String> text = column -> requireNonNull(row.getString(column));
        return new Entry(
                new Card(
                        requireNonNull(row.getUuid("hub")),
                        text.apply("url"),
                        text.apply("site"),
                        text.apply("certificate"),
                        text.apply("admin"),
                        text.apply("key")),
                requireNonNull(row.getSet("knows", UUID.class)),
                Duration.ofMillis(row.getLong("clock") - row.getLong("written")));
    }
}
