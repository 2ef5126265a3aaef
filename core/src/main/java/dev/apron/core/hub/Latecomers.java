package dev.apron.core.hub;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.apron.core.channel.Unavailable;
import dev.apron.core.intake.Duplicates;
import dev.apron.core.journal.Action;
import dev.apron.core.journal.Archive;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.JournalRecord;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageRecord.Links;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Progress;
import dev.apron.core.journal.Progress.Step;
import dev.apron.core.journal.Stored;
import dev.apron.core.processing.Recall;
import dev.apron.formats.AwbNumber;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes in the messages that a lost site had acknowledged and not passed on. Each gets a new id, and is still found by
 * its old one. What that site had delivered is not sent again; the rest goes out late, or is parked if a newer message
 * of its AWB has overtaken it. Safe to repeat, and blocks.
 */
public final class Latecomers {
    private static final Logger LOG = LoggerFactory.getLogger(Latecomers.class);
    private static final String OVERTAKEN =
            "it came late from a lost site, and a newer message of its AWB has overtaken it";
    private static final String CLOSED = "a lost site has dealt with it already";

    private record Key(ChannelId endpoint, AwbNumber awb) {}

    private interface Visitor {
        void visit(Position position, JournalRecord record) throws IOException;
    }

    private final Hub hub;
    private final Map<DeliveryId, Step> lastSteps = new HashMap<>();
    private final Set<Key> waiting = new HashSet<>();
    private final Set<Key> overtaken = new HashSet<>();
    private final List<Stored<MessageRecord>> submission = new ArrayList<>();
    private int taken;

    private Latecomers(Hub hub) {
        this.hub = hub;
    }

    /** Of the lost site's line of the journal, which parts from the hub's own after {@code fork}. */
    public static void takeIn(Hub hub, Archive lost, Position fork, Position end) throws IOException {
        Latecomers late = new Latecomers(hub);
        each(lost, fork, end, late::survey);
        if (!late.waiting.isEmpty()) {
            each(hub.archive(), fork, hub.committed(), late::noteOvertaking);
        }
        each(lost, fork, end, late::gather);
        late.store();
        LOG.info("The former home is settled: {} of its messages were taken in late.", late.taken);
    }

    /** The present id of a message that was taken in late, or null. */
    public static @Nullable Position find(Recall recall, Position oldId) {
        Stored<MessageRecord> stored = recall.find(memo(oldId));
        return stored == null ? null : stored.position();
    }

    private void survey(Position position, JournalRecord record) {
        if (record instanceof MessageRecord message) {
            message.deliveries().forEach(delivery -> waiting.addAll(keys(message, delivery)));
        } else if (record instanceof Progress progress) {
            progress.steps().forEach(step -> lastSteps.put(step.delivery(), step));
        } else {
            LOG.warn(
                    "The lost site's record {} is not taken in; repeat it if it still applies: {}",
                    position,
                    record instanceof Action ? record : record.getClass().getSimpleName());
        }
    }

    private void noteOvertaking(Position position, JournalRecord record) {
        if (record instanceof MessageRecord message
                && message.links().memos().stream().noneMatch(memo -> memo.startsWith(memo("")))) {
            message.deliveries()
                    .forEach(delivery -> keys(message, delivery).stream()
                            .filter(waiting::contains)
                            .forEach(overtaken::add));
        }
    }

    /** The messages of one submission share its bytes, and so stay together. */
    private void gather(Position position, JournalRecord record) throws IOException {
        if (record instanceof MessageRecord message) {
            if (message.links().index() == 0) {
                store();
            }
            submission.add(new Stored<>(position, message));
        }
    }

    private void store() throws IOException {
        if (!submission.isEmpty() && find(hub.recall(), submission.get(0).position()) == null) {
            Position sentAgain = sentAgain(submission.get(submission.size() - 1).record());
            List<MessageRecord> records = new ArrayList<>();
            for (Stored<MessageRecord> old : submission) {
                records.add(renew(old.position(), old.record(), sentAgain));
            }
            try {
                Position first = hub.append(records).join();
                for (int i = 0; i < records.size(); i++) {
                    close(submission.get(i).position(), first.plus(i), records.get(i));
                }
            } catch (Unavailable | CompletionException e) {
                throw new IOException(e.getMessage(), e);
            }
            taken += records.size();
        }
        submission.clear();
    }

    /** The message that the sender, left without an answer, has given this site under the same identity. */
    private @Nullable Position sentAgain(MessageRecord last) {
        for (String memo : last.links().memos()) {
            Stored<MessageRecord> other =
                    Duplicates.isIdentity(memo) ? hub.recall().find(memo) : null;
            if (other != null
                    && other.record().arrival().at().isAfter(last.arrival().at().minus(Duplicates.MEMORY))) {
                return other.position();
            }
        }
        return null;
    }

    private MessageRecord renew(Position oldId, MessageRecord old, @Nullable Position sentAgain) throws IOException {
        Links links = old.links();
        List<String> memos = new ArrayList<>(List.of(memo(oldId)));
        List<Position> closes = new ArrayList<>();
        List<Delivery> deliveries = new ArrayList<>();
        if (sentAgain == null) {
            links.memos().stream().filter(memo -> isNewest(memo, old)).forEach(memos::add);
            for (Position oldHeld : links.closes()) {
                Position id = requireNonNull(present(oldHeld));
                MessageRecord held = hub.message(id);
                if (held != null && hub.outcomes().of(id, held).state() == MessageState.HELD) {
                    closes.add(id);
                }
            }
            for (Delivery delivery : old.deliveries()) {
                deliveries.add(renew(old, delivery, lastSteps.get(new DeliveryId(oldId, deliveries.size()))));
            }
        }
        return new MessageRecord(
                old.arrival(),
                old.from(),
                sentAgain == null ? old.state() : MessageState.DUPLICATE,
                old.revision(),
                old.size(),
                old.test(),
                old.addressing(),
                old.summary(),
                new Links(
                        links.index(),
                        present(links.answers()),
                        sentAgain == null ? present(links.original()) : sentAgain,
                        closes,
                        memos),
                deliveries,
                old.content());
    }

    /** One that was closed begins as parked, so that it is not sent before {@link #close} has had its say. */
    private Delivery renew(MessageRecord message, Delivery old, @Nullable Step last) {
        DeliveryState state = last == null ? old.state() : last.to();
        String reason = last == null ? old.reason() : state == DeliveryState.PARKED ? last.note() : null;
        if (last != null && !state.isOpen()) {
            state = DeliveryState.PARKED;
            reason = CLOSED;
        } else if (state == DeliveryState.WAITING && !Collections.disjoint(overtaken, keys(message, old))) {
            state = DeliveryState.PARKED;
            reason = OVERTAKEN;
        }
        return old.with(state, reason);
    }

    private void close(Position oldId, Position id, MessageRecord message) {
        for (int i = 0; i < message.deliveries().size(); i++) {
            Step last = lastSteps.get(new DeliveryId(oldId, i));
            if (last != null && !last.to().isOpen()) {
                hub.note(new Step(
                        new DeliveryId(id, i),
                        last.endpoint(),
                        DeliveryState.PARKED,
                        last.to(),
                        last.attempts(),
                        last.at(),
                        last.note()));
            }
        }
    }

    private boolean isNewest(String memo, MessageRecord message) {
        Stored<MessageRecord> other = hub.recall().find(memo);
        return other == null
                || !other.record().arrival().at().isAfter(message.arrival().at());
    }

    private @Nullable Position present(@Nullable Position id) {
        return id == null ? null : requireNonNullElse(find(hub.recall(), id), id);
    }

    private static List<Key> keys(MessageRecord message, Delivery delivery) {
        List<AwbNumber> awbs = message.summary().awbs();
        return awbs.size() == 1 && delivery.state().isOpen()
                ? List.of(new Key(delivery.endpoint(), awbs.get(0)))
                : List.of();
    }

    private static String memo(Object oldId) {
        return "late " + oldId;
    }

    private static void each(Archive archive, Position after, Position until, Visitor visitor) throws IOException {
        for (var records = archive.next(after, until);
                !records.isEmpty();
                records = archive.next(records.get(records.size() - 1).position(), until)) {
            for (Stored<JournalRecord> stored : records) {
                visitor.visit(stored.position(), stored.record());
            }
        }
    }
}
