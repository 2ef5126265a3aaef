package dev.apron.core.processing;

import dev.apron.core.journal.Arrival;
import dev.apron.core.journal.Cargo;
import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageRecord.Addressing;
import dev.apron.core.journal.MessageRecord.Change;
import dev.apron.core.journal.MessageRecord.Links;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.formats.Finding;
import dev.apron.formats.Message;
import dev.apron.formats.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers what is decided about one message, and makes its record. */
final class Filing {
    private static final byte[] NOTHING = {};

    final List<Finding> findings = new ArrayList<>();
    final List<Change> changes = new ArrayList<>();
    final List<Delivery> deliveries = new ArrayList<>(2);
    final List<String> memos = new ArrayList<>(2);
    List<Position> closes = List.of();
    Cargo cargo = Cargo.NONE;

    @Nullable
    Position answers;

    private final Arrival arrival;
    private final long revision;
    private final byte[] received;
    private final int index;
    private final boolean batch;

    Filing(Arrival arrival, long revision, byte[] received, int index, boolean batch) {
        this.arrival = arrival;
        this.revision = revision;
        this.received = received;
        this.index = index;
        this.batch = batch;
    }

    MessageRecord record(Message message, String from, boolean test, MessageState state) {

        byte[] text = index == 0 && Arrays.equals(message.bytes(), received) ? null : message.bytes();
        return new MessageRecord(
                arrival,
                from,
                state,
                revision,
                batch ? message.bytes().length : received.length,
                test,
                Addressing.of(message),
                message.summary(),
                new Links(index, answers, null, closes, List.copyOf(memos)),
                List.copyOf(deliveries),
                new MessageRecord.Content(
                        index == 0 ? received : NOTHING,
                        text,
                        Messages.findingsKept(index, findings),
                        List.copyOf(changes),
                        cargo));
    }
}
