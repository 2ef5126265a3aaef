package dev.apron.store.cluster.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes a keyspace and its tables. The table {@code versions} says how many steps each part has had. */
public final class Schema {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final int ROUNDS = 4;
    private static final Pattern TABLE = Pattern.compile("\\s*CREATE TABLE IF NOT EXISTS \\$\\.(\\w+)");
    private static final Pattern OPTIONS = Pattern.compile("\\sWITH\\s");

    private final Cassandra cassandra;
    private final String keyspace;

    public Schema(Cassandra cassandra, String keyspace) {
        this.cassandra = cassandra;
        this.keyspace = keyspace;
    }

    /** Leaves a keyspace that exists as it is, so an operator may make it beforehand. */
    public void create(Map<String, Integer> replicas) throws IOException {
        if (isUsable()) {
            return;
        }
        List<String> steps = new ArrayList<>();
        if (!has("keyspaces WHERE keyspace_name = '$'")) {
            String sites = replicas.entrySet().stream()
                    .map(site -> ", '" + site.getKey().replace("'", "''") + "': " + site.getValue())
                    .collect(Collectors.joining());
            steps.add("CREATE KEYSPACE IF NOT EXISTS $ WITH replication = {'class': 'NetworkTopologyStrategy'" + sites
                    + "}");
        }
        if (!has("tables WHERE keyspace_name = '$' AND table_name = 'versions'")) {
            steps.add("CREATE TABLE IF NOT EXISTS $.versions (part text PRIMARY KEY, version int)");
        }
        spread(steps);
    }

    public int version(String part) throws IOException {
        Row row = new Keyspace(cassandra, keyspace).first("SELECT version FROM $.versions WHERE part = ?", part);
        return row == null ? 0 : row.getInt(0);
    }

    public void define(String part, List<String> steps) throws IOException {
        int version = version(part);
        if (version < steps.size()) {
            spread(steps.subList(version, steps.size()));
            // The version is its own timestamp, so that an older release cannot lower it.
            new Keyspace(cassandra, keyspace)
                    .write(
                            "INSERT INTO $.versions (part, version) VALUES (?, ?) USING TIMESTAMP ?",
                            part,
                            steps.size(),
                            (long) steps.size());
        }
    }

    public void run(String cql) throws IOException {
        run(cql, cassandra.firstNode());
    }

    /** A busy node drops the news of a change, and may not ask for it for minutes. It is then given the steps itself. */
    private void spread(List<String> steps) throws IOException {
        for (String step : steps) {
            run(step);
        }
        for (int round = 0; round < ROUNDS && !cassandra.awaitAgreement(); round++) {
            for (Node node : cassandra.reachable()) {
                for (String step : steps) {
                    run(step, node);
                }
            }
        }
    }

    private void run(String cql, Node node) throws IOException {
        cassandra.execute(SimpleStatement.newInstance(withId(cql).replace("$", keyspace))
                .setNode(node)
                .setIdempotent(false)
                .setTimeout(PATIENCE));
    }

    /** Two hubs that make a table at once would otherwise give it two ids, and Cassandra would lose the rows of one. */
    private String withId(String cql) {
        Matcher table = TABLE.matcher(cql);
        if (!table.lookingAt()) {
            return cql;
        }
        UUID id = UUID.nameUUIDFromBytes((keyspace + "." + table.group(1)).getBytes(UTF_8));
        return cql + (OPTIONS.matcher(cql).find() ? " AND" : " WITH") + " ID = '" + id + "'";
    }

    /** False if the keyspace is yet to be made, or is still on its way to some nodes. */
    private boolean isUsable() {
        try {
            version("format");
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private boolean has(String what) throws IOException {
        return !cassandra
                .execute(SimpleStatement.newInstance(
                                "SELECT keyspace_name FROM system_schema." + what.replace("$", keyspace))
                        .setNode(cassandra.firstNode()))
                .isEmpty();
    }
}
