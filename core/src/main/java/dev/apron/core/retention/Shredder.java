package dev.apron.core.retention;

import static java.util.Objects.requireNonNull;

import dev.apron.core.hub.Hub;
import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageRecord.Content;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.RecordFormat;
import dev.apron.core.journal.Removal;
import dev.apron.core.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes content out of the journal. It notes what it is about to do in the registry, as two records in the journal's own
 * format, so that a crash leaves nothing half removed. One thread at a time.
 */
final class Shredder {
    private static final String REMOVING = "retention/removing";
    private static final String UNPURGED = "retention/unpurged";

    private final Hub hub;
    private final Store store;

    Shredder(Hub hub, Store store) {
        this.hub = hub;
        this.store = store;
    }

    /** Ends what a crash or a failure has interrupted. */
    void recover() throws IOException {
        Removal interrupted = noted(REMOVING);
        if (interrupted != null) {
            carryOut(interrupted);
        }
        purge();
    }

    /** The messages come after those of all calls since the last {@link #purge}, or among them. */
    void remove(Removal removal) throws IOException {
        List<Position> touched = new ArrayList<>(removal.messages());
        Position head = touched.get(0);
        touched.add(head.plus(-message(head).links().index()));
        Removal before = noted(UNPURGED);
        touched.addAll(before == null ? List.of() : before.messages());
        Removal ends = new Removal(removal.erased(), List.of(Collections.min(touched), Collections.max(touched)));
        store.registry().write(Map.of(REMOVING, bytes(removal), UNPURGED, bytes(ends)), Set.of());
        carryOut(removal);
    }

    /** Has the store take off its disk what was removed. */
    void purge() throws IOException {
        Removal ends = noted(UNPURGED);
        if (ends != null) {
            store.journal().purge(ends.messages().get(0), ends.messages().get(1));
            store.registry().write(Map.of(), Set.of(UNPURGED));
        }
    }

    /** The news goes first: a follower that has read the content before it went is sure to come across it. */
    private void carryOut(Removal removal) throws IOException {
        Retention.record(hub, removal.toAction(hub.clock().instant()));
        Map<Position, byte[]> records = new TreeMap<>();
        for (Position id : removal.messages()) {
            MessageRecord message = message(id);
            records.put(id, RecordFormat.write(facts(message)));
            // The first message of a batch has the bytes of all.
            Position first = id.plus(-message.links().index());
            if (!records.containsKey(first)) {
                records.put(first, RecordFormat.write(alone(message(first))));
            }
        }
        store.journal().replace(records);
        store.registry().write(Map.of(), Set.of(REMOVING));
    }

    private static MessageRecord facts(MessageRecord message) {
        return with(
                message,
                message.deliveries().stream().map(d -> d.facts(reason(d))).toList(),
                Content.REMOVED);
    }

    /** A reason may quote the message, so only what the hub itself goes by is kept. */
    private static @Nullable String reason(Delivery delivery) {
        if (!delivery.isWithheld()) {
            return null;
        }
        return delivery.goesOut() ? delivery.reason() : Delivery.SHADOWED + " ";
    }

    private static MessageRecord alone(MessageRecord first) {
        Content content = first.content();
        return content.isRemoved()
                ? first
                : with(
                        first,
                        first.deliveries(),
                        new Content(new byte[0], content.routed(), content.findings(), content.changes()));
    }

    private static MessageRecord with(MessageRecord m, List<Delivery> deliveries, Content content) {
        return new MessageRecord(
                m.arrival(),
                m.from(),
                m.state(),
                m.revision(),
                m.size(),
                m.test(),
                m.addressing(),
                m.summary(),
                m.links(),
                deliveries,
                content);
    }

    private MessageRecord message(Position id) throws IOException {
        return requireNonNull(hub.archive().message(id));
    }

    private byte[] bytes(Removal removal) {
        return RecordFormat.write(removal.toAction(hub.clock().instant()));
    }

    private @Nullable Removal noted(String key) throws IOException {
        byte[] bytes = store.registry().get(key);
        return bytes == null ? null : Removal.of(RecordFormat.read(bytes));
    }
}
