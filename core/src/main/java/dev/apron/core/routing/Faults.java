package dev.apron.core.routing;

import dev.apron.formats.Ascii;
import dev.apron.formats.AwbNumber;
import dev.apron.formats.Finding;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The findings of routing. None tells a sender whose another's address is. */
public final class Faults {
    public static final String ROUTING_LOOP = "ROUTING_LOOP";
    private static final int MOST_LISTED = 8;

    private Faults() {}

    static Finding notOwn(String address, String partner) {
        return error(
                "SENDER_NOT_OWN",
                "The sender " + Ascii.quote(address) + " is not an address of " + partner
                        + "; send from your own address, or have this one registered.");
    }

    static Finding ownMessage() {
        return error(ROUTING_LOOP, "The hub's own message came back to it; correct the routing at the relay.");
    }

    public static Finding circling(int times) {
        return error(
                ROUTING_LOOP,
                "The same message has come round " + times
                        + " times in ten minutes; break the loop between the hub and its partners, then reprocess it.");
    }

    static Finding unknown(List<String> addresses) {
        return error(
                "RECIPIENT_UNKNOWN",
                "No partner has the address " + listed(addresses) + "; correct it, or ask to have it connected.");
    }

    static Finding unreachable(List<String> recipients) {
        return error(
                "RECIPIENT_UNREACHABLE",
                "The hub has no way to deliver to " + listed(recipients) + "; ask to have it connected.");
    }

    static Finding backToRelay(List<String> addresses) {
        return error(
                ROUTING_LOOP,
                "The way to " + listed(addresses)
                        + " leads back to the relay that the message came from; correct the routing there.");
    }

    static Finding unaddressed(@Nullable AwbNumber awb, Role role) {
        String cause = awb == null
                ? "it has no AWB to route by"
                : role == Role.OPENING
                        ? "no other partner has the AWB prefix " + awb.prefix()
                        : "the hub has not seen the message about " + awb + " that it follows";
        return error("RECIPIENT_MISSING", "The message names no recipient, and " + cause + "; add an address.");
    }

    static Finding severalMessages() {
        return error(
                "RECIPIENT_MISSING",
                "The text names no recipient, and holds several messages that may be for different ones; send each by itself.");
    }

    private static String listed(List<String> names) {
        String first = names.stream().limit(MOST_LISTED).map(Ascii::quote).collect(Collectors.joining(", "));
        return names.size() > MOST_LISTED ? first + " and " + (names.size() - MOST_LISTED) + " more" : first;
    }

    private static Finding error(String code, String text) {
        return Finding.error(code, 0, 0, text);
    }
}
