package dev.apron.core.processing;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.apron.core.enveloping.EdifactWrapping;
import dev.apron.core.enveloping.TypeBWrapping;
import dev.apron.core.enveloping.Wrapping;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageRecord.Change;
import dev.apron.core.processors.Draft;
import dev.apron.core.processors.Situation;
import dev.apron.core.routing.Leg;
import dev.apron.core.routing.Origin;
import dev.apron.formats.Envelope;
import dev.apron.formats.Envelopes;
import dev.apron.formats.Message;
import dev.apron.formats.Messages;
import dev.apron.formats.Pima;
import dev.apron.formats.edifact.EdifactEnvelope;
import dev.apron.formats.typeb.TypeBEnvelope;
import dev.apron.formats.xml.RecipientParties;
import dev.apron.formats.xml.XmlEnvelope;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a copy the envelope of its endpoint or, towards a relay, a header that lists its own addresses only. */
final class Enveloping {
    private Enveloping() {}

    /** Throws {@link IllegalArgumentException} with cause and remedy if the envelope cannot be made. */
    static List<byte[]> of(
            Run run, Origin origin, Leg leg, Draft copy, @Nullable MessageRecord answered, List<Change> changes) {
        Wrapping wrapping = leg.exit().settings().envelope();
        if (wrapping == null) {
            return leg.to().isRelay() ? readdressed(leg, copy.message(), changes) : List.of(copy.bytes());
        }
        Message message = copy.message();
        Envelope earlier = wrapping instanceof EdifactWrapping
                        && answered != null
                        && !answered.content().isRemoved()
                        && answered.from().equals(leg.to().id())
                ? Messages.readSparingly(answered.content().routed()).get(0).envelope()
                : null;
        List<byte[]> sends = wrap(run, wrapping, leg, message, origin.returnAddresses(), earlier);
        String kind = wrapping.getClass().getAnnotation(JsonTypeName.class).value();
        if (sends.size() > 1 || !Arrays.equals(sends.get(0), message.bytes())) {
            changes.add(change(
                    leg,
                    "envelope",
                    message.envelope().kind(),
                    sends.size() == 1 ? kind : kind + ", " + sends.size() + " sends"));
        }
        return sends;
    }

    /** Of the addresses of recipient, sender and hub, hands the envelope those of the kind that it takes. */
    static List<byte[]> wrap(
            Run run, Wrapping wrapping, Leg leg, Message message, List<String> senders, @Nullable Envelope answered) {
        boolean typeB = wrapping instanceof TypeBWrapping;
        Predicate<String> fits = typeB ? TypeBEnvelope::isAddress : Enveloping::isPima;
        List<String> recipients = leg.addresses();
        if (recipients.stream().noneMatch(fits) && !leg.to().isRelay()) {
            recipients = leg.to().addresses().stream()
                    .filter(fits)
                    .findFirst()
                    .map(List::of)
                    .orElse(recipients);
        }
        List<String> hub = run.revision.directory().hub();
        String signer = Stream.concat(hub.stream(), typeB ? senders.stream() : Stream.empty())
                .filter(fits)
                .findFirst()
                .orElse(hub.isEmpty() ? null : hub.get(0));
        String sender = participant(senders);
        // The old header's addresses, such as the hub's own, must not stand in for missing ones.
        Draft draft = recipients.isEmpty()
                ? Draft.of(Envelopes.body(message.bytes()))
                : Draft.of(message).addressedTo(recipients);
        draft = sender == null ? draft : draft.sentBy(sender);
        Situation situation = new Situation(
                run.arrival.at(), run.arrival.via().partner(), leg.to().id(), signer, run);
        return wrapping instanceof EdifactWrapping edifact && answered instanceof EdifactEnvelope original
                ? edifact.wrapReply(draft, situation, original)
                : wrapping.wrap(draft, situation);
    }

    /** The network would distribute the message again to every address that is left in the header. */
    private static List<byte[]> readdressed(Leg leg, Message message, List<Change> changes) {
        Envelope envelope = message.envelope();
        boolean typeB = envelope instanceof TypeBEnvelope;
        boolean xml = envelope instanceof XmlEnvelope
                && !envelope.recipients().isEmpty()
                && !leg.addresses().isEmpty();
        if ((!typeB && !xml && !(envelope instanceof EdifactEnvelope)) || envelope.isFor(leg.addresses())) {
            return List.of(message.bytes());
        }
        if (leg.addresses().isEmpty()) {
            throw new IllegalArgumentException(
                    "a relay needs an address; route to one, or give the endpoint an envelope with one");
        }
        changes.add(
                change(leg, "recipients", String.join(" ", envelope.recipients()), String.join(" ", leg.addresses())));
        if (xml) {
            return List.of(RecipientParties.replaced(message.bytes(), leg.addresses()));
        }
        List<List<String>> headers = typeB
                ? TypeBWrapping.headers(leg.addresses())
                : leg.addresses().stream().map(List::of).toList();
        return headers.stream()
                .map(addresses -> Envelopes.withRecipients(message.bytes(), addresses))
                .toList();
    }

    /** A PIMA address if there is one, since that names a participant across hubs. */
    static @Nullable String participant(List<String> addresses) {
        return addresses.stream()
                .filter(Enveloping::isPima)
                .findFirst()
                .orElse(addresses.isEmpty() ? null : addresses.get(0));
    }

    private static boolean isPima(String address) {
        return Pima.parse(address) != null;
    }

    private static Change change(Leg leg, String field, String before, String after) {
        return new Change("envelope", leg.to().id(), "changed", field, before, after);
    }
}
