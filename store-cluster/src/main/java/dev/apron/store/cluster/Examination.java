package dev.apron.store.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.metadata.Node;
import dev.apron.core.store.Diagnosis;
import dev.apron.store.cluster.cassandra.Cassandra;
import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.lease.Roster;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What {@code doctor} checks in Cassandra. It asks every node of every site, over CQL alone. */
public final class Examination {
    private static final double PARTITION_MEBIBYTES = 95;
    private static final int PROBES = 100;
    private static final int COMPACTIONS = 20;
    private static final int TOMBSTONES = 1000;
    private static final double SLOW_MILLIS = 250;
    private static final Duration REPAIR = Duration.ofDays(7);
    private static final List<String> BUSY_TABLES = List.of("journal", "memos", "parts", "shelves");

    /** The highest value so far, and where it was seen. */
    private static final class Worst {
        double value;
        String where = "";

        void see(double seen, String place) {
            if (seen > value) {
                value = seen;
                where = " (" + place + ")";
            }
        }

        String text(String format) {
            return String.format(Locale.ROOT, format, value) + where;
        }
    }

    private final Cassandra cassandra;
    private final Keyspace permanent;
    private final List<String> keyspaces;
    private final Set<String> down = new TreeSet<>();
    private final Set<String> unsynced = new TreeSet<>();
    private final Worst skew = new Worst();
    private final Worst partition = new Worst();
    private final Worst compactions = new Worst();
    private final Worst tombstones = new Worst();
    private final Worst reads = new Worst();
    private final Worst writes = new Worst();

    private Examination(ClusterStore store) {
        this.cassandra = store.cluster().cassandra();
        this.permanent = store.permanent();
        reads.value = Double.POSITIVE_INFINITY;
        writes.value = Double.POSITIVE_INFINITY;
        this.keyspaces = List.of(permanent.name(), store.derived().name());
    }

    public static List<Diagnosis> of(ClusterStore store) throws IOException {
        Examination examination = new Examination(store);
        for (String site : examination.cassandra.sites().keySet()) {
            examination.visit(site);
        }
        try {
            for (Roster.Entry hub : store.cluster().roster().entries()) {
                examination.skew.see(
                        (double) hub.ahead().abs().toMillis(), hub.card().url());
            }
            probe(
                    examination.reads,
                    () -> store.permanent().read("SELECT version FROM $.versions WHERE part = 'doctor'"));
            probe(
                    examination.writes,
                    () -> store.permanent().write("INSERT INTO $.versions (part, version) VALUES ('doctor', 0)"));
        } catch (IOException noQuorum) {
            examination.down.add("a quorum");
        }
        return examination.diagnoses();
    }

    /** Times requests as the hub sees them, with the network and the quorum. After a failure the figure stays infinite. */
    private static void probe(Worst p99, Chore.Task request) throws IOException {
        double[] millis = new double[PROBES];
        for (int i = 0; i < PROBES; i++) {
            long began = System.nanoTime();
            request.run();
            millis[i] = (System.nanoTime() - began) / 1e6;
        }
        Arrays.sort(millis);
        p99.value = millis[PROBES * 99 / 100 - 1];
    }

    private static String millis(Worst p99) {
        return Double.isFinite(p99.value) ? p99.text("%.1f ms") : "no quorum answers";
    }

    private List<Diagnosis> diagnoses() throws IOException {
        return List.of(
                Diagnosis.of(
                        "nodes",
                        down.isEmpty(),
                        down.isEmpty() ? "all answer" : "no answer from " + String.join(", ", down),
                        "Start or replace them, and repair each that was away for over 3 hours."),
                Diagnosis.of(
                        "commit-log",
                        unsynced.isEmpty(),
                        unsynced.isEmpty()
                                ? "synced before each acknowledgement"
                                : "periodic on " + String.join(", ", unsynced),
                        "Set commitlog_sync: batch in cassandra.yaml, and restart the nodes in turn."),
                replication(),
                Diagnosis.of(
                        "clock-skew",
                        skew.value < 1000,
                        skew.text("%.0f ms"),
                        "Run NTP on every machine; times of receipt and future changes depend on it."),
                Diagnosis.of(
                        "largest-partition",
                        partition.value < PARTITION_MEBIBYTES,
                        partition.text("%.0f MiB"),
                        "Apron never writes one over 100 MB; see whether something else writes to this table."),
                compaction(),
                Diagnosis.of(
                        "pending-compactions",
                        compactions.value <= COMPACTIONS,
                        compactions.text("%.0f"),
                        "Raise the limit with `nodetool setcompactionthroughput`, or add nodes."),
                Diagnosis.of(
                        "tombstones",
                        tombstones.value < TOMBSTONES,
                        tombstones.text("at most %.0f in a read"),
                        "Repair, and then run `nodetool garbagecollect` on this table."),
                Diagnosis.of(
                        "read-p99",
                        reads.value < SLOW_MILLIS,
                        millis(reads),
                        "Look at the nodes' disks and garbage collection, or add nodes."),
                Diagnosis.of(
                        "write-p99",
                        writes.value < SLOW_MILLIS,
                        millis(writes),
                        "Give the commit log a disk of its own, or add nodes."),
                repair());
    }

    private void visit(String site) {
        Set<String> silent = requireNonNull(cassandra.sites().get(site)).stream()
                .map(Cassandra::nameOf)
                .collect(Collectors.toSet());
        try (Cassandra other = site.equals(cassandra.site())
                ? null
                : Cassandra.connect(cassandra.settings().in(site))) {
            Cassandra connection = requireNonNullElse(other, cassandra);
            for (Node node : connection.reachable()) {
                if (visit(connection, node)) {
                    silent.remove(Cassandra.nameOf(node));
                }
            }
        } catch (IOException e) {
            down.add("the site " + site);
        }
        down.addAll(silent);
    }

    /** False if the node does not answer. */
    private boolean visit(Cassandra connection, Node node) {
        String name = Cassandra.nameOf(node);
        try {
            if (connection.acknowledgesUnsynced(node)) {
                unsynced.add(name);
            }
            long before = System.currentTimeMillis();
            long clock = connection
                    .ask(node, "SELECT toUnixTimestamp(now()) FROM system.local")
                    .get(0)
                    .getLong(0);
            skew.see((double) Math.max(before - clock, clock - System.currentTimeMillis()), name);
            int running = connection
                    .ask(node, "SELECT task_id FROM system_views.sstable_tasks")
                    .size();
            for (Row pool : connection.ask(
                    node, "SELECT pending_tasks FROM system_views.thread_pools WHERE name = 'CompactionExecutor'")) {
                compactions.see(running + pool.getInt(0), name);
            }
            measure(connection, node, "max_partition_size", "mebibytes", partition);
            measure(connection, node, "tombstones_per_read", "max", tombstones);

            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private void measure(Cassandra connection, Node node, String view, String column, Worst worst) throws IOException {
        for (Row row :
                connection.ask(node, "SELECT keyspace_name, table_name, " + column + " FROM system_views." + view)) {
            if (keyspaces.contains(row.getString(0)) && row.getObject(2) instanceof Number value) {
                worst.see(value.doubleValue(), row.getString(1) + " on " + Cassandra.nameOf(node));
            }
        }
    }

    private Diagnosis replication() throws IOException {
        SortedMap<String, Integer> replicas = cassandra.replication(permanent.name());
        boolean alike = replicas.equals(cassandra.replication(keyspaces.get(1)));
        boolean enough = cassandra.sites().keySet().stream().allMatch(site -> replicas.getOrDefault(site, 0) >= 3);
        return Diagnosis.of(
                "replication",
                alike && enough,
                "replicas " + replicas + (alike ? "" : ", but others in " + keyspaces.get(1)),
                "Give " + String.join(" and ", keyspaces)
                        + " three replicas in each site with ALTER KEYSPACE, and repair them; with fewer, one node that fails stops the hub.");
    }

    private Diagnosis compaction() throws IOException {
        List<String> others = new ArrayList<>();
        for (Row row : permanent.read(
                "SELECT table_name, compaction FROM system_schema.tables WHERE keyspace_name IN ?", keyspaces)) {
            String strategy = String.valueOf(
                    requireNonNull(row.getMap(1, String.class, String.class)).get("class"));
            if (BUSY_TABLES.contains(row.getString(0)) && !strategy.endsWith("UnifiedCompactionStrategy")) {
                others.add(row.getString(0));
            }
        }
        return Diagnosis.of(
                "compaction-strategy",
                others.isEmpty(),
                others.isEmpty() ? "unified" : "not unified for " + String.join(", ", others),
                "Set UnifiedCompactionStrategy again with ALTER TABLE.");
    }

    private Diagnosis repair() {
        String remedy = "Run `nodetool repair --full -pr` on each node in turn, every week.";
        try {
            Instant since = null;
            // Cassandra places this table's replicas without regard to sites, so this one may have none.
            for (Row row : cassandra.execute(permanent
                    .bind(
                            "SELECT status, finished_at FROM system_distributed.repair_history WHERE keyspace_name = ? AND columnfamily_name = 'journal' ORDER BY id DESC LIMIT 1000",
                            permanent.name())
                    .setConsistencyLevel(ConsistencyLevel.ONE))) {
                since = since == null && "SUCCESS".equals(row.getString(0)) ? row.getInstant(1) : since;
            }
            boolean repaired = since != null;
            if (since == null) {
                Row made = Keyspace.fromOneReplica(
                                () -> permanent.read("SELECT writetime(version) FROM $.versions WHERE part = 'format'"))
                        .get(0);
                since = Instant.ofEpochMilli(made.getLong(0) / 1000);
            }
            Duration age = Duration.between(since, Instant.now());
            return Diagnosis.of(
                    "last-repair",
                    age.compareTo(REPAIR) <= 0,
                    repaired ? age.toHours() + " hours ago" : "none in the cluster's " + age.toHours() + " hours",
                    remedy);
        } catch (IOException e) {
            return Diagnosis.of(
                    "last-repair",
                    false,
                    "not known, since " + e.getMessage(),
                    "Let the hub's role read system_distributed.repair_history.");
        }
    }
}
