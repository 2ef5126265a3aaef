package dev.apron.core.live;

import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.View;
import dev.apron.formats.AwbNumber;
import dev.apron.formats.Summary;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A message as the live view knows it, with nothing of its content.
 *
 * @param via the relay that it came through, if any
 * @param to the partners that it is on its way to
 * @param copies what it is about for those recipients whose copies tell something else
 */
record Event(
        Position id,
        Instant at,
        String from,
        @Nullable String via,
        List<String> to,
        About about,
        Map<String, About> copies,
        MessageState state) {
    private static final int LONGEST_TYPE = 40;

    /** Each only if there is just one. */
    record About(@Nullable String type, @Nullable AwbNumber awb) {
        static About of(Summary summary) {
            String type = summary.type();
            return new About(
                    type == null || type.length() > LONGEST_TYPE ? null : type,
                    summary.awbs().size() == 1 ? summary.awbs().get(0) : null);
        }

        About sharedWith(About other) {
            return new About(
                    Objects.equals(type, other.type) ? type : null, Objects.equals(awb, other.awb) ? awb : null);
        }
    }

    private record Shown(
            Position id,
            Instant at,
            String from,
            @Nullable String via,
            List<String> to,
            @Nullable String type,
            @Nullable AwbNumber awb,
            MessageState state) {}

    static Event of(Position id, MessageRecord message) {
        String via = message.arrival().via().partner();
        return new Event(
                id,
                message.arrival().at(),
                message.from(),
                via.equals(message.from()) ? null : via,
                recipients(message.deliveries()),
                About.of(message.summary()),
                copies(message),
                message.state());
    }

    boolean isSentBy(String partner) {
        return partner.equals(from) || partner.equals(via);
    }

    /** As JSON, for staff or for a partner whom it concerns. A recipient learns nothing of the others. */
    String seenBy(@Nullable String partner) {
        return partner == null || isSentBy(partner)
                ? json(to, about)
                : json(List.of(partner), copies.getOrDefault(partner, about));
    }

    private String json(List<String> recipients, About told) {
        return Layout.JSON.writeValueAsString(new Shown(id, at, from, via, recipients, told.type, told.awb, state));
    }

    private static Map<String, About> copies(MessageRecord message) {
        Map<String, About> copies = new HashMap<>();
        for (View view : View.all(message)) {
            List<Summary> summaries = view.summaries();
            if (summaries.size() > 1 || !summaries.get(0).equals(message.summary())) {
                summaries.forEach(summary -> copies.merge(view.partner(), About.of(summary), About::sharedWith));
            }
        }
        return copies;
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
