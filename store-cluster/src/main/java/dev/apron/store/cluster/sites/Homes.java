package dev.apron.store.cluster.sites;

import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import dev.apron.store.cluster.cassandra.Keyspace;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Which site has the lease. Each move begins a new edition, with a lease, a line of epochs, a registry and derived
 * tables of its own, so that nothing is harmed by a hub that goes on in the site that was cut off.
 */
public final class Homes {
    public static final int MOST_EDITIONS = 1000;
    public static final String TABLE = """
            CREATE TABLE IF NOT EXISTS $.homes (id int, edition int, site text, settled boolean,
                PRIMARY KEY (id, edition))""";

    /**
     * The site that has, or had, the lease in one edition.
     *
     * @param settled whether a later home has taken in all that this one was left with
     */
    public record Home(int edition, String site, boolean settled) {}

    private static final Duration FOUNDING = Duration.ofSeconds(45);

    private final Keyspace keyspace;

    public Homes(Keyspace keyspace) {
        this.keyspace = keyspace;
    }

    /** The first hub's site is the first home. That takes most nodes of all sites, which may yet have to learn of the table. */
    public void found(String site) throws IOException {
        long deadline = System.nanoTime() + FOUNDING.toNanos();
        while (all(keyspace).isEmpty()) {
            try {
                keyspace.cassandra()
                        .execute(keyspace.bind(
                                        "INSERT INTO $.homes (id, edition, site) VALUES (0, 0, ?) IF NOT EXISTS", site)
                                .setSerialConsistencyLevel(ConsistencyLevel.SERIAL)
                                .setConsistencyLevel(ConsistencyLevel.LOCAL_QUORUM));
                return;
            } catch (IOException e) {
                if (deadline - System.nanoTime() < 0) {
                    throw new IOException(
                            e.getMessage() + "; a cluster's first start needs the nodes of all its sites", e);
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(500));
            }
        }
    }

    /** As far as this site knows. */
    public Home current() throws IOException {
        return last(all(keyspace));
    }

    /** Asks the other sites too, if they answer. */
    public Home currentAnywhere() throws IOException {
        try {
            return last(all(keyspace.inEverySite()));
        } catch (IOException unreachable) {
            return current();
        }
    }

    List<Home> unsettledBefore(int edition) throws IOException {
        return all(keyspace).stream()
                .filter(home -> home.edition() < edition && !home.settled())
                .toList();
    }

    public void moveTo(String site) throws IOException {
        Home home = currentAnywhere();
        if (home.edition() + 1 == MOST_EDITIONS) {
            throw new IOException("the home has moved too often; back up, and restore into a new keyspace");
        }
        if (!home.site().equals(site)) {
            keyspace.write("INSERT INTO $.homes (id, edition, site) VALUES (0, ?, ?)", home.edition() + 1, site);
        }
    }

    void settle(Home home) throws IOException {
        keyspace.write("UPDATE $.homes SET settled = true WHERE id = 0 AND edition = ?", home.edition());
    }

    private static List<Home> all(Keyspace keyspace) throws IOException {
        return keyspace.read("SELECT edition, site, settled FROM $.homes WHERE id = 0").stream()
                .map(row -> new Home(row.getInt(0), requireNonNullElse(row.getString(1), ""), row.getBoolean(2)))
                .toList();
    }

    private static Home last(List<Home> homes) throws IOException {
        if (homes.isEmpty()) {
            throw new IOException("this site does not know the cluster's home yet; try again");
        }
        return homes.get(homes.size() - 1);
    }
}
