package dev.apron.store.cluster.journal;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.apron.core.journal.Position;
import dev.apron.store.cluster.cassandra.Keyspace;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The line of epochs that makes up the journal. Each names the last record before it, which seals the epoch of that
 * record: whatever a hub that woke late added to it is never read. Thread-safe.
 */
public final class Epochs {
    public static final String TABLE =
            "CREATE TABLE IF NOT EXISTS $.epochs (epoch bigint PRIMARY KEY, first bigint, previous text)";

    /** The records of one epoch, both ends included. */
    record Stretch(long epoch, long first, long last) {}

    private record Link(long first, Position previous) {}

    private final Keyspace keyspace;
    private final Map<Long, Link> links = new ConcurrentHashMap<>();

    Epochs(Keyspace keyspace) {
        this.keyspace = keyspace;
    }

    /** The epoch counts only once the lease names it as the head. */
    void add(Position first, Position previous) throws IOException {
        keyspace.write(
                "INSERT INTO $.epochs (epoch, first, previous) VALUES (?, ?, ?)",
                first.epoch(),
                first.sequence(),
                previous.toString());
    }

    /** The line that ends at one position, from just after another; oldest first. */
    List<Stretch> between(Position after, Position end) throws IOException {
        Deque<Stretch> line = new ArrayDeque<>();
        for (Position last = end; last.epoch() != 0 && last.compareTo(after) > 0; ) {
            Link link = link(last.epoch());
            long first = last.epoch() == after.epoch() ? Math.max(link.first(), after.sequence() + 1) : link.first();
            line.push(new Stretch(last.epoch(), first, last.sequence()));
            last = link.previous();
        }
        return List.copyOf(line);
    }

    /** The last record before an epoch. */
    Position before(long epoch) throws IOException {
        return link(epoch).previous();
    }

    /** The last record that two lines share. */
    public Position fork(Position one, Position other) throws IOException {
        while (one.epoch() != other.epoch()) {
            if (one.epoch() > other.epoch()) {
                one = before(one.epoch());
            } else {
                other = before(other.epoch());
            }
        }
        return one.compareTo(other) < 0 ? one : other;
    }

    /** Whether this site has all links from an epoch back to a position. */
    public boolean reaches(long head, Position position) throws IOException {
        for (long epoch = head; epoch > position.epoch(); epoch = before(epoch).epoch()) {
            if (find(epoch) == null) {
                return false;
            }
        }
        return true;
    }

    private Link link(long epoch) throws IOException {
        Link link = find(epoch);
        if (link == null) {
            throw new IOException("the epoch " + epoch + " of the journal is missing; repair Cassandra");
        }
        return link;
    }

    private @Nullable Link find(long epoch) throws IOException {
        Row row = links.containsKey(epoch)
                ? null
                : keyspace.first("SELECT first, previous FROM $.epochs WHERE epoch = ?", epoch);
        if (row != null) {
            links.put(
                    epoch, new Link(row.getLong(0), requireNonNull(Position.parse(requireNonNull(row.getString(1))))));
        }
        return links.get(epoch);
    }
}
