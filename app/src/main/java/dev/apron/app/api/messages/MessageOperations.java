package dev.apron.app.api.messages;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Reply;
import dev.apron.app.view.MessageView;
import dev.apron.core.hub.Latecomers;
import dev.apron.core.hub.Lookup;
import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.Position;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;

/** Fetching a message by its id. */
public final class MessageOperations {
    private MessageOperations() {}

    public static List<Operation> of(Callable<Lookup> hub) {
        return List.of(
                Operation.get(
                                "/api/v1/messages/{id}",
                                Access.PARTNER,
                                "A message, with its deliveries.",
                                call -> find(hub.call(), call).json())
                        .showingPayloads(),
                Operation.get(
                                "/api/v1/messages/{id}/raw",
                                Access.PARTNER,
                                "The received bytes.",
                                call -> bytes(kept(find(hub.call(), call)).raw()))
                        .showingPayloads(),
                Operation.get(
                                "/api/v1/messages/{id}/text",
                                Access.PARTNER,
                                "The message as it was routed; for a delivery's id, the bytes that go out.",
                                call -> text(kept(find(hub.call(), call)), call))
                        .showingPayloads());
    }

    private static Reply text(MessageView view, Call call) {
        DeliveryId delivery = DeliveryId.parse(call.path("id").strip());
        byte[] text = delivery == null ? view.text() : view.sent(delivery.index());
        if (text == null) {
            throw new Refusal(404, "There are no bytes to show for this delivery; check its id.");
        }
        return bytes(text);
    }

    private static Reply bytes(byte[] bytes) {
        return new Reply(200, "application/octet-stream", bytes);
    }

    private static MessageView kept(MessageView view) {
        if (view.isRemoved()) {
            throw new Refusal(410, "The content of this message has expired or was erased; only its facts are left.");
        }
        return view;
    }

    private static MessageView find(Lookup hub, Call call) throws IOException {
        String text = call.path("id").strip();
        DeliveryId delivery = DeliveryId.parse(text);
        Position id = delivery != null ? delivery.message() : Position.parse(text);
        MessageView view =
                id == null ? null : MessageView.of(hub, id, call.caller().partner());
        Position late = id == null || view != null ? null : Latecomers.find(hub.recall(), id);
        if (late != null) {
            view = MessageView.of(hub, late, call.caller().partner());
        }
        if (view == null) {
            throw new Refusal(404, "There is no message with this id; check it against the receipt.");
        }
        return view;
    }
}
