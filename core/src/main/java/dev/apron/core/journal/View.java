package dev.apron.core.journal;

import dev.apron.formats.Envelopes;
import dev.apron.formats.Summary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a recipient may know of a message: that which its own copies tell. Search, reports and the message's page all
 * go by this. Staff, the sender and the partner that carried it have no view, since they see all.
 *
 * @param copies the partner's deliveries that were meant to go out; never none
 */
public record View(MessageRecord message, List<Delivery> copies) {
    /** Staff are no partner. */
    public static boolean seesAll(MessageRecord message, @Nullable String partner) {
        return partner == null
                || partner.equals(message.from())
                || partner.equals(message.arrival().via().partner());
    }

    /** Null if the partner sees all, or nothing. */
    public static @Nullable View of(MessageRecord message, @Nullable String partner) {
        return all(message).stream()
                .filter(view -> view.partner().equals(partner))
                .findAny()
                .orElse(null);
    }

    /** One for each recipient, in the order of the deliveries. */
    public static List<View> all(MessageRecord message) {
        List<Delivery> deliveries = message.deliveries();
        if (deliveries.size() == 1) {
            return givesView(message, deliveries.get(0)) ? List.of(new View(message, deliveries)) : List.of();
        }
        Map<String, View> views = new LinkedHashMap<>();
        for (Delivery delivery : deliveries) {
            if (givesView(message, delivery)) {
                views.computeIfAbsent(delivery.endpoint().partner(), partner -> new View(message, new ArrayList<>(1)))
                        .copies
                        .add(delivery);
            }
        }
        return List.copyOf(views.values());
    }

    /** All that anyone may know of what the message is about. Unlike its text, this outlasts the content. */
    public static List<Summary> summaries(MessageRecord message, @Nullable String partner) {
        View view = of(message, partner);
        return view != null ? view.summaries() : seesAll(message, partner) ? List.of(message.summary()) : List.of();
    }

    public String partner() {
        return copies.get(0).endpoint().partner();
    }

    /** More than one if a processor has made several messages of it. */
    public List<Summary> summaries() {
        return copies.size() == 1
                ? List.of(message.summaryOf(copies.get(0)))
                : copies.stream().map(message::summaryOf).distinct().toList();
    }

    /** The bytes of its first copy. */
    public byte[] text() {
        return message.outbound(copies.get(0));
    }

    /** As the envelope of its first copy names it. */
    public @Nullable String sender() {
        return isVerbatim()
                ? message.addressing().sender()
                : Envelopes.of(text()).senders().stream().findFirst().orElse(null);
    }

    /** Of its first copy with all its parts, in bytes. */
    public int size() {
        int size = text().length;
        for (int i = 1; i < copies.size() && copies.get(i).purpose() == Delivery.Purpose.CONTINUATION; i++) {
            size += message.outbound(copies.get(i)).length;
        }
        return size;
    }

    /** Whether it gets the message byte for byte as it was routed. */
    public boolean isVerbatim() {
        return copies.get(0).bytes() == null && copies.get(0).gist() == null;
    }

    /** Whether a copy has just the milestones that the message has. */
    public boolean hasAllMilestones() {
        for (int i = 0; i < copies.size(); i++) {
            if (milestones(copies.get(i)) == null) {
                return true;
            }
        }
        return false;
    }

    /** Those of the copies that have other milestones than the message. */
    public List<Cargo.Event> ownMilestones() {
        return copies.stream()
                .map(View::milestones)
                .filter(Objects::nonNull)
                .distinct()
                .flatMap(List::stream)
                .toList();
    }

    private static @Nullable List<Cargo.Event> milestones(Delivery copy) {
        return copy.gist() == null ? null : copy.gist().milestones();
    }

    private static boolean givesView(MessageRecord message, Delivery delivery) {
        return delivery.isCopy() && !seesAll(message, delivery.endpoint().partner());
    }
}
