package dev.apron.core.live;

import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.formats.AwbNumber;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A message as the live view knows it, with nothing of its content.
 *
 * @param via the relay that it came through, if any
 * @param to the partners that it is on its way to
 * @param awb only if it names just one, since a recipient's copy may lack any of several
 */
record Event(
        Position id,
        Instant at,
        String from,
        @Nullable String via,
        List<String> to,
        @Nullable String type,
        @Nullable AwbNumber awb,
        MessageState state) {
    private static final int LONGEST_TYPE = 40;

    static Event of(Position id, MessageRecord message) {
        String via = message.arrival().via().partner();
        String type = message.summary().type();
        List<AwbNumber> awbs = message.summary().awbs();
        return new Event(
                id,
                message.arrival().at(),
                message.from(),
                via.equals(message.from()) ? null : via,
                recipients(message.deliveries()),
                type == null || type.length() > LONGEST_TYPE ? null : type,
                awbs.size() == 1 ? awbs.get(0) : null,
                message.state());
    }

    boolean isSentBy(String partner) {
        return partner.equals(from) || partner.equals(via);
    }

    /** As JSON, for staff or for a partner whom it concerns. A recipient learns nothing of the others. */
    String seenBy(@Nullable String partner) {
        return Layout.JSON.writeValueAsString(
                partner == null || isSentBy(partner)
                        ? this
                        : new Event(id, at, from, via, List.of(partner), type, awb, state));
    }

    private static List<String> recipients(List<Delivery> deliveries) {
        if (deliveries.size() == 1) {
            Delivery only = deliveries.get(0);
            return only.isCopy() ? List.of(only.endpoint().partner()) : List.of();
        }
        Set<String> partners = new LinkedHashSet<>();
        for (Delivery delivery : deliveries) {
            if (delivery.isCopy()) {
                partners.add(delivery.endpoint().partner());
            }
        }
        return List.copyOf(partners);
    }
}
