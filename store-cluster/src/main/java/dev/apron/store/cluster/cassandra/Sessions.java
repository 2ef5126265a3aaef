package dev.apron.store.cluster.cassandra;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.auth.AuthenticationException;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.metadata.NodeStateListenerBase;
import com.datastax.oss.driver.api.core.ssl.ProgrammaticSslEngineFactory;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sets up the driver. */
final class Sessions {
    private static final Logger LOG = LoggerFactory.getLogger(Sessions.class);
    /** Above Cassandra's own limits, so that its reason for giving up comes first. */
    private static final Duration REQUEST = Duration.ofSeconds(12);

    private Sessions() {}

    /** Logs once that a node is away, and once that it is back. The driver calls it from one thread. */
    private static final class Outages extends NodeStateListenerBase {
        private final Set<Node> away = new HashSet<>();

        @Override
        public void onDown(Node node) {
            if (away.add(node)) {
                LOG.warn("Cassandra at {} does not answer.", Cassandra.nameOf(node));
            }
        }

        @Override
        public void onUp(Node node) {
            if (away.remove(node)) {
                LOG.info("Cassandra at {} is back.", Cassandra.nameOf(node));
            }
        }

        @Override
        public void close() {}
    }

    static CqlSession open(ClusterSettings settings) throws IOException {
        CqlSessionBuilder builder = CqlSession.builder()
                .addContactPoints(settings.addresses())
                .withApplicationName("Apron")
                .withNodeStateListener(new Outages())
                .withConfigLoader(options());
        if (settings.site() != null) {
            builder.withLocalDatacenter(settings.site());
        }
        if (settings.login() != null) {
            builder.withAuthCredentials(
                    settings.login().user(), settings.login().password());
        }
        if (settings.tls() != null) {
            builder.withSslEngineFactory(new ProgrammaticSslEngineFactory(context(settings.tls()), null, true));
        }
        String where = "Cassandra at " + String.join(",", settings.contacts());
        try {
            return builder.build();
        } catch (AllNodesFailedException e) {
            if (e.getAllErrors().values().stream()
                    .flatMap(List::stream)
                    .anyMatch(AuthenticationException.class::isInstance)) {
                throw new IOException(
                        where + " refuses the login; check --cassandra-user and APRON_CASSANDRA_PASSWORD", e);
            }
            throw new IOException(
                    where + " cannot be reached (" + Cassandra.cause(e)
                            + "); check --cassandra, and --cassandra-ca if it uses TLS",
                    e);
        } catch (IllegalStateException e) {
            throw new IOException(where + " has nodes in several sites; name this hub's with --site", e);
        }
    }

    private static DriverConfigLoader options() {
        return DriverConfigLoader.programmaticBuilder()
                .withString(DefaultDriverOption.PROTOCOL_VERSION, "V4")
                .withString(DefaultDriverOption.LOAD_BALANCING_POLICY_CLASS, "DcInferringLoadBalancingPolicy")
                .withString(DefaultDriverOption.REQUEST_SERIAL_CONSISTENCY, "LOCAL_SERIAL")
                .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, REQUEST)
                .withDuration(DefaultDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, REQUEST)
                .withDuration(DefaultDriverOption.CONTROL_CONNECTION_TIMEOUT, REQUEST)
                .withBoolean(DefaultDriverOption.REQUEST_DEFAULT_IDEMPOTENCE, true)
                // A node that hangs, as opposed to one that has died, is passed over only by asking the next.
                .withString(
                        DefaultDriverOption.SPECULATIVE_EXECUTION_POLICY_CLASS, "ConstantSpeculativeExecutionPolicy")
                .withInt(DefaultDriverOption.SPECULATIVE_EXECUTION_MAX, 2)
                .withDuration(DefaultDriverOption.SPECULATIVE_EXECUTION_DELAY, Duration.ofMillis(500))
                .withBoolean(DefaultDriverOption.PREPARE_ON_ALL_NODES, false)
                .withDuration(DefaultDriverOption.RECONNECTION_BASE_DELAY, Duration.ofMillis(500))
                .withDuration(DefaultDriverOption.RECONNECTION_MAX_DELAY, Duration.ofSeconds(2))
                // It would warn of each try, for as long as a node is away.
                .withBoolean(DefaultDriverOption.CONNECTION_WARN_INIT_ERROR, false)
                .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
                .withDuration(DefaultDriverOption.CONTROL_CONNECTION_AGREEMENT_INTERVAL, Duration.ofMillis(50))
                .withDuration(DefaultDriverOption.CONTROL_CONNECTION_AGREEMENT_TIMEOUT, Duration.ofSeconds(30))
                .withInt(DefaultDriverOption.NETTY_IO_SIZE, 1)
                .withBoolean(DefaultDriverOption.NETTY_DAEMON, true)
                .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
                .build();
    }

    private static SSLContext context(ClusterSettings.Tls tls) throws IOException {
        try {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(tls.trusted());
            KeyManager[] keys = null;
            if (tls.identity() != null) {
                char[] password = tls.password().toCharArray();
                KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
                factory.init(KeyStore.getInstance(tls.identity().toFile(), password), password);
                keys = factory.getKeyManagers();
            }
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new IOException(
                    "the TLS files for Cassandra cannot be read (" + e
                            + "); give --cassandra-ca as PEM, and --cassandra-identity as PKCS #12",
                    e);
        }
    }
}
