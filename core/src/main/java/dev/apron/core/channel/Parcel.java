package dev.apron.core.channel;

import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.MessageRecord;
import dev.apron.formats.AwbNumber;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A delivery as an endpoint gets it: the bytes, and what it may put on the label.
 *
 * @param type of the message as it was received
 * @param awb the first that this copy names
 * @param charset of the bytes, if the endpoint has one; otherwise they are as they came
 * @param note only of an alert, whose bytes are JSON
 */
public record Parcel(
        DeliveryId id,
        Instant receivedAt,
        String from,
        List<String> addresses,
        @Nullable String type,
        @Nullable AwbNumber awb,
        byte[] bytes,
        @Nullable Charset charset,
        @Nullable Note note) {

    /** What the hub itself has to say to a person, who gets it in place of the bytes. */
    public record Note(String title, String text) {}

    public Parcel(
            DeliveryId id,
            Instant receivedAt,
            String from,
            List<String> addresses,
            @Nullable String type,
            @Nullable AwbNumber awb,
            byte[] bytes,
            @Nullable Charset charset) {
        this(id, receivedAt, from, addresses, type, awb, bytes, charset, null);
    }

    public static Parcel of(DeliveryId id, MessageRecord message) {
        Delivery delivery = message.deliveries().get(id.index());
        // It may become part of a file's name, so it must be one of the recipient's own.
        List<AwbNumber> awbs = message.summaryOf(delivery).awbs();
        return new Parcel(
                id,
                message.arrival().at(),
                message.from(),
                delivery.addresses(),
                message.summary().type(),
                awbs.isEmpty() ? null : awbs.get(0),
                message.outbound(id.index()),
                null);
    }

    Parcel encoded(byte[] encoded, Charset in) {
        return new Parcel(id, receivedAt, from, addresses, type, awb, encoded, in);
    }
}
