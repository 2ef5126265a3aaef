package dev.apron.bench.rig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.apron.testkit.traffic.Community;
import dev.apron.testkit.traffic.Traffic;
import dev.apron.testkit.traffic.Transmission;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Messages, one for each AWB serial number: FWBs of about 700 bytes in Type B envelopes, unless others are given. Each is
 * a template from a pool with the serial written in, so that making one costs the load next to nothing, and a receiver
 * can check it byte for byte.
 */
public final class Waybills {
    /** Serial numbers have seven digits, and start again after the last. */
    public static final int SERIALS = 10_000_000;

    public static final int TEMPLATES = 20_000;

    /** Of one message. */
    static final int MOST_COPIES = 4;

    private static final int SERIAL_DIGITS = 7;

    /**
     * A delivery that is due.
     *
     * @param converted text that shows the format that it must be in, or null if it must arrive as it was sent
     */
    public record Copy(int recipient, @Nullable String converted) {}

    /** A delivery that has arrived, with its place among the message's copies. */
    record Arrival(int serial, int copy, int copies) {}

    /** All of a message but the serial number and its check digit, which go between {@code head} and {@code tail}. */
    public record Template(String sender, byte[] head, byte[] tail, List<Copy> copies) {
        public static Template of(Transmission message, byte[] bytes, List<Copy> copies) {
            int end = new String(bytes, US_ASCII).indexOf(message.awb())
                    + message.awb().length();
            return new Template(
                    message.sender().id(),
                    Arrays.copyOf(bytes, end - SERIAL_DIGITS - 1),
                    Arrays.copyOfRange(bytes, end, bytes.length),
                    copies);
        }

        /** Of the whole message. */
        public int length() {
            return head.length + SERIAL_DIGITS + 1 + tail.length;
        }
    }

    private final List<Template> templates;

    /** For the recipient 0. */
    public Waybills(Community community) {
        this(Stream.generate(new Traffic(community, 42)::nextWaybill)
                .limit(TEMPLATES)
                .map(waybill -> Template.of(waybill, waybill.typeB(), List.of(new Copy(0, null))))
                .toList());
    }

    public Waybills(List<Template> templates) {
        this.templates = templates;
    }

    /** Serial number {@code n} is written into template {@code n % size}. */
    public List<Template> templates() {
        return templates;
    }

    public byte[] message(int serial) {
        Template template = templates.get(serial % templates.size());
        String number = Integer.toString(SERIALS + serial).substring(1) + serial % 7;
        return (new String(template.head(), US_ASCII) + number + new String(template.tail(), US_ASCII))
                .getBytes(US_ASCII);
    }

    /** What the bytes in the range are to a recipient, or null if they are nothing that it should get. */
    @Nullable
    Arrival identify(int recipient, byte[] bytes, int from, int to) {
        int digits = firstSerial(bytes, from, to);
        if (digits < 0) {
            return null;
        }
        int serial = 0;
        for (int i = digits; i < digits + SERIAL_DIGITS; i++) {
            serial = 10 * serial + bytes[i] - '0';
        }
        Template template = templates.get(serial % templates.size());
        for (int i = 0; i < template.copies().size() && bytes[digits + SERIAL_DIGITS] == '0' + serial % 7; i++) {
            Copy copy = template.copies().get(i);
            if (copy.recipient() == recipient
                    && (copy.converted() == null
                            ? Arrays.equals(bytes, from, digits, template.head(), 0, template.head().length)
                                    && Arrays.equals(
                                            bytes,
                                            digits + SERIAL_DIGITS + 1,
                                            to,
                                            template.tail(),
                                            0,
                                            template.tail().length)
                            : new String(bytes, from, to - from, ISO_8859_1).contains(copy.converted()))) {
                return new Arrival(serial, i, template.copies().size());
            }
        }
        return null;
    }

    /** Where the serial number of the first AWB begins, or -1. An AWB begins a line, a field or an element. */
    private static int firstSerial(byte[] bytes, int from, int to) {
        for (int dash = from + 4; dash + SERIAL_DIGITS + 1 < to; dash++) {
            if (bytes[dash] == '-'
                    && "\n/>".indexOf(bytes[dash - 4]) >= 0
                    && IntStream.rangeClosed(dash + 1, dash + SERIAL_DIGITS)
                            .allMatch(i -> bytes[i] >= '0' && bytes[i] <= '9')) {
                return dash + 1;
            }
        }
        return -1;
    }
}
