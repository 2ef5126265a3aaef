package dev.apron.formats.xml;

import static java.util.Objects.requireNonNullElse;

import dev.apron.formats.Content;
import dev.apron.formats.Envelope;
import dev.apron.formats.Message;
import dev.apron.formats.model.Moment;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The circumstances in which a message is written, which a Cargo-XML header states and Cargo-IMP text does not.
 *
 * @param id names the message in its header
 * @param at the time of issue; a date without a year is placed near it
 * @param senders their addresses, PIMA or Type B
 * @param original the header that the message came with, whose id, time and unchanged parties are written again
 */
public record Dispatch(
        String id,
        Instant at,
        List<String> senders,
        List<String> recipients,
        @Nullable XmlEnvelope original) {

    public Dispatch(String id, Instant at, List<String> senders, List<String> recipients) {
        this(id, at, senders, recipients, null);
    }

    /** That of a message which keeps its senders and recipients. Its id follows from its bytes. */
    public static Dispatch of(Message message, Instant at) {
        Envelope envelope = message.envelope();
        String id = UUID.nameUUIDFromBytes(message.bytes()).toString();
        return new Dispatch(id, at, envelope.senders(), envelope.recipients()).continuing(message);
    }

    /** The same, but keeping what it can of the message's own Cargo-XML header. */
    public Dispatch continuing(Message message) {
        return message.envelope() instanceof XmlEnvelope header
                ? new Dispatch(id, at, senders, recipients, header)
                : this;
    }

    /** The header of one among the documents that are written, counted from 0. */
    XmlEnvelope header(DocumentType type, Content content, int index) {
        XmlEnvelope old = original == null ? XmlEnvelope.EMPTY : original;
        boolean sameType = type.hasCode(old.typeCode());
        LocalDateTime now = LocalDateTime.ofInstant(at.truncatedTo(ChronoUnit.SECONDS), ZoneOffset.UTC);
        String code = sameType ? old.typeCode() : type.codeOf(content);
        return new XmlEnvelope(
                requireNonNullElse(old.id(), id) + (index == 0 ? "" : "-" + (index + 1)),
                sameType && old.name() != null ? old.name() : type.title(code),
                code,
                requireNonNullElse(old.issued(), Moment.of(now.toLocalDate(), now.toLocalTime(), ZoneOffset.UTC)),
                sameType && old.version() != null ? old.version() : type.version(),
                old.conversationId(),
                senders.equals(old.senders()) ? old.from() : addresses(senders),
                recipients.equals(old.recipients()) ? old.to() : addresses(recipients));
    }

    private static List<XmlEnvelope.Address> addresses(List<String> ids) {
        return ids.stream().map(XmlEnvelope.Address::of).toList();
    }
}
