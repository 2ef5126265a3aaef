package dev.apron.core.replay;

import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.RecordFormat;
import dev.apron.core.journal.Stored;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A message that has left memos, on its way into the {@link Memory}. */
final class Keepsake {
    private static final byte[] NOTHING = {};

    final Stored<MessageRecord> message;
    final long[] hashes;
    private final byte[] record;

    /** Where it was put. One that came of a wrong guess never is, and so equals no offset. */
    long offset = -1;

    Keepsake(Position position, MessageRecord whole) {
        List<String> memos = whole.links().memos();
        hashes = new long[memos.size()];
        for (int i = 0; i < hashes.length; i++) {
            hashes[i] = Memory.hash(memos.get(i));
        }
        message = new Stored<>(position, slim(whole));
        record = RecordFormat.write(message.record());
    }

    void putInto(Memory memory) throws IOException {
        offset = memory.add(message.position(), record, hashes);
    }

    /** Processing reads a text again only to join its parts, or to answer in its interchange. */
    private static MessageRecord slim(MessageRecord whole) {
        boolean readAgain = whole.state() == MessageState.HELD
                || whole.addressing().envelope().equals("edifact");
        List<Delivery> deliveries = new ArrayList<>(whole.deliveries());
        deliveries.replaceAll(one -> one.bytes() == null ? one : one.facts(one.reason()));
        return new MessageRecord(
                whole.arrival(),
                whole.from(),
                whole.state(),
                whole.revision(),
                whole.size(),
                whole.test(),
                whole.addressing(),
                whole.summary(),
                whole.links(),
                deliveries,
                new MessageRecord.Content(readAgain ? whole.content().routed() : NOTHING, null, List.of(), List.of()));
    }
}
