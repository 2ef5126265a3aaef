package dev.apron.channels.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.model.Model;
import jakarta.jms.JMSException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JmsSettingsTest {
    private static final String MQ =
            "type: ibm-mq, host: 127.0.0.1, port: 1414, queueManager: QM1, channel: APRON.SVRCONN";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            codePage: 500                  | queue:///CARGO.IN?CCSID=500&targetClient=1
            jmsHeader: true                | queue:///CARGO.IN?CCSID=1208&targetClient=0
            """)
    void theCodePageAndTheJmsHeaderAreSetForEachQueue(String setting, String address) throws Exception {
        assertThat(read(MQ + ", " + setting, "queue: CARGO.IN").broker().address("CARGO.IN"))
                .isEqualTo(address);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            queue: 'A?CCSID=1'                       | is no name in IBM MQ
            queue: A, headers: {Awb: '{awb}'}        | would be dropped
            queue: A, headers: {x-awb: '{awb}'}      | JMS has no header
            queue: A, headers: {JMSPriority: '9'}    | JMS has no header
            """)
    void whatTheBrokerWouldMisreadOrDropIsRefused(String settings, String cause) {
        assertThatThrownBy(() -> read(MQ, settings)).hasMessageContaining(cause);
    }

    @Test
    void aMissingClientIsNamedWithTheRemedy() {
        assumeTrue(getClass().getResource("/com/ibm/mq/jakarta/jms/MQConnectionFactory.class") == null, "it is there");

        assertThatThrownBy(() -> read(MQ, "queue: A").broker().factory())
                .hasMessageContainingAll("IBM's client is missing", "plug-in folder");
    }

    @Test
    void aMessageThatIsTooBigForIbmMqIsRejectedButAFullQueueIsNot() throws Exception {
        Broker mq = read(MQ, "queue: A").broker();

        assertThat(mq.rejects(new JMSException("reason '2030' ('MQRC_MSG_TOO_BIG_FOR_Q')")))
                .isTrue();
        assertThat(mq.rejects(new JMSException("reason '2053' ('MQRC_Q_FULL')")))
                .isFalse();
    }

    private static JmsOut read(String broker, String rest) throws InvalidConfiguration {
        return Model.of(JmsOut.class, List.of(), any -> List.of())
                .read("test", "{broker: {%s}, %s}".formatted(broker, rest));
    }
}
