package dev.apron.app.api.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.config.Words;
import dev.apron.core.channel.Parcel;
import dev.apron.core.hub.Hub;
import dev.apron.core.hub.Mailbox;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.journal.DeliveryId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fetching and confirming deliveries, for a partner that has no server. */
public final class MailboxOperations {
    private static final String PATH = "/api/v1/mailboxes/{name}";
    private static final String PARTNER = "Whose mailbox it is. Only staff need to say.";
    private static final int USUAL = 100;
    private static final int MOST = 1000;

    private record Confirmation(@Nullable List<@Nullable String> ids) {}

    private MailboxOperations() {}

    public static List<Operation> of(Hub hub) {
        return List.of(
                Operation.get(
                                PATH,
                                Access.MAILBOX,
                                "The oldest deliveries that are not confirmed, one for each AWB. Changes nothing.",
                                call -> fetch(find(hub, call), call))
                        .showingPayloads()
                        .query("limit", "The most deliveries, from 1 to 1000. By default 100.")
                        .query("partner", PARTNER),
                Operation.post(
                                PATH + "/confirm",
                                Access.MAILBOX,
                                "Takes {\"ids\": [...]} out of the mailbox. Answers once that is stored.",
                                call -> confirm(find(hub, call), call))
                        .query("partner", PARTNER));
    }

    private static Mailbox find(Hub hub, Call call) {
        String own = call.caller().partner();
        String named = call.query("partner");
        String partner = named == null ? own : named;
        if (partner == null) {
            throw new Refusal(400, "Staff have no mailbox; name the partner with ?partner=ID.");
        }
        Mailbox mailbox =
                own == null || own.equals(partner) ? Mailbox.of(hub, new ChannelId(partner, call.path("name"))) : null;
        if (mailbox == null) {
            throw new Refusal(404, "There is no such mailbox; use the name of the partner's endpoint of that type.");
        }
        return mailbox;
    }

    private static Object fetch(Mailbox mailbox, Call call) throws IOException {
        int limit = call.limit(USUAL, MOST);
        Map<String, Object> answer = new LinkedHashMap<>();
        answer.put(
                "deliveries",
                mailbox.fetch(limit).stream().map(MailboxOperations::view).toList());
        answer.put("waiting", mailbox.waiting());
        return answer;
    }

    private static Map<String, Object> view(Parcel parcel) {
        Map<String, Object> view = new LinkedHashMap<>();
        view.put("id", parcel.id());
        view.put("message", parcel.id().message());
        view.put("receivedAt", parcel.receivedAt());
        view.put("from", parcel.from());
        view.put("addresses", parcel.addresses());
        Optional.ofNullable(parcel.type()).ifPresent(type -> view.put("type", type));
        Optional.ofNullable(parcel.awb()).ifPresent(awb -> view.put("awb", awb.toString()));
        Optional.ofNullable(parcel.charset()).ifPresent(charset -> view.put("charset", charset.name()));
        try {
            view.put(
                    "payload",
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(parcel.bytes())).toString());
        } catch (CharacterCodingException e) {
            view.put("payloadBase64", Base64.getEncoder().encodeToString(parcel.bytes()));
        }
        return view;
    }

    private static Object confirm(Mailbox mailbox, Call call) throws IOException {
        Confirmation body = call.body(Confirmation.class);
        List<@Nullable String> texts = body.ids();
        if (texts == null || texts.size() > MOST) {
            throw new Refusal(400, "The body must be {\"ids\": [...]}; list up to 1000 deliveries that were fetched.");
        }
        Set<DeliveryId> ids = new LinkedHashSet<>();
        for (String text : texts) {
            DeliveryId id = text == null ? null : DeliveryId.parse(text);
            if (id == null) {
                throw new Refusal(
                        400,
                        Words.quote(String.valueOf(text)) + " is no delivery's id; send each id as it was fetched.");
            }
            ids.add(id);
        }
        List<DeliveryId> confirmed = mailbox.confirm(ids, call.caller().name());
        confirmed.forEach(ids::remove);
        Map<String, Object> answer = new LinkedHashMap<>();
        answer.put("confirmed", confirmed);
        answer.put("unknown", ids);
        return answer;
    }
}
