package dev.apron.core.processing;

import static java.util.Objects.requireNonNullElse;

import dev.apron.core.journal.Arrival;
import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.Delivery.Purpose;
import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageRecord.Change;
import dev.apron.core.journal.MessageState;
import dev.apron.core.processors.Draft;
import dev.apron.core.routing.Leg;
import dev.apron.core.routing.Member;
import dev.apron.core.routing.Origin;
import dev.apron.formats.Message;
import dev.apron.formats.Messages;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a delivery that was made for a partner's own endpoint into one through a relay. */
public final class Detour {
    private static final String ROUTE = "moved-back";

    private Detour() {}

    /**
     * A repeat of the message, which costs nothing, with the delivery's frozen text addressed for the relay.
     *
     * @param parked why it is to wait for a person there, if it is
     * @throws IllegalArgumentException with cause and remedy, if the relay cannot be given it
     */
    public static MessageRecord of(
            Revision revision,
            Member relay,
            DeliveryId id,
            MessageRecord original,
            @Nullable String parked,
            Instant now) {
        Delivery delivery = original.deliveries().get(id.index());
        byte[] text = original.outbound(id.index());
        Message message = Messages.readSparingly(text).get(0);
        Arrival arrival = new Arrival(now, original.arrival().via(), delivery.addresses());
        Run run = new Run(revision, arrival, text, memo -> null, Trace.NONE, Ruling.NONE);
        Member via =
                requireNonNullElse(revision.directory().member(arrival.via().partner()), relay);
        Origin origin = run.origin(via, Draft.of(original.content().routed()));
        Member.Exit exit = relay.exitFor(run.subject(origin, message).towards(relay.id(), delivery.addresses()));
        Leg leg = new Leg(relay, exit, delivery.addresses(), ROUTE, Set.of());
        List<Change> changes = new ArrayList<>();
        DeliveryState state = parked == null ? DeliveryState.WAITING : DeliveryState.PARKED;
        List<Delivery> deliveries = Enveloping.of(run, origin, leg, Draft.of(message), null, changes).stream()
                .map(bytes -> leg.delivery(
                        Purpose.RESEND, state, parked, Arrays.equals(bytes, text) ? null : bytes, delivery.gist()))
                .toList();
        return new MessageRecord(
                arrival,
                original.from(),
                MessageState.DUPLICATE,
                revision.number(),
                text.length,
                original.test(),
                original.addressing(),
                original.summary(),
                new MessageRecord.Links(0, null, id.message(), List.of(), List.of()),
                deliveries,
                new MessageRecord.Content(text, null, List.of(), changes));
    }
}
