package dev.apron.store.cluster.cassandra;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.Statement;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the tables of one keyspace, whose name is written as {@code $} in all CQL: {@code SELECT x FROM
 * $.usage}. Statements are prepared once. Thread-safe, and blocks.
 *
 * <p>A keyspace that comes from a {@code ClusterStore} is fenced: its writes fail once the lease has lapsed, and any
 * that arrives late loses against those of the next active hub.
 */
public final class Keyspace {
    private static final int UNDER_WAY = 16;
    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_BYTES = 1 << 20;
    private static final ThreadLocal<Boolean> ONE_REPLICA = ThreadLocal.withInitial(() -> false);

    /** Gives each write its timestamp. */
    public interface Stamps {
        /** Leaves it to the driver's clock. */
        Stamps CLOCK = () -> Statement.NO_DEFAULT_TIMESTAMP;

        long next() throws IOException;
    }

    /** Something that reads. */
    public interface Query<T, E extends Exception> {
        T call() throws E;
    }

    private final Cassandra cassandra;
    private final String name;
    private final Stamps stamps;
    private final ConsistencyLevel reads;
    private final ConsistencyLevel writes;
    private final Map<String, PreparedStatement> prepared = new ConcurrentHashMap<>();

    public Keyspace(Cassandra cassandra, String name) {
        this(cassandra, name, Stamps.CLOCK, ConsistencyLevel.LOCAL_QUORUM, ConsistencyLevel.LOCAL_QUORUM);
    }

    private Keyspace(Cassandra cassandra, String name, Stamps stamps, ConsistencyLevel reads, ConsistencyLevel writes) {
        this.cassandra = cassandra;
        this.name = name;
        this.stamps = stamps;
        this.reads = reads;
        this.writes = writes;
    }

    /** Lets this thread read from a single replica during a query, whose answer may then be behind. */
    public static <T, E extends Exception> T fromOneReplica(Query<T, E> query) throws E {
        ONE_REPLICA.set(true);
        try {
            return query.call();
        } finally {
            ONE_REPLICA.remove();
        }
    }

    public String name() {
        return name;
    }

    /**
     * Brings one part of the schema up to date, by running the steps that it has not had yet. Steps are only ever added
     * at the end, are safe to repeat ({@code IF NOT EXISTS}), and take nothing away, so that the release before still
     * runs beside this one.
     */
    public void define(String part, List<String> steps) throws IOException {
        new Schema(cassandra, name).define(part, steps);
    }

    public BoundStatement bind(String cql, @Nullable Object... values) throws IOException {
        PreparedStatement statement = prepared.get(cql);
        if (statement == null) {
            statement = cassandra.prepare(cql.replace("$", name));
            prepared.put(cql, statement);
        }
        return statement.bind(values);
    }

    /** All rows, so give a query that could have many a {@code LIMIT}. */
    public List<Row> read(String cql, @Nullable Object... values) throws IOException {
        return cassandra.execute(
                bind(cql, values).setConsistencyLevel(ONE_REPLICA.get() ? ConsistencyLevel.LOCAL_ONE : reads));
    }

    public @Nullable Row first(String cql, @Nullable Object... values) throws IOException {
        List<Row> rows = read(cql, values);
        return rows.isEmpty() ? null : rows.get(0);
    }

    public void write(String cql, @Nullable Object... values) throws IOException {
        writeAll(List.of(bind(cql, values)));
    }

    /**
     * Writes in any order, with the rows of each partition in one batch, since Cassandra's cost is by the partition.
     * Give each row at most once. After an exception any of them may be stored.
     */
    public void writeAll(Collection<BoundStatement> rows) throws IOException {
        Deque<CompletableFuture<?>> underWay = new ArrayDeque<>();
        try {
            for (Statement<?> batch : batches(rows)) {
                if (underWay.size() == UNDER_WAY) {
                    underWay.remove().join();
                }
                underWay.add(cassandra.begin(batch.setConsistencyLevel(writes).setQueryTimestamp(stamps.next())));
            }
            underWay.forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            throw Cassandra.failure(e);
        }
    }

    /** Empties tables. Cassandra does this only while all its nodes are up. */
    public void truncate(String... tables) throws IOException {
        for (String table : tables) {
            stamps.next();
            new Schema(cassandra, name).run("TRUNCATE $." + table);
        }
    }

    /** The bytes of a column that is never null. */
    public static byte[] bytes(Row row, String column) {
        ByteBuffer buffer = requireNonNull(row.getByteBuffer(column), column);
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }

    public Cassandra cassandra() {
        return cassandra;
    }

    public Keyspace fencedBy(Stamps fence) {
        return new Keyspace(cassandra, name, fence, reads, writes);
    }

    /** With writes at the level that the operator chose for what cannot be derived again. */
    public Keyspace asChosen() {
        return cassandra.settings().eachQuorum()
                ? new Keyspace(cassandra, name, stamps, reads, ConsistencyLevel.EACH_QUORUM)
                : this;
    }

    /** Needs a quorum in every site. Its reads also mend the replicas that they find behind. */
    public Keyspace inEverySite() {
        return new Keyspace(cassandra, name, stamps, ConsistencyLevel.EACH_QUORUM, ConsistencyLevel.EACH_QUORUM);
    }

    private static List<Statement<?>> batches(Collection<BoundStatement> rows) {
        Map<Object, List<BoundStatement>> partitions = new LinkedHashMap<>();
        for (BoundStatement row : rows) {
            partitions.computeIfAbsent(partition(row), key -> new ArrayList<>()).add(row);
        }
        List<Statement<?>> batches = new ArrayList<>();
        for (List<BoundStatement> partition : partitions.values()) {
            List<BatchableStatement<?>> batch = new ArrayList<>();
            int bytes = 0;
            for (BoundStatement row : partition) {
                if (batch.size() == BATCH_ROWS || bytes >= BATCH_BYTES) {
                    batches.add(batch(batch));
                    batch = new ArrayList<>();
                    bytes = 0;
                }
                batch.add(row);
                for (ByteBuffer value : row.getValues()) {
                    bytes += value == null ? 0 : value.remaining();
                }
            }
            batches.add(batch(batch));
        }
        return batches;
    }

    /** A row whose key is not all bound is taken to have a partition to itself. */
    private static Object partition(BoundStatement row) {
        ByteBuffer key = row.getRoutingKey();
        return key == null
                ? row
                : List.of(
                        row.getPreparedStatement()
                                .getVariableDefinitions()
                                .get(0)
                                .getTable(),
                        key);
    }

    private static Statement<?> batch(List<BatchableStatement<?>> rows) {
        return rows.size() == 1 ? rows.get(0) : BatchStatement.newInstance(BatchType.UNLOGGED, rows);
    }
}
