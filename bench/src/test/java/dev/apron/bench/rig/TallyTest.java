package dev.apron.bench.rig;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.bench.rig.Waybills.Copy;
import dev.apron.formats.Message;
import dev.apron.formats.Messages;
import dev.apron.testkit.traffic.Community;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TallyTest {
    static final Waybills WAYBILLS = new Waybills(Community.of(6, 4));

    private final Tally tally = new Tally(WAYBILLS);

    @Test
    void theWaybillsAreFaultless() {
        assertThat(IntStream.range(0, 500).mapToObj(i -> WAYBILLS.message(i * 19_997)))
                .flatMap(Messages::read)
                .flatMap(Message::findings)
                .isEmpty();
    }

    @Test
    void aRepeatDoesNotMakeUpForALoss() {
        IntStream.of(0, 2, 2).mapToObj(WAYBILLS::message).forEach(this::add);

        assertThat(tally.missing(3)).isEqualTo(1);
        assertThat(tally.closeWindow(3)).isEqualTo(1);
    }

    @Test
    void aLateRepeatDoesNotCountForTheNextWindow() {
        add(WAYBILLS.message(0));
        tally.closeWindow(1);

        add(WAYBILLS.message(0));

        assertThat(tally.firstSerial()).isEqualTo(1);
        assertThat(tally.missing(1)).isEqualTo(1);
    }

    @Test
    void aMessageThatIsCutOrChangedAnywhereIsNoDelivery() {
        byte[] message = WAYBILLS.message(7);
        for (int i = 0; i < message.length; i++) {
            add(Arrays.copyOf(message, i));
            byte[] changed = message.clone();
            changed[i] ^= 1;
            add(changed);
        }

        assertThat(tally.damaged()).isEqualTo(2 * message.length);
    }

    @Test
    void aMessageHasArrivedOnceEachRecipientHasItInItsFormat() {
        Waybills.Template plain = WAYBILLS.templates().get(0);
        List<Copy> copies = List.of(new Copy(3, null), new Copy(5, "</Waybill>"));
        Tally two = new Tally(
                new Waybills(List.of(new Waybills.Template(plain.sender(), plain.head(), plain.tail(), copies))));
        byte[] sent = WAYBILLS.message(0);
        byte[] converted = "<Waybill><ID>800-00000000</ID></Waybill>".getBytes(US_ASCII);

        two.add(3, sent, 0, sent.length);
        two.add(3, sent, 0, sent.length);
        two.add(4, sent, 0, sent.length);
        two.add(5, sent, 0, sent.length);
        assertThat(two.missing(1)).isEqualTo(1);
        assertThat(two.damaged()).isEqualTo(2);

        two.add(5, converted, 0, converted.length);
        assertThat(two.missing(1)).isZero();
        assertThat(two.deliveries(1)).isEqualTo(2);
    }

    @Test
    void theReceiverTakesRequestsHoweverTheyAreCut() throws IOException {
        String accepted = "HTTP/1.1 202 Accepted\r\nContent-Length: 0\r\n\r\n";
        try (HttpReceiver receiver = new HttpReceiver(tally);
                Socket socket = new Socket(
                        InetAddress.getLoopbackAddress(), receiver.url().getPort())) {
            socket.setTcpNoDelay(true);
            for (byte single : request(0, "Content-Length").getBytes(US_ASCII)) {
                socket.getOutputStream().write(single);
            }
            socket.getOutputStream()
                    .write((request(1, "content-length") + request(2, "CONTENT-LENGTH")).getBytes(US_ASCII));

            assertThat(socket.getInputStream().readNBytes(3 * accepted.length()))
                    .asString(US_ASCII)
                    .isEqualTo(accepted.repeat(3));
        }
        assertThat(tally.missing(3)).isZero();
    }

    private static String request(int serial, String lengthHeader) {
        String body = new String(WAYBILLS.message(serial), US_ASCII);
        return "POST /out HTTP/1.1\r\n" + lengthHeader + ": " + body.length() + "\r\nHost: a1\r\n\r\n" + body;
    }

    private void add(byte[] message) {
        tally.add(message, 0, message.length);
    }
}
