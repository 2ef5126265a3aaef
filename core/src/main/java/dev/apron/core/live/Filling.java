package dev.apron.core.live;

import dev.apron.core.hub.Status;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.core.live.Board.Writes;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps one board up with the journal, from a start until the board fails or is found to have lost something. */
final class Filling {
    private static final String CURSOR = "cursor";
    private static final String VERSION = "version";

    final Board board;

    private final Counts counts = new Counts();
    private final Answers answers;
    private final Manifests manifests;

    /** What the board has counted. Earlier records are read only for what later ones refer to. */
    private Position written;

    private Position taken;
    private Instant latest = Instant.EPOCH;

    /**
     * Goes on from what the board has, if that is of this journal.
     *
     * @param start the position after which the journal will be read
     */
    Filling(Board board, Position start, Predicate<Position> inJournal, Manifests.Waybills waybills, Instant now)
            throws IOException {
        this.board = board;
        Position cursor = cursor();
        if (cursor == null || !inJournal.test(cursor)) {
            board.clear();
            cursor = start;
        }
        boolean gap = cursor.compareTo(start) < 0;
        written = gap ? start : cursor;
        taken = start;
        board.write(writes -> {
            writes.put(Layout.STATE, VERSION, Layout.VERSION);
            writes.put(Layout.STATE, CURSOR, written.toString());
            if (gap) {
                // Their answers and waybills may lie in what is left out.
                writes.drop(Layout.OVERDUE);
                writes.drop(Layout.MISSING);
            }
        });
        answers = new Answers(Picture.overdue(board));
        manifests = new Manifests(waybills, board.set(Layout.MISSING), now);
    }

    void add(Event event, Kind kind, MessageRecord message) {
        latest = event.at();
        if (isNew(event.id())) {
            counts.add(event, message.summary().awbs());
        }
        if (message.state() == MessageState.ROUTED) {
            answers.add(event, kind, message);
            if (kind == Kind.FWB && event.about().awb() != null) {
                manifests.waybill(event.about().awb());
            } else if (kind == Kind.FFM) {
                manifests.manifest(event, message.summary().awbs());
            }
        }
    }

    void delivered(Position record, Instant at) {
        if (isNew(record)) {
            counts.delivered(at);
        }
    }

    void reached(Position position) {
        taken = position;
    }

    boolean isAhead() {
        return isNew(taken);
    }

    /** The time up to which it has seen all messages. */
    Instant asOf(Position committed, Instant now) {
        return taken.sequence() >= committed.sequence() ? now : latest;
    }

    /** Returns false, and writes nothing, if the board is no longer as it was left. */
    boolean flush(Instant now, Instant answerDeadline, @Nullable Status status, Consumer<Writes> more)
            throws IOException {
        // The version is written only at the start, so a loss between this look and the write shows at the next.
        if (!written.equals(cursor())) {
            return false;
        }
        written = isAhead() ? taken : written;
        board.write(writes -> {
            counts.flush(writes, now);
            answers.flush(writes, answerDeadline);
            manifests.flush(writes, now);
            if (status != null) {
                writes.drop(Layout.LINKS);
                Link.fields(status).forEach((field, link) -> writes.put(Layout.LINKS, field, link));
            }
            more.accept(writes);
            writes.put(Layout.STATE, CURSOR, written.toString());
        });
        return true;
    }

    private boolean isNew(Position position) {
        return position.sequence() > written.sequence();
    }

    private @Nullable Position cursor() throws IOException {
        Map<String, String> state = board.hash(Layout.STATE);
        return Layout.VERSION.equals(state.get(VERSION)) ? Position.parse(state.getOrDefault(CURSOR, "")) : null;
    }
}
