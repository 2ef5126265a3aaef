package dev.apron.core.journal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a message for one endpoint, as routing left it. Its bytes are frozen; host and secret are looked up at
 * each attempt.
 *
 * @param addresses the recipients that it serves, after routes
 * @param route the id of the route, or the name of the rule, that chose the recipient
 * @param state before any attempt
 * @param reason why it is not waiting, if it is not
 * @param bytes null where the message goes out as it was routed
 * @param gist null where it tells the same as the message
 */
public record Delivery(
        ChannelId endpoint,
        List<String> addresses,
        String route,
        Purpose purpose,
        DeliveryState state,
        @Nullable String reason,
        byte @Nullable [] bytes,
        @Nullable Gist gist) {

    /** Begins the reason of a delivery that a shadow hub has only noted. Stored, so never reworded. */
    public static final String SHADOWED = "A shadow hub sends nothing.";

    /** The reason of a delivery in an imported archive. Stored, so never reworded. */
    public static final String IMPORTED = "Another broker has sent it.";

    /** One that tells the same as the message. */
    public Delivery(
            ChannelId endpoint,
            List<String> addresses,
            String route,
            Purpose purpose,
            DeliveryState state,
            @Nullable String reason,
            byte @Nullable [] bytes) {
        this(endpoint, addresses, route, purpose, state, reason, bytes, null);
    }

    public Delivery with(DeliveryState other, @Nullable String why) {
        return new Delivery(endpoint, addresses, route, purpose, other, why, bytes, gist);
    }

    /** What is left of it once the content has gone. */
    public Delivery facts(@Nullable String why) {
        return new Delivery(
                endpoint,
                addresses,
                route,
                purpose,
                state,
                why,
                null,
                gist == null ? null : new Gist(gist.summary(), null));
    }

    /** Whether it was meant to take the message itself to a partner. */
    public boolean isCopy() {
        return purpose != Purpose.ANSWER && state.isOpen();
    }

    /** Whether it is filtered only because sending it is another system's job. */
    public boolean isWithheld() {
        return state == DeliveryState.FILTERED
                && reason != null
                && (reason.startsWith(SHADOWED) || reason.equals(IMPORTED));
    }

    /** Whether routing let it go with no person's help, here or in the system that this hub watches. */
    public boolean goesOut() {
        return state == DeliveryState.WAITING || SHADOWED.equals(reason) || IMPORTED.equals(reason);
    }

    /** Only a forwarded message is paid for. Stored by position in this list: add only at the end. */
    public enum Purpose {
        FORWARD,
        /** A further part of the delivery before it, which was too long for one message. */
        CONTINUATION,
        /** The hub's own FNA or FMA. */
        ANSWER,
        RESEND
    }
}
