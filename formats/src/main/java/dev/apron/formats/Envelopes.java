package dev.apron.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.apron.formats.edifact.EdifactEnvelope;
import dev.apron.formats.edifact.EdifactWriter;
import dev.apron.formats.typeb.TypeBEnvelope;
import dev.apron.formats.typeb.TypeBWriter;
import java.util.Arrays;
import java.util.List;

/**
 * Puts a message into an envelope, takes it out, and edits the envelope that it has. Each method takes the bytes of one
 * message, as {@link Message#bytes} has them, and leaves whatever it is not asked to change byte for byte. An address
 * or a text that an envelope cannot hold gives an {@link IllegalArgumentException} with cause and remedy.
 */
public final class Envelopes {
    private static final String XML_HEADER = "MessageHeaderDocument";

    private Envelopes() {}

    /** A bare message in a new envelope. To change envelopes, pass the {@link #body} of the old message. */
    public static byte[] wrap(Envelope envelope, byte[] body) {
        if (envelope instanceof TypeBEnvelope typeB) {
            return TypeBWriter.write(typeB, body, TypeBWriter.Layout.PLAIN);
        }
        return envelope instanceof EdifactEnvelope edifact ? EdifactWriter.write(edifact, body) : body;
    }

    /**
     * The message without envelope, framing and PDM. A cargo message also loses any greeting; text that Apron does not
     * understand keeps all its lines, COR among them.
     */
    public static byte[] body(byte[] message) {
        String text = open(message).text();
        BodyStart start = BodyStart.in(text, 1);
        Opening opening = start.opening();
        boolean cargo = opening != null && opening.family() != Opening.Family.OTHER_TEXT;
        return bytes(
                cargo
                        ? text.substring(start.offset())
                        : Marks.set(text, false, Marks.of(text).corrected()));
    }

    /** The envelope of the first message. Cargo-XML has it within, and is read up to its end. */
    public static Envelope of(byte[] message) {
        Unwrapped first = Messages.unwrap(new String(message, ISO_8859_1)).get(0);
        String text = first.text();
        int begin = first.envelope() instanceof Envelope.None ? text.indexOf(XML_HEADER) : -1;
        int end = begin < 0 ? -1 : text.indexOf(XML_HEADER + ">", begin + 1);
        return end < 0
                ? first.envelope()
                : Messages.readSparingly(Arrays.copyOf(message, end + XML_HEADER.length() + 1))
                        .get(0)
                        .envelope();
    }

    /** Another body in the same envelope, under the same marks. */
    public static byte[] withBody(byte[] message, byte[] body) {
        Unwrapped opened = open(message);
        Marks marks = Marks.of(opened.text());
        String text = new String(body, ISO_8859_1);
        return bytes(opened.editor().withText(Marks.add(text, marks.possibleDuplicate(), marks.corrected())));
    }

    /** Readdresses the outermost header. An interchange takes one address; a message with no header is unchanged. */
    public static byte[] withRecipients(byte[] message, List<String> addresses) {
        return bytes(open(message).editor().withRecipients(addresses));
    }

    /** Replaces the origin of a Type B header or the sender of an interchange. */
    public static byte[] withSender(byte[] message, String address) {
        return bytes(open(message).editor().withSender(address));
    }

    /** Sets or removes the mark PDM. Only Type B has a place for it, so no other message gains one. */
    public static byte[] withPossibleDuplicate(byte[] message, boolean marked) {
        Unwrapped opened = open(message);
        Marks marks = Marks.of(opened.text());
        if (marks.possibleDuplicate() == marked || (marked && !(opened.envelope() instanceof TypeBEnvelope))) {
            return message;
        }
        return bytes(opened.editor().withText(Marks.set(opened.text(), marked, marks.corrected())));
    }

    private static Unwrapped open(byte[] message) {
        List<Unwrapped> messages = Messages.unwrap(new String(message, ISO_8859_1));
        if (messages.size() > 1) {
            throw new IllegalArgumentException("The input holds several messages; edit them one by one.");
        }
        return messages.get(0);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }
}
