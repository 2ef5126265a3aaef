package dev.apron.core.journal;

import dev.apron.formats.Envelope;
import dev.apron.formats.Finding;
import dev.apron.formats.Message;
import dev.apron.formats.Summary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A message and all that was decided about it. Its facts last as long as the ledger; its {@link Content}, and the
 * bytes of its deliveries, may be dropped earlier.
 *
 * @param from the partner that sent it, which differs from that of the source only behind a relay
 * @param revision of the configuration that it was processed under
 * @param size in bytes, as received
 * @param test whether it is test traffic, which nobody pays for
 */
public record MessageRecord(
        Arrival arrival,
        String from,
        MessageState state,
        long revision,
        int size,
        boolean test,
        Addressing addressing,
        Summary summary,
        Links links,
        List<Delivery> deliveries,
        Content content)
        implements JournalRecord {

    /** The envelope's kind and addresses, as written, and the length of it and of what it holds. */
    public record Addressing(
            String envelope,
            @Nullable String sender,
            List<String> recipients,
            @Nullable String priority,
            Length length) {

        /** For a record that nobody pays for. */
        public Addressing(
                String envelope, @Nullable String sender, List<String> recipients, @Nullable String priority) {
            this(envelope, sender, recipients, priority, Length.NONE);
        }

        public static Addressing of(Message message) {
            Envelope envelope = message.envelope();
            List<String> senders = envelope.senders();
            return new Addressing(
                    envelope.kind(),
                    senders.isEmpty() ? null : senders.get(0),
                    envelope.recipients(),
                    envelope.priority(),
                    Length.of(message));
        }
    }

    /**
     * What ties a message to others.
     *
     * @param index among the messages that came in one submission, whose records follow one another
     * @param answers the message that this one answers
     * @param original the message that this one duplicates, repairs or repeats
     * @param closes held messages, such as its earlier parts, that from now on have this one's state
     * @param memos the keys under which later messages can recall this one
     */
    public record Links(
            int index,
            @Nullable Position answers,
            @Nullable Position original,
            List<Position> closes,
            List<String> memos) {}

    /**
     * The bytes of a message, and what was said of them.
     *
     * @param received the whole submission, untouched, in its first record; empty in the others
     * @param text the message as it was routed, where that differs from what was received
     * @param cargo what intake read in it, which spares followers a second reading; not stored, and so null from the disk
     */
    public record Content(
            byte[] received,
            byte @Nullable [] text,
            List<Finding> findings,
            List<Change> changes,
            @Nullable Cargo cargo) {
        public Content(byte[] received, byte @Nullable [] text, List<Finding> findings, List<Change> changes) {
            this(received, text, findings, changes, null);
        }

        /** What is left once it has expired or was erased. */
        public static final Content REMOVED = new Content(new byte[0], null, List.of(), List.of());

        public boolean isRemoved() {
            return received.length == 0 && text == null;
        }

        public byte[] routed() {
            return text != null ? text : received;
        }
    }

    /**
     * What a processor changed, or what a conversion dropped, shortened or assumed.
     *
     * @param by the processor's id, or the conversion's target
     * @param to the partner whose copy it concerns; null before routing
     * @param kind such as {@code changed}, {@code dropped}, {@code shortened} or {@code assumed}
     */
    public record Change(String by, @Nullable String to, String kind, String field, String before, String after) {}

    /** Whether it comes from another broker's archive. Its time is then the one that it had there. */
    public boolean isImported() {
        return arrival.via().name().equals(ChannelId.IMPORTED);
    }

    /** The bytes that go out for one of the deliveries. */
    public byte[] outbound(int delivery) {
        return outbound(deliveries.get(delivery));
    }

    byte[] outbound(Delivery delivery) {
        return delivery.bytes() != null ? delivery.bytes() : content.routed();
    }

    /** What one of the deliveries is about, which may be less than the message. */
    public Summary summaryOf(Delivery delivery) {
        return delivery.gist() != null ? delivery.gist().summary() : summary;
    }

    /** The addresses that it came with: those given beside it, or else those of its envelope. */
    public List<String> recipients() {
        return arrival.to().isEmpty() ? addressing.recipients() : arrival.to();
    }

    public MessageRecord withLinks(Links other) {
        return new MessageRecord(
                arrival, from, state, revision, size, test, addressing, summary, other, deliveries, content);
    }
}
