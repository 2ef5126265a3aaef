package dev.apron.channels.jms;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.apron.config.Doc;
import dev.apron.config.Inline;
import jakarta.jms.ConnectionFactory;
import java.util.HashMap;
import java.util.Map;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnectorFactory;
import org.apache.activemq.artemis.core.remoting.impl.netty.TransportConstants;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** The settings of an Artemis broker. */
@JsonTypeName("artemis")
@Doc("Apache Artemis, by its own protocol.")
public record Artemis(@Inline BrokerServer server) implements Broker {
    @Override
    public ActiveMQConnectionFactory factory() {
        // Its bounded pools keep every thread of a burst. These shrink, and no session uses more than a few at once.
        ActiveMQClient.setGlobalThreadPoolProperties(-1, 2, -1);
        long patience = server.timeout().toMillis();
        Map<String, Object> socket = new HashMap<>();
        socket.put(TransportConstants.HOST_PROP_NAME, server.host());
        socket.put(TransportConstants.PORT_PROP_NAME, server.port());
        socket.put(TransportConstants.NETTY_CONNECT_TIMEOUT, patience);
        socket.put(TransportConstants.SSL_ENABLED_PROP_NAME, server.tls());
        socket.put(TransportConstants.REMOTING_THREADS_PROPNAME, 2);
        if (server.trust() != null) {
            socket.put(TransportConstants.TRUSTSTORE_TYPE_PROP_NAME, "PEMCA");
            socket.put(TransportConstants.TRUSTSTORE_PATH_PROP_NAME, server.trust());
        }
        ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(
                false, new TransportConfiguration(NettyConnectorFactory.class.getName(), socket));
        factory.setCallTimeout(patience);
        factory.setCallFailoverTimeout(patience);
        // A receive has no time limit of its own: it ends when the pings stay out.
        factory.setClientFailureCheckPeriod(Math.max(1, patience / 2));
        factory.setConnectionTTL(2 * patience);
        factory.setUseTopologyForLoadBalancing(false);
        factory.setCacheDestinations(true);
        return factory;
    }

    /**
     * Without a window the client reports each send as done, and does not ask the broker. A source has none, since the
     * broker would keep its messages for a while after the connection has closed.
     */
    @Override
    public ConnectionFactory sendingFactory() {
        ActiveMQConnectionFactory factory = factory();
        factory.setConfirmationWindowSize(1 << 20);
        return factory;
    }

    /** It does so when a plug-in or an interceptor rejects a message, and only logs that. */
    @Override
    public boolean commitsPastFailures() {
        return true;
    }
}
