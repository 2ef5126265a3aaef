package dev.apron.core.processors;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.apron.core.journal.Position;
import dev.apron.formats.Content;
import dev.apron.formats.Envelope;
import dev.apron.formats.Envelopes;
import dev.apron.formats.Message;
import dev.apron.formats.Messages;
import dev.apron.formats.Messages.Piece;
import dev.apron.formats.Reading;
import dev.apron.formats.Summary;
import dev.apron.formats.convert.Converter;
import dev.apron.formats.convert.Target;
import dev.apron.formats.model.Records;
import dev.apron.formats.model.Stop;
import dev.apron.formats.xml.XmlEnvelope;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A message on its way through a chain. Each change gives a new draft. */
public final class Draft implements Outcome {
    private final Bytes bytes;
    private final @Nullable Content edited;
    private final @Nullable Target target;
    private final Notes notes;

    /**
     * What processors have decided that is not in the bytes.
     *
     * @param recipients addresses that outrank both the envelope's and those given with the submission, or none
     * @param sender an address that stands in for the senders that the message names
     * @param memos keys under which later messages can recall this one
     * @param closes held messages that take this one's state
     * @param flags what is to be said of the message in its record, such as that it may be a duplicate
     */
    public record Notes(
            List<String> recipients,
            @Nullable String sender,
            List<String> memos,
            List<Position> closes,
            List<String> flags) {
        static final Notes NONE = new Notes(List.of(), null, List.of(), List.of(), List.of());
    }

    /** Reads once, however many drafts share the bytes, unless it is told to forget. */
    private static final class Bytes {
        final byte[] value;
        private @Nullable List<Piece> pieces;
        private @Nullable Message first;
        private @Nullable Reading known;

        Bytes(byte[] value) {
            this.value = value;
        }

        Bytes(Piece piece) {
            value = piece.bytes();
            pieces = List.of(piece);
        }

        Bytes(Message message) {
            this(new Piece(message.bytes(), () -> message));
        }

        List<Piece> pieces() {
            if (pieces == null) {
                pieces = Messages.piecesOf(value);
            }
            return pieces;
        }

        Message first() {
            if (first == null) {
                first = pieces().get(0).reader().get();
            }
            return first;
        }
    }

    private Draft(Bytes bytes, @Nullable Content edited, @Nullable Target target, Notes notes) {
        this.bytes = bytes;
        this.edited = edited;
        this.target = target;
        this.notes = notes;
    }

    public static Draft of(byte[] bytes) {
        return new Draft(new Bytes(bytes), null, null, Notes.NONE);
    }

    public static Draft of(Message message) {
        return new Draft(new Bytes(message), null, null, Notes.NONE);
    }

    /** The message with its envelope. Do not write into the array. */
    public byte[] bytes() {
        return bytes.value;
    }

    /** The bytes, one character for each, so that whatever is not edited stays exactly as it is. */
    public String text() {
        return new String(bytes.value, ISO_8859_1);
    }

    /** The bytes as read; of a batch, the first message. */
    public Message message() {
        return bytes.first();
    }

    /** Its summary and content, without reading the bytes if their writer has told. It has no findings to rely on. */
    public Reading reading() {
        return bytes.known != null
                ? bytes.known
                : new Reading(message().summary(), message().content(), List.of());
    }

    void knownAs(Reading reading) {
        bytes.known = reading;
    }

    /** Frees the memory of what was read, which a long batch cannot spare for all its messages at once. */
    public void forgetReading() {
        bytes.first = null;
        bytes.known = null;
    }

    /** The typed fields, with the edits that are not yet written out. */
    public Content content() {
        return edited != null ? edited : message().content();
    }

    /** The type and version in which the fields will be written. */
    public Target format() {
        if (target != null) {
            return target;
        }
        Summary summary = message().summary();
        Target oneRecord = Target.parse("one-record");
        return oneRecord.isMetBy(summary)
                ? oneRecord
                : new Target(Objects.toString(summary.type(), ""), summary.version());
    }

    /** For whom the message is, as it stands. */
    public List<String> recipients() {
        return notes.recipients.isEmpty() ? message().envelope().recipients() : notes.recipients;
    }

    /** The addresses that name its sender, the main one first. */
    public List<String> senders() {
        return notes.sender == null ? message().envelope().senders() : List.of(notes.sender);
    }

    public Notes notes() {
        return notes;
    }

    public Draft withBytes(byte[] other) {
        return new Draft(new Bytes(other), null, null, notes);
    }

    /** The counterpart of {@link #text}. */
    public Draft withText(String text) {
        return text.equals(text()) ? this : withBytes(encoded(text));
    }

    /** The {@link #text} without its envelope. */
    public String body() {
        return new String(Envelopes.body(bytes.value), ISO_8859_1);
    }

    /** The same envelope around another body. */
    public Draft withBody(String body) {
        return body.equals(body()) ? this : withBytes(Envelopes.withBody(bytes.value, encoded(body)));
    }

    private static byte[] encoded(String text) {
        if (text.chars().anyMatch(c -> c > 0xFF)) {
            throw new IllegalArgumentException("the text has a character that is no byte; encode it first");
        }
        return text.getBytes(ISO_8859_1);
    }

    public Draft withContent(Content content) {
        return content.equals(content()) ? this : rewritten(content);
    }

    /** To be written from these fields, even if they are the same as before. */
    public Draft rewritten(Content content) {
        return new Draft(bytes, content, target, notes);
    }

    /** One message for each body, all in this one's envelope. */
    public List<Draft> withBodies(List<byte[]> bodies) {
        byte[] envelope = bodies.size() == 1 ? bytes.value : emptied(bodies.size());
        return bodies.stream()
                .map(body -> withBytes(Envelopes.withBody(envelope, body)))
                .toList();
    }

    /** One message for each content, all in this one's envelope. */
    public List<Draft> withContents(List<Content> contents) {
        Message whole = message();
        byte[] emptied = emptied(contents.size());
        List<Draft> drafts = new ArrayList<>();
        for (Content content : contents) {
            // A recipient would take XML messages with one id for repeats.
            Envelope envelope = whole.envelope() instanceof XmlEnvelope header && header.id() != null
                    ? Records.with(header, "id", header.id() + "." + (drafts.size() + 1))
                    : whole.envelope();
            Message one = new Message(emptied, envelope, whole.summary(), content, whole.findings());
            drafts.add(new Draft(new Bytes(one), content, target, notes));
        }
        return drafts;
    }

    /** With next to no body, so that making many messages of one takes linear time. */
    private byte[] emptied(int copies) {
        byte[] envelope = Envelopes.withBody(bytes.value, new byte[] {'X'});
        Settings.require(
                (long) envelope.length * copies <= Messages.MAX_BYTES,
                "the header, repeated for each message, would pass 8 MiB; send smaller batches");
        return envelope;
    }

    /** To be written as another type or version, such as {@code FWB/16} or {@code XFWB}. */
    public Draft convertedTo(Target other) {
        return new Draft(bytes, edited != null ? edited : Converter.contentFor(message(), other), other, notes);
    }

    public Draft addressedTo(List<String> recipients) {
        return with(new Notes(List.copyOf(recipients), notes.sender, notes.memos, notes.closes, notes.flags));
    }

    public Draft sentBy(String sender) {
        return with(new Notes(notes.recipients, sender, notes.memos, notes.closes, notes.flags));
    }

    public Draft remembered(List<String> memos) {
        return with(new Notes(notes.recipients, notes.sender, joined(notes.memos, memos), notes.closes, notes.flags));
    }

    public Draft closing(List<Position> held) {
        return with(new Notes(notes.recipients, notes.sender, notes.memos, joined(notes.closes, held), notes.flags));
    }

    public Draft flagged(String flag) {
        return with(new Notes(
                notes.recipients, notes.sender, notes.memos, notes.closes, joined(notes.flags, List.of(flag))));
    }

    public Outcome filtered(String reason) {
        return new Stop(this, Verdict.FILTER, reason);
    }

    public Outcome held(String reason) {
        return new Stop(this, Verdict.HOLD, reason);
    }

    /** Without what it inherited of the links of the message that it was split from. */
    Draft unlinkedFrom(Draft whole) {
        return with(new Notes(
                notes.recipients,
                notes.sender,
                own(notes.memos, whole.notes.memos),
                own(notes.closes, whole.notes.closes),
                notes.flags));
    }

    private static <T> List<T> own(List<T> all, List<T> inherited) {
        int count = Math.min(all.size(), inherited.size());
        return all.equals(inherited) || all.subList(0, count).equals(inherited) ? all.subList(count, all.size()) : all;
    }

    boolean isWritten() {
        return edited == null;
    }

    @Nullable
    Target target() {
        return target;
    }

    /** One draft for each message in the bytes. */
    List<Draft> messages() {
        List<Piece> all = bytes.pieces();
        return all.size() == 1
                ? List.of(this)
                : all.stream()
                        .map(piece -> new Draft(new Bytes(piece), null, null, notes))
                        .toList();
    }

    private Draft with(Notes other) {
        return new Draft(bytes, edited, target, other);
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
