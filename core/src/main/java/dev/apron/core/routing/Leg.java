package dev.apron.core.routing;

import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.Delivery.Purpose;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.Gist;
import dev.apron.core.settings.Partner;
import dev.apron.formats.AwbNumber;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The way of a message to one endpoint.
 *
 * @param addresses the recipients that it serves
 * @param route the rule or the route that chose the first of them
 * @param only the shipments that they may see, out of several; none for the whole message
 */
public record Leg(Member to, Member.Exit exit, List<String> addresses, String route, Set<AwbNumber> only) {
    /** Whether its copy could differ from the message. */
    public boolean mayRewrite() {
        Partner wishes = to.settings();
        return wishes.relay()
                || exit.settings().envelope() != null
                || !wishes.formats().isEmpty()
                || !wishes.postprocessors().isEmpty()
                || !only.isEmpty();
    }

    public Delivery delivery(Purpose purpose, DeliveryState state, @Nullable String reason, byte @Nullable [] bytes) {
        return delivery(purpose, state, reason, bytes, null);
    }

    public Delivery delivery(
            Purpose purpose,
            DeliveryState state,
            @Nullable String reason,
            byte @Nullable [] bytes,
            @Nullable Gist gist) {
        return new Delivery(exit.id(), addresses, route, purpose, state, reason, bytes, gist);
    }
}
