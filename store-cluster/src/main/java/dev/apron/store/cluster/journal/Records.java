package dev.apron.store.cluster.journal;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import dev.apron.core.journal.Position;
import dev.apron.core.store.JournalStore.Visitor;
import dev.apron.store.cluster.cassandra.Cells;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.journal.Epochs.Stretch;
import dev.apron.store.cluster.lease.LeaseRow.Marks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The table of the journal, in partitions by epoch and bucket. Cassandra's cost is by the row, so a row holds a run of
 * one group's records, as {@link Cells}, under the sequence number of the last. The bucket follows from that number, so
 * an id is all that a read needs. The last row of a group is marked, and a group counts only if it is whole. Thread-safe.
 */
public final class Records {
    public static final int BUCKET = 4096;
    public static final int INLINE = 16 << 10;
    public static final String TABLE = """
            CREATE TABLE IF NOT EXISTS $.journal (epoch bigint, bucket bigint, sequence bigint,
                records frozen<list<blob>>, ends boolean, PRIMARY KEY ((epoch, bucket), sequence))
            WITH compaction = {'class': 'UnifiedCompactionStrategy', 'scaling_parameters': 'T8'}
                AND compression = {'class': 'ZstdCompressor'}""";

    private static final int PAGE = 512;
    /** Reading or replacing one record costs its whole run. */
    private static final int RUN_BYTES = 64 << 10;

    private static final String INSERT =
            "INSERT INTO $.journal (epoch, bucket, sequence, records, ends) VALUES (?, ?, ?, ?, ?)";
    private static final String RANGE = """
            SELECT sequence, records, ends FROM $.journal
            WHERE epoch = ? AND bucket = ? AND sequence >= ? AND sequence <= ? LIMIT ?""";

    /** A row. It never crosses into the next page. */
    private record Run(long epoch, long last, List<ByteBuffer> cells, boolean ends) {
        long first() {
            return last - cells.size() + 1;
        }

        ByteBuffer cell(long sequence) {
            return cells.get((int) (sequence - first()));
        }
    }

    private final Keyspace keyspace;
    private final Cells cells;
    private final Epochs epochs;

    public Records(Keyspace keyspace) {
        this.keyspace = keyspace;
        this.cells = new Cells(keyspace, INLINE);
        this.epochs = new Epochs(keyspace);
    }

    /** With the epoch, it names the partition of a record. */
    public static long bucket(long sequence) {
        return sequence / BUCKET;
    }

    public Epochs epochs() {
        return epochs;
    }

    /** One batch, unless the group is very large or crosses into the next bucket. */
    public void write(Position first, List<byte[]> group) throws IOException {
        List<Run> runs = new ArrayList<>();
        List<ByteBuffer> run = new ArrayList<>();
        int bytes = 0;
        for (int i = 0; i < group.size(); i++) {
            Position at = first.plus(i);
            ByteBuffer cell = cells.put(at, group.get(i));
            run.add(cell);
            bytes += cell.remaining();
            boolean ends = i == group.size() - 1;
            if (ends || bytes >= RUN_BYTES || at.sequence() == endOfPage(at.sequence())) {
                runs.add(new Run(at.epoch(), at.sequence(), run, ends));
                run = new ArrayList<>();
                bytes = 0;
            }
        }
        write(runs);
    }

    /** Chunks go only once nothing refers to them. */
    synchronized void replace(Map<Position, byte[]> records) throws IOException {
        List<Run> changed = new ArrayList<>();
        List<ByteBuffer> replaced = new ArrayList<>();
        NavigableSet<Position> positions = new TreeSet<>(records.keySet());
        for (Position left = positions.pollFirst(); left != null; ) {
            for (Run run : page(left.epoch(), left.sequence(), left.sequence())) {
                List<ByteBuffer> now = new ArrayList<>();
                for (long sequence = run.first(); sequence <= run.last(); sequence++) {
                    Position at = new Position(run.epoch(), sequence);
                    byte[] record = records.get(at);
                    ByteBuffer cell = record == null ? run.cell(sequence) : cells.put(at, record);
                    now.add(cell);
                    if (!cell.equals(run.cell(sequence))) {
                        replaced.add(run.cell(sequence));
                    }
                }
                if (!now.equals(run.cells())) {
                    changed.add(new Run(run.epoch(), run.last(), now, run.ends()));
                }
                left = new Position(run.epoch(), run.last());
            }
            left = positions.higher(left);
        }
        write(changed);
        for (ByteBuffer cell : replaced) {
            cells.discard(cell);
        }
    }

    /** Null unless the line that ends at {@code last} has such a record. */
    byte @Nullable [] read(Position position, Position last) throws IOException {
        byte[][] found = new byte[1][];
        scan(position.plus(-1), position, last, (at, record) -> {
            found[0] = record;
            return false;
        });
        return found[0];
    }

    /** Offers records of the line that ends at {@code last}. */
    public void scan(Position after, Position until, Position last, Visitor visitor) throws IOException {
        for (Stretch stretch : epochs.between(after, last)) {
            if (stretch.epoch() > until.epoch()) {
                return;
            }
            long end = stretch.epoch() == until.epoch() ? Math.min(until.sequence(), stretch.last()) : stretch.last();
            for (long from = stretch.first(); from <= end; from = endOfPage(from) + 1) {
                for (Run run : page(stretch.epoch(), from, end)) {
                    for (long at = Math.max(from, run.first()); at <= Math.min(end, run.last()); at++) {
                        if (!visitor.visit(new Position(run.epoch(), at), cells.get(run.cell(at)))) {
                            return;
                        }
                    }
                }
            }
        }
    }

    /** The last record that the marks vouch for. */
    public Position committed(Marks marks) throws IOException {
        if (marks.head() == 0) {
            return Position.START;
        }
        Position before = epochs.before(marks.head());
        return marks.reached() > before.sequence() ? new Position(marks.head(), marks.reached()) : before;
    }

    /**
     * The end of the journal, once its writer has stopped. Reading at quorum mends what it finds on too few replicas, so
     * every later reader gets at least this far.
     */
    public Position end(Marks marks) throws IOException {
        Position origin = marks.origin();
        return origin != null && origin.epoch() == marks.head() ? origin : unbroken(committed(marks), marks.head());
    }

    /** How far whole groups follow a position without a hole, on the line that leads to an epoch. */
    public Position unbroken(Position after, long head) throws IOException {
        Position whole = after;
        for (Stretch stretch : epochs.between(after, new Position(head, Long.MAX_VALUE))) {
            long next = stretch.first();
            while (next <= stretch.last()) {
                long last = Math.min(endOfPage(next), stretch.last());
                for (Run run : page(stretch.epoch(), next, last)) {
                    if (run.first() > next || run.last() > last || !isComplete(run)) {
                        return whole;
                    }
                    whole = run.ends() ? new Position(run.epoch(), run.last()) : whole;
                    next = run.last() + 1;
                }
                if (next <= last) {
                    return whole;
                }
            }
        }
        return whole;
    }

    private boolean isComplete(Run run) throws IOException {
        try {
            for (ByteBuffer cell : run.cells()) {
                cells.get(cell);
            }
            return true;
        } catch (Cells.Incomplete e) {
            return false;
        }
    }

    private void write(List<Run> runs) throws IOException {
        List<BoundStatement> rows = new ArrayList<>();
        for (Run run : runs) {
            rows.add(keyspace.bind(INSERT, run.epoch(), bucket(run.last()), run.last(), run.cells(), run.ends()));
        }
        keyspace.writeAll(rows);
    }

    /** The runs of one page that hold any record of a range. */
    private List<Run> page(long epoch, long from, long end) throws IOException {
        int most = (int) Math.min(PAGE, end - from + 1);
        return keyspace.read(RANGE, epoch, bucket(from), from, endOfPage(from), most).stream()
                .map(row -> new Run(
                        epoch, row.getLong(0), requireNonNull(row.getList(1, ByteBuffer.class)), row.getBoolean(2)))
                .filter(run -> run.first() <= end)
                .toList();
    }

    /** A page never crosses into the next bucket. */
    private static long endOfPage(long sequence) {
        return (sequence / PAGE + 1) * PAGE - 1;
    }
}
