package dev.apron.app.cli.hub;

import static java.util.Objects.requireNonNullElse;

import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.server.Membership;
import dev.apron.store.cluster.cassandra.ClusterSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a command reaches a cluster's Cassandra. */
final class CassandraOptions {
    private static final String PASSWORD = "APRON_CASSANDRA_PASSWORD";
    private static final String IDENTITY_PASSWORD = "APRON_CASSANDRA_IDENTITY_PASSWORD";
    private static final Duration SHORTEST_LEASE = Duration.ofSeconds(2);

    enum Consistency {
        LOCAL_QUORUM,
        EACH_QUORUM
    }

    @Option(
            names = "--cassandra",
            paramLabel = "HOST:PORT",
            split = ",",
            description = "Nodes of the cluster's Cassandra, in this site.")
    List<String> contacts = new ArrayList<>();

    @Option(
            names = "--site",
            paramLabel = "NAME",
            description = "Cassandra's data centre that this is in (default: that of the nodes).")
    @Nullable
    String site;

    @Option(names = "--keyspace", paramLabel = "NAME", description = "The cluster's keyspace (default: apron).")
    String keyspace = Membership.KEYSPACE;

    @Option(
            names = "--replicas",
            paramLabel = "N",
            description = "In each site, when the keyspace is made (default: 3, or all nodes if fewer).")
    @Nullable
    Integer replicas;

    @Option(
            names = "--consistency",
            paramLabel = "LEVEL",
            description = "LOCAL_QUORUM (default), or EACH_QUORUM to acknowledge only what every site has.")
    Consistency consistency = Consistency.LOCAL_QUORUM;

    @Option(
            names = "--cassandra-user",
            paramLabel = "ROLE",
            description = "Log in, with the password in " + PASSWORD + ".")
    @Nullable
    String user;

    @Option(
            names = "--cassandra-ca",
            paramLabel = "FILE",
            description = "Use TLS, and trust these certificates, as PEM.")
    @Nullable
    Path authorities;

    @Option(
            names = "--cassandra-identity",
            paramLabel = "FILE",
            description =
                    "A client certificate with its key, as PKCS #12, with the password in " + IDENTITY_PASSWORD + ".")
    @Nullable
    Path identity;

    @Option(
            names = "--accept-unsynced",
            description =
                    "Run on a Cassandra that acknowledges before it syncs, though a power cut can then lose messages.")
    boolean acceptUnsynced;

    boolean isGiven() {
        if (contacts.isEmpty()
                && (site != null
                        || user != null
                        || authorities != null
                        || replicas != null
                        || acceptUnsynced
                        || consistency != Consistency.LOCAL_QUORUM
                        || !keyspace.equals(Membership.KEYSPACE))) {
            throw new Failure("these options are for a cluster; add --cassandra HOST:PORT");
        }
        return !contacts.isEmpty();
    }

    Membership membership(Duration lease, @Nullable String advertised) {
        if (!isGiven()) {
            throw new Failure("the cluster is not named; add --cassandra HOST:PORT");
        } else if (replicas != null && replicas < 1) {
            throw new Failure("there must be a replica; give --replicas as 1 or more");
        } else if (lease.compareTo(SHORTEST_LEASE) < 0) {
            throw new Failure("so short a lease cannot be renewed in time; give --lease as 2s or more");
        } else if (identity != null && authorities == null) {
            throw new Failure("a client certificate needs TLS; add --cassandra-ca");
        } else if (advertised != null && !advertised.matches("https?://([\\w.-]+|\\[[\\p{XDigit}:]+]):\\d{1,5}")) {
            throw new Failure("--advertise is no address; write it like https://hub1.example.com:8080");
        }
        ClusterSettings.Tls tls = authorities == null
                ? null
                : new ClusterSettings.Tls(
                        authorities, identity, requireNonNullElse(System.getenv(IDENTITY_PASSWORD), ""));
        return new Membership(
                new ClusterSettings(contacts, site, replicas, consistency == Consistency.EACH_QUORUM, login(), tls),
                keyspace,
                lease,
                advertised,
                acceptUnsynced);
    }

    private ClusterSettings.@Nullable Login login() {
        if (user == null) {
            return null;
        }
        String password = System.getenv(PASSWORD);
        if (password == null) {
            throw new Failure(PASSWORD + " is not set; set it to the password of the role " + user);
        }
        return new ClusterSettings.Login(user, password);
    }
}
