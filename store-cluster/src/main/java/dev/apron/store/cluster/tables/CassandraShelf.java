package dev.apron.store.cluster.tables;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.apron.core.ledger.Block;
import dev.apron.core.ledger.Shelf;
import dev.apron.core.ledger.Shelves;
import dev.apron.store.cluster.cassandra.Keyspace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's blocks, in one table for each query: {@code usage_by_channel} and {@code usage_by_party}, which also
 * holds the ledger's notes. A partition is an owner's day of traffic or month of imports, and has a row for each block.
 * A block of more than 8 KiB lies in {@code usage_blocks}, in a partition of its own, so a partition stays under 100 MB
 * up to 12,000 blocks. Rows are written once and expire by TTL.
 */
public final class CassandraShelf implements Shelf {
    public static final int INLINE = 8 << 10;
    private static final String BY_PARTY = "usage_by_party";
    private static final String BY_CHANNEL = "usage_by_channel";
    private static final String KEY = "owner, bucket, newest, batch_id, serial";
    private static final String COLUMNS =
            "(owner text, bucket int, newest bigint, batch_id bigint, serial int, bytes blob, ";
    private static final List<String> SCHEMA = List.of(
            table(BY_PARTY),
            table(BY_CHANNEL),
            "CREATE TABLE IF NOT EXISTS $.usage_blocks " + COLUMNS + "PRIMARY KEY ((" + KEY + ")))");

    /** Cassandra 4 ends every TTL by 2038. Beyond this, rows stay until they are deleted by hand. */
    private static final Duration LONGEST_TTL = Duration.ofDays(3660);

    private static final byte[] ELSEWHERE = {};

    private final Keyspace keyspace;

    private CassandraShelf(Keyspace keyspace) {
        this.keyspace = keyspace;
    }

    public static void define(Keyspace keyspace) throws IOException {
        keyspace.define("ledger", SCHEMA);
    }

    public static Shelves in(Keyspace derived, Keyspace permanent) {
        return new Shelves(new CassandraShelf(derived), new CassandraShelf(permanent));
    }

    @Override
    public void put(List<Block> blocks, Duration keep) throws IOException {
        int ttl = keep.compareTo(LONGEST_TTL) > 0 ? 0 : (int) keep.toSeconds();
        List<BoundStatement> large = new ArrayList<>();
        List<BoundStatement> rows = new ArrayList<>();
        for (Block block : blocks) {
            boolean inline = block.bytes().length <= INLINE;
            if (!inline) {
                // Written first, so it has to last a little longer than the row that points to it.
                large.add(insert("usage_blocks", block, block.bytes(), ttl == 0 ? 0 : ttl + 3600));
            }
            rows.add(insert(tableOf(block.owner()), block, inline ? block.bytes() : ELSEWHERE, ttl));
        }
        keyspace.writeAll(large);
        keyspace.writeAll(rows);
    }

    @Override
    public List<Block> read(String owner, int bucket, @Nullable Block after) throws IOException {
        Block from = after != null ? after : new Block(owner, bucket, Long.MAX_VALUE, 0, 0, ELSEWHERE);
        List<Block> page = new ArrayList<>();
        for (Row row : keyspace.read(
                "SELECT newest, batch_id, serial, bytes FROM $." + tableOf(owner)
                        + " WHERE owner = ? AND bucket = ? AND (newest, batch_id, serial) < (?, ?, ?) LIMIT " + PAGE,
                owner,
                bucket,
                from.newest(),
                from.batch(),
                from.serial())) {
            Block block = new Block(
                    owner, bucket, row.getLong(0), row.getLong(1), row.getInt(2), Keyspace.bytes(row, "bytes"));
            page.add(block.bytes().length > 0 ? block : fetch(block));
        }
        return page;
    }

    @Override
    public void expire(int bucket) {
        // Each row has its TTL.
    }

    @Override
    public void clear() throws IOException {
        keyspace.truncate(BY_PARTY, BY_CHANNEL, "usage_blocks");
    }

    @Override
    public void close() {
        // The connection is the store's.
    }

    private Block fetch(Block key) throws IOException {
        Row row = keyspace.first(
                "SELECT bytes FROM $.usage_blocks WHERE owner = ? AND bucket = ? AND newest = ? AND batch_id = ? AND serial = ?",
                key.owner(),
                key.bucket(),
                key.newest(),
                key.batch(),
                key.serial());
        if (row == null) {
            throw new IOException("a block of the ledger has not reached this replica yet");
        }
        return new Block(
                key.owner(), key.bucket(), key.newest(), key.batch(), key.serial(), Keyspace.bytes(row, "bytes"));
    }

    private BoundStatement insert(String table, Block block, byte[] bytes, int ttl) throws IOException {
        return keyspace.bind(
                "INSERT INTO $." + table + " (" + KEY + ", bytes) VALUES (?, ?, ?, ?, ?, ?) USING TTL ?",
                block.owner(),
                block.bucket(),
                block.newest(),
                block.batch(),
                block.serial(),
                ByteBuffer.wrap(bytes),
                ttl);
    }

    private static String tableOf(String owner) {
        return Block.isChannel(owner) ? BY_CHANNEL : BY_PARTY;
    }

    private static String table(String name) {
        return "CREATE TABLE IF NOT EXISTS $." + name + " " + COLUMNS
                + "PRIMARY KEY ((owner, bucket), newest, batch_id, serial))"
                + " WITH CLUSTERING ORDER BY (newest DESC, batch_id DESC, serial DESC)";
    }
}
