package dev.apron.core.control;

import dev.apron.core.books.Job;
import dev.apron.core.books.Outcomes;
import dev.apron.core.hub.Hub;
import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Progress;
import dev.apron.core.journal.Stored;
import dev.apron.core.processing.Revision;
import dev.apron.formats.Envelopes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the records that send a message again. They are duplicates with deliveries of the purpose {@code RESEND}, so
 * nobody is charged, and they answer nobody. A preview and its job both use this. For one thread, and a short while.
 */
final class Repeats {
    private static final String DELIVERED = "delivered";
    private static final String ROUTED = "routed";

    /**
     * What comes of one message.
     *
     * @param leftOut why there are no records, if the selection meant it
     * @param supersededBy a later waybill that is not sent again after it
     */
    record Repeat(
            List<MessageRecord> records,
            @Nullable String leftOut,
            @Nullable Position supersededBy) {
        static final Repeat NOT_MEANT = new Repeat(List.of(), null, null);

        static Repeat leftOut(String reason) {
            return new Repeat(List.of(), reason, null);
        }
    }

    private final Hub hub;
    private final Request request;
    private final Selection selection;
    private final Position job;
    private final String state;
    private final Revision revision;
    private final Outcomes.Reader outcomes;
    private final Anew anew;

    /** Nothing later than the job is sent again. */
    Repeats(Hub hub, Request request, Position job) {
        this.hub = hub;
        this.request = request;
        this.selection = request.selection();
        this.job = job;
        this.state = request.verb().equals(Job.RESEND)
                ? selection.state(DELIVERED, "cancelled")
                : selection.state(ROUTED, "rejected", "filtered");
        this.revision = hub.switchboard().revision();
        this.outcomes = hub.outcomes().reader();
        this.anew = new Anew(
                hub, revision, memo -> isPassing(memo) ? null : hub.recall().find(memo), false);
    }

    /** What a job's deliveries show as their route. */
    static String route(Object job) {
        return "job " + job;
    }

    Repeat of(Stored<MessageRecord> original) throws IOException {
        Repeat repeat = plainly(original);
        Position later = repeat.records.isEmpty() ? null : supersededBy(original);
        if (later == null) {
            return repeat;
        }
        return request.superseded() || selection.hasIds()
                ? new Repeat(repeat.records, null, later)
                : new Repeat(List.of(), "a later waybill has superseded it", later);
    }

    private Repeat plainly(Stored<MessageRecord> original) throws IOException {
        MessageRecord message = original.record();
        if (message.state() == MessageState.HELD || message.isImported()) {
            return Repeat.NOT_MEANT;
        }
        return request.verb().equals(Job.RESEND)
                ? resent(original.position(), message)
                : reprocessed(original.position(), message);
    }

    private Repeat resent(Position id, MessageRecord message) throws IOException {
        List<Delivery> deliveries = new ArrayList<>();
        String leftOut = null;
        for (int i = 0; i < message.deliveries().size(); i++) {
            Delivery delivery = message.deliveries().get(i);
            if (!isMeant(new DeliveryId(id, i), delivery)) {
                continue;
            }
            Progress.Step latest = outcomes.of(id, message).latest(i);
            DeliveryState now = latest == null ? delivery.state() : latest.to();
            if (now.isOpen()) {
                leftOut = "its delivery is still waiting or parked";
            } else if (!isChosen(now)) {
                leftOut = "its delivery was " + now.name().toLowerCase(Locale.ROOT);
            } else if (Endpoints.settings(revision, delivery.endpoint()) == null) {
                leftOut = "its endpoint " + delivery.endpoint() + " has been removed";
            } else if (message.content().isRemoved()) {
                leftOut = "its content is no longer kept";
            } else {
                deliveries.add(again(message, i, DeliveryState.WAITING, null));
            }
        }
        return deliveries.isEmpty()
                ? new Repeat(List.of(), leftOut, null)
                : new Repeat(List.of(duplicate(id, message, deliveries, List.of())), null, null);
    }

    /** The hub's own answers and earlier repeats go only if they are asked for by id. */
    private boolean isMeant(DeliveryId id, Delivery delivery) {
        boolean forwarded = switch (delivery.purpose()) {
            case FORWARD, CONTINUATION -> true;
            case RESEND -> selection.hasIds();
            case ANSWER -> selection.names(id);
        };
        return forwarded && delivery.state().isOpen() && selection.covers(id) && selection.covers(delivery.endpoint());
    }

    private boolean isChosen(Enum<?> actual) {
        return actual.name().toLowerCase(Locale.ROOT).equals(state)
                || (selection.hasIds() && !selection.words().containsKey("state"));
    }

    private Repeat reprocessed(Position id, MessageRecord message) throws IOException {
        if (!isChosen(message.state())) {
            return Repeat.NOT_MEANT;
        }
        if (message.content().isRemoved()) {
            return Repeat.leftOut("its content is no longer kept");
        }
        List<MessageRecord> records = new ArrayList<>();
        String leftOut = null;
        for (MessageRecord result : anew.process(id, message)) {
            List<Delivery> deliveries = new ArrayList<>();
            for (int i = 0; i < result.deliveries().size(); i++) {
                Delivery delivery = result.deliveries().get(i);
                if (delivery.state().isOpen()
                        && delivery.purpose() != Delivery.Purpose.ANSWER
                        && isFor(id, message, delivery)) {
                    deliveries.add(again(result, i, delivery.state(), delivery.reason()));
                }
            }
            if (!deliveries.isEmpty()) {
                // Answers must find their way back, but not be drawn away from a message that they find already.
                List<String> memos = result.links().memos().stream()
                        .filter(memo -> !isPassing(memo) && hub.recall().find(memo) == null)
                        .toList();
                records.add(duplicate(id, result, deliveries, memos));
            } else if (result.state() != MessageState.ROUTED) {
                leftOut = "it would now be " + result.state().name().toLowerCase(Locale.ROOT);
            }
        }
        return new Repeat(records, records.isEmpty() ? leftOut : null, null);
    }

    /** The id of a delivery stands for its recipient. */
    private boolean isFor(Position id, MessageRecord original, Delivery delivery) {
        Set<Integer> named = selection.ids().getOrDefault(id, Set.of());
        List<Delivery> before = original.deliveries();
        return selection.covers(delivery.endpoint())
                && (named.isEmpty()
                        || named.stream()
                                .anyMatch(i -> i < before.size()
                                        && before.get(i)
                                                .endpoint()
                                                .partner()
                                                .equals(delivery.endpoint().partner())));
    }

    private @Nullable Position supersededBy(Stored<MessageRecord> waybill) throws IOException {
        for (String memo : waybill.record().links().memos()) {
            Stored<MessageRecord> latest =
                    memo.startsWith("FWB ") ? hub.recall().find(memo) : null;
            if (latest != null && latest.position().compareTo(waybill.position()) > 0 && !followsAgain(latest)) {
                return latest.position();
            }
        }
        return null;
    }

    private boolean followsAgain(Stored<MessageRecord> later) throws IOException {
        return later.position().compareTo(job) <= 0
                && selection.covers(later.position(), later.record())
                && !plainly(later).records.isEmpty();
    }

    private Delivery again(MessageRecord message, int index, DeliveryState born, @Nullable String reason) {
        Delivery delivery = message.deliveries().get(index);
        byte[] bytes = request.marked() ? marked(message.outbound(index)) : message.outbound(index);
        return new Delivery(
                delivery.endpoint(),
                delivery.addresses(),
                route(job),
                Delivery.Purpose.RESEND,
                born,
                reason,
                Arrays.equals(bytes, message.content().routed()) ? null : bytes,
                delivery.gist());
    }

    private static byte[] marked(byte[] bytes) {
        try {
            return Envelopes.withPossibleDuplicate(bytes, true);
        } catch (IllegalArgumentException e) {
            // A post-processor has made several messages of it, which have no one place for the mark.
            return bytes;
        }
    }

    private MessageRecord duplicate(
            Position original, MessageRecord message, List<Delivery> deliveries, List<String> memos) {
        MessageRecord.Content content = message.content();
        return new MessageRecord(
                Anew.arrivalNow(hub, message),
                message.from(),
                MessageState.DUPLICATE,
                message.revision(),
                content.routed().length,
                message.test(),
                message.addressing(),
                message.summary(),
                new MessageRecord.Links(0, null, original, List.of(), memos),
                deliveries,
                new MessageRecord.Content(content.routed(), null, content.findings(), content.changes()));
    }

    /** Memos that serve live traffic for a short while, which a repeat must neither read nor leave. */
    private static boolean isPassing(String memo) {
        return Anew.countsLaps(memo) || Anew.findsPart(memo);
    }
}
