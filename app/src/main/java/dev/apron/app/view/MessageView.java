package dev.apron.app.view;

import dev.apron.core.books.Outcome;
import dev.apron.core.hub.Lookup;
import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Progress.Step;
import dev.apron.core.journal.View;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A stored message, as far as someone may see it. A recipient sees only its own copy, since other copies, the rest of
 * a batch, and whatever a processor took out for it are none of its business.
 */
public final class MessageView {
    private final Lookup hub;
    private final Position id;
    private final MessageRecord message;
    private final @Nullable String partner;

    /** Which deliveries the viewer may see. */
    private final List<Integer> visible;

    private final @Nullable View view;

    private MessageView(Lookup hub, Position id, MessageRecord message, @Nullable String partner) {
        this.hub = hub;
        this.id = id;
        this.message = message;
        this.partner = partner;
        this.view = View.of(message, partner);
        this.visible = IntStream.range(0, message.deliveries().size())
                .filter(i -> seesAll() || isOwn(message.deliveries().get(i)))
                .boxed()
                .toList();
    }

    /** Null if there is no such message, or none that this partner may know of. Staff are no partner. */
    public static @Nullable MessageView of(Lookup hub, Position id, @Nullable String partner) throws IOException {
        MessageRecord message = hub.message(id);
        MessageView view = message == null ? null : new MessageView(hub, id, message, partner);
        return view != null && (view.seesAll() || !view.visible.isEmpty()) ? view : null;
    }

    /** Whether its content has expired or was erased, so that only its facts are left. */
    public boolean isRemoved() {
        return message.content().isRemoved();
    }

    public byte[] raw() throws IOException {
        return partner == null || partner.equals(message.arrival().via().partner())
                ? hub.archive().received(id, message)
                : text();
    }

    /** The message alone as it was routed, to which its findings' lines refer; for a recipient, its own copy. */
    public byte[] text() {
        return seesAll() ? message.content().routed() : view != null ? view.text() : message.outbound(visible.get(0));
    }

    /** What goes out for a delivery. Null if nothing does, or if it is another partner's copy. */
    public byte @Nullable [] sent(int index) {
        Delivery delivery = visible.contains(index) ? message.deliveries().get(index) : null;
        boolean shown = delivery != null && delivery.state().isOpen() && (partner == null || isOwn(delivery));
        return shown ? message.outbound(index) : null;
    }

    public ObjectNode json() throws IOException {
        Outcome outcome = hub.outcomes().of(id, message);
        ObjectNode json = Json.MAPPER.createObjectNode();
        put(json, "id", id);
        put(json, "receivedAt", message.arrival().at());
        json.put("from", message.from()).put("via", message.arrival().via().partner());
        put(json, "state", outcome.state());
        json.put("revision", message.revision());
        if (seesAll() || !isRemoved()) {
            json.put("size", seesAll() ? message.size() : view != null ? view.size() : text().length);
        }
        put(json, "answers", message.links().answers());
        put(json, "original", message.links().original());
        put(json, "closedBy", outcome.closedBy());
        if (isRemoved()) {
            json.put("contentRemoved", true);
            View.summaries(message, partner).stream().limit(1).forEach(summary -> json.setAll(Inspection.of(summary)));
        } else {
            json.setAll(Inspection.inHub(text(), seesAll() ? message.content().findings() : null));
        }
        if (seesAll()) {
            if (!message.arrival().to().isEmpty()) {
                put(json, "recipients", message.recipients());
            }
            json.put("source", message.arrival().via().name());
            put(json, "changes", message.content().changes());
        }
        ArrayNode deliveries = json.putArray("deliveries");
        visible.forEach(index -> describe(index, outcome, deliveries.addObject()));
        return json;
    }

    private void describe(int index, Outcome outcome, ObjectNode json) {
        Delivery delivery = message.deliveries().get(index);
        Step latest = outcome.latest(index);
        DeliveryState state = latest == null ? delivery.state() : latest.to();
        put(json, "id", new DeliveryId(id, index));
        json.put("to", delivery.endpoint().partner());
        put(json, "addresses", delivery.addresses());
        json.put("route", delivery.route()).put("endpoint", delivery.endpoint().name());
        put(json, "purpose", delivery.purpose());
        put(json, "state", state);
        json.put("attempts", latest == null ? 0 : latest.attempts());
        put(json, "at", latest == null ? null : latest.at());
        if (latest == null) {
            put(json, "reason", knows(delivery) ? delivery.reason() : null);
        } else if (state == DeliveryState.DELIVERED) {
            json.put("proof", proof(delivery, latest));
        } else if (mayShowReason(delivery)) {
            json.put("reason", latest.note());
        }
        ArrayNode history = json.putArray("history");
        for (Step step : outcome.steps()) {
            if (step.delivery().index() == index) {
                ObjectNode entry = history.addObject().put("attempts", step.attempts());
                put(entry, "at", step.at());
                put(entry, "state", step.to());
                if (step.to() == DeliveryState.DELIVERED) {
                    entry.put("note", proof(delivery, step));
                } else if (mayShowReason(delivery)) {
                    entry.put("note", step.note());
                }
            }
        }
    }

    private String proof(Delivery delivery, Step step) {
        return knows(delivery) ? step.note() : "taken by " + delivery.endpoint().partner() + " at " + step.at();
    }

    /** A reason may quote the message. */
    private boolean mayShowReason(Delivery delivery) {
        return !isRemoved() && knows(delivery);
    }

    /** Proofs and reasons name the recipient's hosts, folders and processors, which are not the sender's to know. */
    private boolean knows(Delivery delivery) {
        return partner == null || delivery.endpoint().partner().equals(partner);
    }

    private boolean seesAll() {
        return View.seesAll(message, partner);
    }

    private boolean isOwn(Delivery delivery) {
        return delivery.endpoint().partner().equals(partner) && delivery.state().isOpen();
    }

    private static void put(ObjectNode json, String name, @Nullable Object value) {
        if (value != null) {
            json.set(name, Json.MAPPER.valueToTree(value));
        }
    }
}
