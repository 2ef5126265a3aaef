package dev.apron.store.cluster.cassandra;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.metadata.NodeState;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** A connection to the nodes of one site. Thread-safe; every failure is an {@link IOException}. */
public final class Cassandra implements AutoCloseable {
    private static final int REPLICAS = 3;
    private static final Duration AGREEING = Duration.ofSeconds(20);

    private final ClusterSettings settings;
    private final CqlSession session;
    private final String site;
    private final Map<String, PreparedStatement> prepared = new ConcurrentHashMap<>();

    /** Too few nodes answered in time, so the same request may well succeed later. */
    public static final class Unanswered extends IOException {
        private Unanswered(String message, Throwable cause) {
            super(message, cause);
        }
    }

    private Cassandra(ClusterSettings settings, CqlSession session, String site) {
        this.settings = settings;
        this.session = session;
        this.site = site;
    }

    public static Cassandra connect(ClusterSettings settings) throws IOException {
        CqlSession session = Sessions.open(settings);
        Collection<Node> nodes = session.getMetadata().getNodes().values();
        Optional<String> site = nodes.stream()
                .filter(node -> node.getDistance() == NodeDistance.LOCAL)
                .map(Cassandra::siteOf)
                .findAny();
        if (site.isEmpty()) {
            session.close();
            throw new IOException("Cassandra has no site " + settings.site() + "; give --site one of "
                    + nodes.stream().map(Cassandra::siteOf).distinct().sorted().toList());
        }
        return new Cassandra(settings, session, site.get());
    }

    public ClusterSettings settings() {
        return settings;
    }

    public String site() {
        return site;
    }

    /** All nodes, by their sites. */
    public SortedMap<String, List<Node>> sites() {
        return session.getMetadata().getNodes().values().stream()
                .collect(Collectors.groupingBy(Cassandra::siteOf, TreeMap::new, Collectors.toList()));
    }

    /** The nodes of this site that this hub is connected to. */
    public List<Node> reachable() {
        return sites().getOrDefault(site, List.of()).stream()
                .filter(node -> node.getState() == NodeState.UP && node.getOpenConnections() > 0)
                .toList();
    }

    /** Reads one node's own tables, such as those of {@code system_views}. */
    public List<Row> ask(Node node, String cql) throws IOException {
        return execute(SimpleStatement.newInstance(cql).setNode(node).setConsistencyLevel(ConsistencyLevel.ONE));
    }

    /** A node's value of a setting in {@code cassandra.yaml}. */
    public String setting(Node node, String name) throws IOException {
        List<Row> rows = ask(node, "SELECT value FROM system_views.settings WHERE name = '" + name + "'");
        return rows.isEmpty() ? "" : requireNonNullElse(rows.get(0).getString(0), "");
    }

    /** Whether a write that this node has acknowledged may be lost in a power cut. */
    public boolean acknowledgesUnsynced(Node node) throws IOException {
        return setting(node, "commitlog_sync").equals("periodic");
    }

    /** As {@code HOST:PORT}. */
    public static String nameOf(Node node) {
        InetSocketAddress address = (InetSocketAddress) node.getEndPoint().resolve();
        return address.getHostString() + ":" + address.getPort();
    }

    /** The replicas of a keyspace in each site. Empty if there is no such keyspace, or it knows no sites. */
    public SortedMap<String, Integer> replication(String keyspace) throws IOException {
        SortedMap<String, Integer> replicas = new TreeMap<>();
        for (Row row : execute(prepare("SELECT replication FROM system_schema.keyspaces WHERE keyspace_name = ?")
                .bind(keyspace))) {
            requireNonNull(row.getMap(0, String.class, String.class)).forEach((key, value) -> {
                if (!key.equals("class") && !key.equals("replication_factor")) {
                    replicas.put(key, Integer.valueOf(value));
                }
            });
        }
        return replicas;
    }

    @Override
    public void close() {
        session.close();
    }

    /** What a new cluster gets. */
    public SortedMap<String, Integer> plannedReplication() {
        SortedMap<String, Integer> replicas = new TreeMap<>();
        sites().forEach((name, nodes) ->
                replicas.put(name, requireNonNullElse(settings.replicas(), Math.min(REPLICAS, nodes.size()))));
        return replicas;
    }

    /** Takes all changes to the schema, so that each builds on the one before, whichever hub makes it. */
    public Node firstNode() throws IOException {
        return reachable().stream()
                .min(Comparator.comparing(Cassandra::nameOf))
                .orElseThrow(() -> new IOException("no Cassandra node is up"));
    }

    /** Gives the nodes that are up some seconds to learn of a change to the schema. False if some have not. */
    boolean awaitAgreement() throws IOException {
        // The driver goes by gossip, in which all nodes still agree on the old schema for a moment after a change.
        long deadline = System.nanoTime() + AGREEING.toNanos();
        while (schemaVersions().size() > 1) {
            if (deadline - System.nanoTime() < 0) {
                return false;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        }
        try {
            session.checkSchemaAgreement();
            return true;
        } catch (DriverException e) {
            throw failure(e);
        }
    }

    PreparedStatement prepare(String cql) throws IOException {
        try {
            PreparedStatement statement = prepared.get(cql);
            if (statement == null) {
                statement = session.prepare(cql);
                prepared.put(cql, statement);
            }
            return statement;
        } catch (DriverException e) {
            throw failure(e);
        }
    }

    public List<Row> execute(Statement<?> statement) throws IOException {
        try {
            return session.execute(statement).all();
        } catch (DriverException | IllegalStateException e) {
            throw failure(e);
        }
    }

    CompletableFuture<?> begin(Statement<?> statement) {
        return session.executeAsync(statement).toCompletableFuture();
    }

    static IOException failure(Throwable e) {
        String message = "Cassandra fails (" + cause(e) + ")";
        boolean refused = e instanceof QueryValidationException || e.getCause() instanceof QueryValidationException;
        return refused ? new IOException(message, e) : new Unanswered(message, e);
    }

    static String cause(Throwable e) {
        if (e instanceof AllNodesFailedException all) {
            return all.getAllErrors().values().stream()
                    .flatMap(List::stream)
                    .findFirst()
                    .map(Cassandra::cause)
                    .orElse("no node is up");
        }
        return e.getCause() != null
                ? cause(e.getCause())
                : requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
    }

    private Set<UUID> schemaVersions() throws IOException {
        Set<UUID> versions = new HashSet<>();
        for (Node node : reachable()) {
            versions.add(
                    ask(node, "SELECT schema_version FROM system.local").get(0).getUuid(0));
        }
        return versions;
    }

    private static String siteOf(Node node) {
        return requireNonNullElse(node.getDatacenter(), "");
    }
}
