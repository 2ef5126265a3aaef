package dev.apron.core.replay.cutover;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Words;
import dev.apron.config.live.Edit;
import dev.apron.config.model.Document;
import dev.apron.core.channel.Unavailable;
import dev.apron.core.hub.Changes;
import dev.apron.core.hub.Hub;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.Futures;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.Position;
import dev.apron.core.outbox.EndpointStatus;
import dev.apron.core.outbox.Orders;
import dev.apron.core.processing.Detour;
import dev.apron.core.routing.Member;
import dev.apron.core.settings.Configuration;
import dev.apron.core.settings.Partner;
import dev.apron.formats.model.Records;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves partners between their own endpoints and a relay that serves them. One move runs at a time. */
public final class Cutover {
    private static final Duration PATIENCE = Duration.ofMillis(20);

    /** For so long, a message that was routed just before a switch may still be on its way to the outbox. */
    private static final Duration STRAGGLING = Duration.ofMillis(500);

    private final Hub hub;
    private final Changes changes;

    /**
     * What a move has done.
     *
     * @param handedOver the open deliveries that went to the relay
     */
    public record Moved(long revision, long handedOver) {}

    public Cutover(Hub hub, Changes changes) {
        this.hub = hub;
        this.changes = changes;
    }

    /** Serves these partners directly from now on. What the relay is already owed for them still goes there. */
    public synchronized Moved in(List<String> partners, String by) throws IOException, InvalidConfiguration {
        for (String id : partners) {
            if (partner(id).outbound().isEmpty()) {
                throw new InvalidConfiguration(id + " has no endpoint here, so nothing would reach it; add one first");
            }
        }
        return new Moved(putBehind(partners, null, by, false), 0);
    }

    /**
     * Has a relay serve these partners again, and hands it their open deliveries, oldest first. Each is stored for the
     * relay before it is cancelled here, so a crash can repeat one and lose none. Doing it again finishes the move.
     */
    public synchronized Moved back(List<String> partners, String relay, String by)
            throws IOException, InvalidConfiguration, Unavailable {
        putBehind(partners, relay, by, true);
        Member way = requireNonNull(hub.switchboard().revision().directory().member(relay));
        for (String id : partners) {
            if (partner(id).test() != way.settings().test()) {
                throw new InvalidConfiguration("only one of " + id + " and " + relay
                        + " is a test partner, and test and live traffic must not mix; name another relay");
            }
        }
        String why = "moved back to " + relay;
        List<EndpointStatus> before = endpoints(partners).toList();
        try {
            for (EndpointStatus status : before) {
                order(status, new Orders(Orders.HOLD, null, hub.clock().instant(), by, why));
            }
            // The backlog goes before the switch, so that new messages do not overtake it.
            long handed = handOver(partners, way, by);
            long revision = putBehind(partners, relay, by, false);
            handed += handOver(partners, way, by);
            LockSupport.parkNanos(STRAGGLING.toNanos());
            return new Moved(revision, handed + handOver(partners, way, by));
        } finally {
            for (EndpointStatus status : before) {
                order(
                        status,
                        requireNonNullElse(
                                status.orders(),
                                new Orders(Orders.RELEASE, null, hub.clock().instant(), by, why)));
            }
        }
    }

    private long handOver(List<String> partners, Member relay, String by)
            throws IOException, InvalidConfiguration, Unavailable {
        long handed = 0;
        for (List<ChannelId> owed = owed(partners); !owed.isEmpty(); owed = owed(partners)) {
            long before = handed;
            for (ChannelId endpoint : owed) {
                handed += handOver(hub.oldestOpen(endpoint), relay, by);
            }
            if (handed == before) {
                // An attempt has yet to end, or the next deliveries are being read.
                LockSupport.parkNanos(PATIENCE.toNanos());
            }
        }
        return handed;
    }

    private int handOver(Map<DeliveryId, DeliveryState> open, Member relay, String by)
            throws IOException, InvalidConfiguration, Unavailable {
        Map<DeliveryId, Delivery> handed = new LinkedHashMap<>();
        Map<DeliveryId, CompletableFuture<Position>> copies = new HashMap<>();
        try {
            for (Map.Entry<DeliveryId, DeliveryState> one : open.entrySet()) {
                DeliveryId id = one.getKey();
                MessageRecord message = requireNonNull(hub.message(id.message()));
                copies.put(id, hub.append(List.of(detour(relay, id, message, one.getValue()))));
                handed.put(id, message.deliveries().get(id.index()));
            }
        } finally {
            List<CompletableFuture<Boolean>> cancelled = new ArrayList<>();
            for (Map.Entry<DeliveryId, Delivery> one : handed.entrySet()) {
                CompletableFuture<Position> copy = requireNonNull(copies.get(one.getKey()));
                Futures.await(copy, Unavailable.class);
                String note = "handed to " + relay.id() + " as " + copy.join() + " by " + by;
                cancelled.add(hub.decide(decisions -> decisions.cancel(one.getKey(), one.getValue(), note)));
            }
            Futures.await(CompletableFuture.allOf(cancelled.toArray(CompletableFuture<?>[]::new)), Unavailable.class);
        }
        return handed.size();
    }

    private MessageRecord detour(Member relay, DeliveryId id, MessageRecord message, DeliveryState state)
            throws InvalidConfiguration {
        String parked =
                state == DeliveryState.PARKED ? "It was parked as " + id + " when its partner was moved back." : null;
        try {
            return Detour.of(
                    hub.switchboard().revision(),
                    relay,
                    id,
                    message,
                    parked,
                    hub.clock().instant().truncatedTo(ChronoUnit.MICROS));
        } catch (IllegalArgumentException e) {
            throw new InvalidConfiguration("the move has stopped at the delivery " + id + ", which " + relay.id()
                    + " cannot be given (" + e.getMessage() + "); mend that or cancel the delivery, and move again");
        }
    }

    private List<ChannelId> owed(List<String> partners) {
        return endpoints(partners)
                .filter(status -> status.waiting() + status.parked() > 0)
                .map(EndpointStatus::endpoint)
                .toList();
    }

    private Stream<EndpointStatus> endpoints(List<String> partners) {
        return hub.status().endpoints().stream()
                .filter(status -> partners.contains(status.endpoint().partner()));
    }

    private void order(EndpointStatus status, Orders orders) throws Unavailable {
        Futures.await(hub.record(orders.to(status.endpoint())), Unavailable.class);
    }

    /** One revision for the whole wave. */
    private long putBehind(List<String> partners, @Nullable String relay, String by, boolean dryRun)
            throws IOException, InvalidConfiguration {
        Configuration live = changes.history().latest().value();
        Map<String, Partner> moved = new LinkedHashMap<>(live.partners());
        for (String id : partners) {
            moved.put(id, Records.with(partner(id), "behind", relay));
        }
        String comment = "Move " + String.join(", ", partners) + (relay == null ? " to this hub" : " back to " + relay);
        Edit<Configuration> edit = new Edit<>(live, Records.with(live, "partners", moved), Document.named("the move"));
        return changes.make(edit, new Changes.Terms(by, comment, null, null, dryRun))
                .revision();
    }

    private Partner partner(String id) throws InvalidConfiguration {
        Map<String, Partner> partners = changes.history().latest().value().partners();
        Partner partner = partners.get(id);
        if (partner == null) {
            throw new InvalidConfiguration(
                    "there is no partner " + Words.quote(id) + "; " + Words.suggest(id, partners.keySet()));
        }
        return partner;
    }
}
