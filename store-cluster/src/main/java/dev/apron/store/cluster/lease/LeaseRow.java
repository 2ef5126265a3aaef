package dev.apron.store.cluster.lease;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.apron.core.journal.Position;
import dev.apron.store.cluster.cassandra.Keyspace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The one row that hubs compete for. It changes only by compare-and-set on its beat, and so also fences what it holds
 * besides the lease: the head of the journal, and the last change to the registry.
 *
 * @param beat counts the changes; 0 while there is no row
 * @param holder the active hub's id, or null if the lease is free
 * @param millis how long after a change the holder may go on
 * @param horizon above every timestamp that a holder has used, or may use before the next change
 */
public record LeaseRow(long beat, @Nullable UUID holder, long millis, long horizon, Marks marks) {
    public static final String TABLE = """
            CREATE TABLE IF NOT EXISTS $.lease (edition int PRIMARY KEY, beat bigint, holder uuid, millis bigint,
                horizon bigint, origin text, head bigint, reached bigint, mirrored text, change blob)""";

    private static final String READ = "SELECT * FROM $.lease WHERE edition = ?";

    /**
     * Where the stored data stand.
     *
     * @param origin the last record that this edition took over from the one before; null until that is done
     * @param head the newest epoch
     * @param reached a sequence number up to which the journal is committed
     * @param mirrored every site is known to have the journal up to here
     * @param change the cell of the last change to the registry
     */
    public record Marks(
            @Nullable Position origin,
            long head,
            long reached,
            Position mirrored,
            @Nullable ByteBuffer change) {
        public static final Marks NONE = new Marks(null, 0, 0, Position.START, null);

        public static Marks beginningAt(Position origin, Position mirrored) {
            return new Marks(origin, origin.epoch(), origin.sequence(), mirrored, null);
        }

        public Marks withHead(long epoch, long sequence) {
            return new Marks(origin, epoch, sequence, mirrored, change);
        }

        public Marks withMirrored(Position position) {
            return new Marks(origin, head, reached, position, change);
        }

        public Marks withChange(ByteBuffer cell) {
            return new Marks(origin, head, reached, mirrored, cell);
        }
    }

    /** May miss a change that is under way. */
    public static LeaseRow glance(Keyspace keyspace, int edition) throws IOException {
        return of(keyspace.read(READ, edition));
    }

    /** Completes any change that is under way, such as one that timed out. */
    static LeaseRow readSerially(Keyspace keyspace, int edition, Duration patience) throws IOException {
        return of(keyspace.cassandra()
                .execute(keyspace.bind(READ, edition)
                        .setConsistencyLevel(ConsistencyLevel.LOCAL_SERIAL)
                        .setIdempotent(false)
                        .setTimeout(patience)));
    }

    /** Stores this row if the stored one is the one before it. After an exception it may be stored, even later. */
    boolean store(Keyspace keyspace, int edition, Duration patience) throws IOException {
        BoundStatement update = keyspace.bind(
                """
                UPDATE $.lease SET beat = ?, holder = ?, millis = ?, horizon = ?, origin = ?, head = ?, reached = ?,
                    mirrored = ?, change = ? WHERE edition = ? IF beat = ?""",
                beat,
                requireNonNullElse(holder, new UUID(0, 0)),
                millis,
                horizon,
                Objects.toString(marks.origin(), ""),
                marks.head(),
                marks.reached(),
                marks.mirrored().toString(),
                requireNonNullElse(marks.change(), ByteBuffer.allocate(0)),
                edition,
                beat == 1 ? null : beat - 1);
        return keyspace.cassandra()
                .execute(update.setConsistencyLevel(ConsistencyLevel.LOCAL_QUORUM)
                        .setIdempotent(false)
                        .setTimeout(patience))
                .get(0)
                .getBoolean("[applied]");
    }

    /** No column is stored as null, since each null is a tombstone. */
    private static LeaseRow of(List<Row> rows) {
        if (rows.isEmpty()) {
            return new LeaseRow(0, null, 0, 0, Marks.NONE);
        }
        Row row = rows.get(0);
        UUID holder = row.getUuid("holder");
        ByteBuffer change = row.getByteBuffer("change");
        Marks marks = new Marks(
                Position.parse(requireNonNull(row.getString("origin"))),
                row.getLong("head"),
                row.getLong("reached"),
                requireNonNull(Position.parse(requireNonNull(row.getString("mirrored")))),
                change != null && change.hasRemaining() ? change : null);
        return new LeaseRow(
                row.getLong("beat"),
                new UUID(0, 0).equals(holder) ? null : holder,
                row.getLong("millis"),
                row.getLong("horizon"),
                marks);
    }
}
