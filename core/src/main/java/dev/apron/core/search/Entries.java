package dev.apron.core.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.View;
import dev.apron.formats.Summary;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the entries of a message. A recipient may know neither who else got it nor what was taken out of its copy, and
 * a search must not tell it by matching. So where its view differs from the sender's, it has an entry of its own.
 */
final class Entries {
    /** No real value comes near it, and an index takes none of any length. */
    private static final int LONGEST = 200;

    private final boolean withText;

    Entries(boolean withText) {
        this.withText = withText;
    }

    /** The state is given, since that of a held message changes. */
    void add(Position id, MessageRecord message, MessageState state, List<Entry> entries) {
        if (message.content().isRemoved()) {
            return;
        }
        Hit hit = Hit.of(id, message);
        byte[] routed = message.content().routed();
        List<Entry.Key> keys = keys(message, message.summary(), state, routed);
        put(keys, Field.SENDER, message.addressing().sender());
        putAll(keys, Field.RECIPIENT, message.addressing().recipients());
        putAll(keys, Field.RECIPIENT, message.arrival().to());
        String via = message.arrival().via().partner();
        put(keys, Field.VIEWER, message.from());
        if (!via.equals(message.from())) {
            put(keys, Field.VIEWER, via);
        }
        List<Delivery> deliveries = message.deliveries();
        for (int i = 0; i < deliveries.size(); i++) {
            if (deliveries.get(i).purpose() != Delivery.Purpose.ANSWER) {
                put(keys, Field.TO, deliveries.get(i).endpoint().partner());
            }
        }
        for (View view : View.all(message)) {
            if (view.isVerbatim() && isOnlyRecipient(deliveries, view.partner())) {
                put(keys, Field.VIEWER, view.partner());
            } else {
                entries.add(copy(hit, view, state));
            }
        }
        entries.add(new Entry(hit, null, keys, text(routed)));
    }

    private Entry copy(Hit hit, View view, MessageState state) {
        MessageRecord message = view.message();
        Set<Entry.Key> told = new LinkedHashSet<>();
        view.summaries().forEach(summary -> told.addAll(keys(message, summary, state, view.text())));
        List<Entry.Key> keys = new ArrayList<>(told);
        put(keys, Field.SENDER, view.sender());
        if (view.isVerbatim()) {
            putAll(keys, Field.RECIPIENT, message.addressing().recipients());
        }
        view.copies().forEach(copy -> putAll(keys, Field.RECIPIENT, copy.addresses()));
        put(keys, Field.TO, view.partner());
        put(keys, Field.VIEWER, view.partner());
        put(keys, Field.COPY, "");
        return new Entry(hit, view.partner(), keys, text(view.text()));
    }

    private @Nullable String text(byte[] bytes) {
        return withText ? new String(bytes, UTF_8) : null;
    }

    private static boolean isOnlyRecipient(List<Delivery> deliveries, String partner) {
        for (int i = 0; i < deliveries.size(); i++) {
            Delivery other = deliveries.get(i);
            if (other.purpose() != Delivery.Purpose.ANSWER
                    && !other.endpoint().partner().equals(partner)) {
                return false;
            }
        }
        return true;
    }

    private static List<Entry.Key> keys(MessageRecord message, Summary summary, MessageState state, byte[] bytes) {
        List<Entry.Key> keys = new ArrayList<>(14);

        for (int i = 0; i < summary.awbs().size(); i++) {
            keys.add(new Entry.Key(Field.AWB, summary.awbs().get(i).toString()));
        }
        if (summary.awbs().isEmpty()) {
            Mentions.in(bytes).forEach(awb -> put(keys, Field.MENTION, awb.toString()));
        }
        putAll(keys, Field.HOUSE, summary.houses());
        put(keys, Field.TYPE, summary.type());
        keys.add(new Entry.Key(Field.STATE, state.name()));
        putAll(keys, Field.STATUS, summary.statusCodes());
        put(keys, Field.ORIGIN, summary.origin());
        String destination = summary.destination();
        if (destination != null && destination.indexOf(',') >= 0) {
            putAll(keys, Field.DESTINATION, List.of(destination.split(",", -1)));
        } else {
            put(keys, Field.DESTINATION, destination);
        }
        put(keys, Field.FROM, message.from());
        return keys;
    }

    private static void putAll(List<Entry.Key> keys, Field field, List<String> values) {
        for (int i = 0; i < values.size(); i++) {
            put(keys, field, values.get(i));
        }
    }

    private static void put(List<Entry.Key> keys, Field field, @Nullable String value) {
        if (value != null && value.length() <= LONGEST) {
            keys.add(new Entry.Key(field, field.fold(value)));
        }
    }
}
