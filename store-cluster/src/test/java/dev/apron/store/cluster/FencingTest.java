package dev.apron.store.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.apron.core.journal.Position;
import dev.apron.core.store.Store;
import dev.apron.core.store.Tables;
import dev.apron.core.store.Tables.Table;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.cassandra.Schema;
import dev.apron.store.cluster.journal.Records;
import dev.apron.store.cluster.lease.Lease;
import dev.apron.store.cluster.lease.LeaseRow;
import dev.apron.store.cluster.local.SharedCassandra;
import dev.apron.store.cluster.registry.Entries;
import dev.apron.store.cluster.tables.CassandraTables;
import dev.apron.store.cluster.tables.MemoTable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a hub that has lost the lease can and cannot do to the one that has it. */
@Tag("slow")
class FencingTest {
    private static final Duration LONG = Duration.ofMinutes(5);

    private String name;
    private Cluster cluster;

    @BeforeEach
    void startEmpty() throws IOException {
        name = SharedCassandra.get().newKeyspace();
        cluster = SharedCassandra.get().cluster(name, LONG);
    }

    @Test
    void aLeaseThatIsHeldIsNotTakenAndOneThatIsReleasedIsAtOnce() throws IOException {
        Cluster other = SharedCassandra.get().cluster(name, LONG);
        ClusterStore first = cluster.lead();
        assertThat(other.tryToLead()).isNull();
        first.close();
        try (ClusterStore second = other.lead()) {
            assertThat(second.journal().isWriter()).isTrue();
            assertThat(first.journal().isWriter()).isFalse();
            assertThatThrownBy(() -> first.journal().append(new Position(1, 1), records("a")))
                    .hasMessageContaining("no longer the active one");
        }
    }

    @Test
    void aLeaseLapsesForItsHolderBeforeAnotherTakesIt() throws IOException {
        Keyspace keyspace = cluster.keyspace();
        Lease silent = Lease.take(keyspace, 0, UUID.randomUUID(), Duration.ofSeconds(4), LeaseRow.glance(keyspace, 0));
        try (ClusterStore successor =
                await().atMost(LONG).pollInterval(Duration.ofMillis(10)).until(cluster::tryToLead, Objects::nonNull)) {
            assertThat(silent.holds()).isFalse();
            assertThatThrownBy(() -> silent.update(marks -> marks.withHead(7, 7)))
                    .hasMessageContaining("no longer the active one");
            assertThat(successor.isDeposed()).isFalse();
        }
    }

    @Test
    void halfAGroupAndWhatArrivesAfterTheSealAreNeverRead() throws IOException {
        Records late = new Records(cluster.keyspace());
        Position first = new Position(1, Records.BUCKET - 2);
        try (ClusterStore store = cluster.lead()) {
            store.journal().append(first, records("a"));
        }
        // A group that crosses into the next bucket, of which only the first batch has arrived.
        late.write(first.plus(1), records("b", "c"));
        cluster.keyspace().write("DELETE FROM $.journal WHERE epoch = 1 AND bucket = 1");
        cluster.keyspace().write("UPDATE $.lease SET reached = ? WHERE edition = 0 IF EXISTS", first.sequence());

        try (ClusterStore store = cluster.lead()) {
            assertThat(store.journal().last()).isEqualTo(first);
            store.journal().append(new Position(2, first.sequence() + 1), records("d"));
        }
        late.write(first.plus(1), records("b", "c"));

        try (ClusterStore store = cluster.lead()) {
            assertThat(store.journal().read(first.plus(1))).isNull();
            assertThat(all(store)).containsExactly("a", "d");
        }
    }

    @Test
    void aWriteThatArrivesLateOverwritesNothingEvenIfItsHubsClockWasAhead() throws IOException {
        Keyspace keyspace = cluster.keyspace();
        long tomorrow = Instant.now().plus(Duration.ofDays(1)).toEpochMilli() * 1000;
        Lease ahead = Lease.take(
                keyspace, 0, UUID.randomUUID(), LONG, new LeaseRow(0, null, 0, tomorrow, LeaseRow.Marks.NONE));
        long stamp = ahead.next();
        ahead.release(marks -> marks);
        Keyspace derived;
        try (ClusterStore store = cluster.lead()) {
            store.tables().write(List.of(new Tables.Row(Table.BACKLOG, "1", 0, bytes("new"))), bytes("new"));
            derived = store.derived();
        }
        new CassandraTables(derived.fencedBy(() -> stamp), MemoTable.ROWS)
                .write(List.of(new Tables.Row(Table.BACKLOG, "1", 0, bytes("old"))), bytes("old"));

        try (ClusterStore store = cluster.lead()) {
            assertThat(store.tables().checkpoint()).asString(UTF_8).isEqualTo("new");
            assertThat(store.tables().get(Table.BACKLOG, "1")).asString(UTF_8).isEqualTo("new");
        }
    }

    @Test
    void aChangeToTheRegistryThatWasCutShortIsCompletedByTheNextHub() throws IOException {
        try (ClusterStore store = cluster.lead()) {
            store.registry().write(Map.of("a", bytes("1"), "b", new byte[Entries.INLINE * 4]), Set.of());
        }
        cluster.keyspace().truncate("registry");
        try (ClusterStore store = cluster.lead()) {
            assertThat(store.registry().list("")).containsOnlyKeys("a", "b");
        }
    }

    @Test
    void anotherSiteBuildsOnlyOnWhatComesBeforeTheFirstHole() throws IOException {
        Position first = new Position(1, 1);
        try (ClusterStore store = cluster.lead()) {
            store.journal().append(first, records("a", "b"));
            store.journal().append(first.plus(2), records("c", "d"));
            store.journal().append(new Position(2, 5), records("e"));
        }
        Records records = new Records(cluster.keyspace());
        assertThat(records.unbroken(Position.START, 2)).isEqualTo(new Position(2, 5));
        cluster.keyspace()
                .write(
                        "DELETE FROM $.journal USING TIMESTAMP ? WHERE epoch = 1 AND bucket = 0 AND sequence = 4",
                        Long.MAX_VALUE - 1);
        assertThat(records.unbroken(Position.START, 2)).isEqualTo(first.plus(1));
    }

    @Test
    void aLaterSchemaIsRunBesideAndALaterFormatIsRefused() throws IOException {
        String table = "CREATE TABLE IF NOT EXISTS $.notes (id int PRIMARY KEY)";
        Keyspace keyspace = cluster.keyspace();
        keyspace.define("notes", List.of(table));
        keyspace.define("notes", List.of(table, "ALTER TABLE $.notes ADD IF NOT EXISTS text text"));
        keyspace.define("notes", List.of(table));
        keyspace.write("INSERT INTO $.notes (id, text) VALUES (1, 'kept')");
        assertThat(new Schema(cluster.cassandra(), name).version("notes")).isEqualTo(2);

        keyspace.write("INSERT INTO $.versions (part, version) VALUES ('format', 2)");
        assertThatThrownBy(() -> SharedCassandra.get().cluster(name, LONG)).hasMessageContaining("has the format 2");
    }

    private static List<String> all(Store store) throws IOException {
        List<String> texts = new ArrayList<>();
        store.journal()
                .scan(
                        Position.START,
                        store.journal().last(),
                        (position, record) -> texts.add(new String(record, UTF_8)));
        return texts;
    }

    private static List<byte[]> records(String... texts) {
        return Stream.of(texts).map(FencingTest::bytes).toList();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}
