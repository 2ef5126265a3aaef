package dev.apron.channels.jms;

import dev.apron.config.model.Model;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;

/** A partner's own connection to a queue. */
final class PartnerQueue implements AutoCloseable {
    final String name;
    final Session session;
    private final Broker broker;
    private final Connection connection;
    private final List<Message> taken = new ArrayList<>();

    /** The broker is given in YAML, without the braces. */
    PartnerQueue(String broker, String user, String password, String name) throws Exception {
        this.name = name;
        this.broker = Model.of(JmsOut.class, List.of(), any -> List.of())
                .read("partner", "{broker: {%s}, queue: %s}".formatted(broker, name))
                .broker();
        connection = this.broker.factory().createConnection(user, password);
        connection.start();
        session = connection.createSession();
    }

    synchronized void send(byte[] bytes) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(bytes);
        send(message);
    }

    synchronized void send(Message message) throws JMSException {
        try (MessageProducer producer = session.createProducer(session.createQueue(broker.address(name)))) {
            producer.send(message);
        }
    }

    /** All that it has ever found on the queue. */
    synchronized List<Message> taken() throws JMSException {
        taken.addAll(drain(name));
        return List.copyOf(taken);
    }

    synchronized List<byte[]> received() throws JMSException {
        List<byte[]> bodies = new ArrayList<>();
        for (Message message : taken()) {
            bodies.add(message.getBody(byte[].class));
        }
        return bodies;
    }

    synchronized List<Message> drain(String queue) throws JMSException {
        List<Message> found = new ArrayList<>();
        try (MessageConsumer consumer = session.createConsumer(session.createQueue(broker.address(queue)))) {
            for (Message message; (message = consumer.receiveNoWait()) != null; ) {
                if (message instanceof BytesMessage) {
                    // Artemis drops the rest of a large body when the next message is asked for.
                    message.getBody(byte[].class);
                }
                found.add(message);
            }
        }
        return found;
    }

    /** Without those that a consumer holds. */
    synchronized int browse(String queue) throws JMSException {
        try (QueueBrowser browser = session.createBrowser(session.createQueue(broker.address(queue)))) {
            int count = 0;
            for (var messages = browser.getEnumeration(); messages.hasMoreElements(); messages.nextElement()) {
                count++;
            }
            return count;
        }
    }

    @Override
    public void close() {
        QueueSession.hangUp(connection);
    }
}
