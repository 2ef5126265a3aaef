package dev.apron.core.replay.cutover;

import static java.util.Objects.requireNonNullElse;

import dev.apron.config.Words;
import dev.apron.core.channel.Unavailable;
import dev.apron.core.hub.Hub;
import dev.apron.core.journal.Arrival;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.Encoder;
import dev.apron.core.journal.Futures;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageRecord.Links;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Stored;
import dev.apron.core.processing.Revision;
import dev.apron.core.replay.recording.Recorded;
import dev.apron.core.replay.recording.Recorded.Sent;
import dev.apron.core.routing.Directory;
import dev.apron.core.routing.Member;
import dev.apron.core.settings.MessageTypes;
import dev.apron.core.settings.Subject;
import dev.apron.formats.AwbNumber;
import dev.apron.formats.Finding;
import dev.apron.formats.Message;
import dev.apron.formats.Messages;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * Files another broker's archive in the journal, where it can be searched and answers can find it. No processor or
 * route touches it, it owes no delivery, and it is marked as traffic that nobody pays for. Thread-safe.
 */
public final class Importer {
    private static final String ROUTE = "imported";

    private final Hub hub;

    /**
     * What became of some entries.
     *
     * @param known those that an earlier import had brought
     */
    public record Counts(long imported, long known) {}

    public Importer(Hub hub) {
        this.hub = hub;
    }

    /** Returns once they are stored. Doing it again, as after a failure, adds nothing twice. */
    public synchronized Counts add(List<Recorded> archive) throws Unavailable {
        String trouble = hub.trouble();
        if (trouble != null) {
            throw new Unavailable(trouble);
        }
        Revision revision = hub.switchboard().revision();
        CompletableFuture<?> stored = CompletableFuture.completedFuture(null);
        long imported = 0;
        for (Recorded recorded : archive) {
            String identity = identity(recorded);
            if (hub.recall().find(identity) == null) {
                stored = hub.append(records(revision, recorded, identity));
                imported++;
            }
        }
        Futures.await(stored, Unavailable.class);
        return new Counts(imported, archive.size() - imported);
    }

    private List<MessageRecord> records(Revision revision, Recorded recorded, String identity) {
        Directory directory = revision.directory();
        String from = partner(directory, recorded.from());
        String via = recorded.via() == null ? from : partner(directory, recorded.via());
        Arrival arrival = new Arrival(
                recorded.receivedAt().truncatedTo(ChronoUnit.MICROS),
                new ChannelId(via, ChannelId.IMPORTED),
                recorded.to());
        List<Message> messages = Messages.read(recorded.payload());
        Map<Integer, List<Sent>> sent = divided(requireNonNullElse(recorded.expected(), List.of()), messages);
        List<MessageRecord> records = new ArrayList<>(messages.size());
        for (Message message : messages) {
            int index = records.size();
            List<Delivery> deliveries = sent.getOrDefault(index, List.of()).stream()
                    .limit(DeliveryId.LIMIT - 1)
                    .map(one -> delivery(directory, one, message, from))
                    .toList();
            List<String> memos = memos(revision, arrival, from, message, deliveries);
            if (index == 0) {
                memos.add(identity);
            }
            records.add(new MessageRecord(
                    arrival,
                    from,
                    MessageState.FILTERED,
                    revision.number(),
                    message.bytes().length,
                    true,
                    MessageRecord.Addressing.of(message),
                    message.summary(),
                    new Links(index, null, null, List.of(), memos),
                    deliveries,
                    content(recorded, message, index, messages.size())));
        }
        return records;
    }

    private static MessageRecord.Content content(Recorded recorded, Message message, int index, int messages) {
        List<Finding> findings = new ArrayList<>(message.findings());
        findings.add(Finding.warning(
                "IMPORTED",
                0,
                0,
                "This comes from another broker's archive"
                        + (recorded.id() == null ? "." : ", where it is " + Words.quote(recorded.id()) + ".")));
        return new MessageRecord.Content(
                index == 0 ? recorded.payload() : new byte[0],
                messages == 1 ? null : message.bytes(),
                findings,
                List.of());
    }

    /** Of a batch, each output goes with the first message that has its AWBs, or else with the first of all. */
    private static Map<Integer, List<Sent>> divided(List<Sent> sent, List<Message> messages) {
        if (messages.size() == 1) {
            return Map.of(0, sent);
        }
        Map<List<AwbNumber>, Integer> byAwbs = new HashMap<>();
        for (int i = 0; i < messages.size(); i++) {
            byAwbs.putIfAbsent(messages.get(i).summary().awbs(), i);
        }
        return sent.stream()
                .collect(Collectors.groupingBy(one -> byAwbs.getOrDefault(
                        Messages.read(one.payload()).get(0).summary().awbs(), 0)));
    }

    /** An old message must not take the place of a newer one, whose sender the next status is for. */
    private List<String> memos(
            Revision revision, Arrival arrival, String from, Message message, List<Delivery> deliveries) {
        Subject subject = new Subject(
                arrival.at(),
                arrival.via().partner(),
                from,
                List.of(),
                message,
                MessageTypes.namesOf(message),
                null,
                List.of());
        List<String> memos = new ArrayList<>(revision.router().memos(subject, deliveries));
        memos.removeIf(memo -> {
            Stored<MessageRecord> other = hub.recall().find(memo);
            return other != null && other.record().arrival().at().isAfter(arrival.at());
        });
        return memos;
    }

    private static Delivery delivery(Directory directory, Sent sent, Message message, String from) {
        String to = partner(directory, sent.to());
        List<String> named = directory.member(sent.to()) == null ? Directory.normal(List.of(sent.to())) : List.of();
        return new Delivery(
                new ChannelId(to, ChannelId.IMPORTED),
                requireNonNullElse(sent.addresses(), named),
                ROUTE,
                to.equals(from) ? Delivery.Purpose.ANSWER : Delivery.Purpose.FORWARD,
                DeliveryState.FILTERED,
                Delivery.IMPORTED,
                Arrays.equals(sent.payload(), message.bytes()) ? null : sent.payload());
    }

    /** Those who are partners no longer keep the name that the archive has for them. */
    private static String partner(Directory directory, String name) {
        Member member = directory.find(name);
        return member == null ? name : member.id();
    }

    /** Stored as a memo, so this form must stay. */
    private static String identity(Recorded recorded) {
        Encoder all = new Encoder(recorded.payload().length + 128)
                .text(recorded.id())
                .time(recorded.receivedAt())
                .text(recorded.from())
                .texts(recorded.to())
                .bytes(recorded.payload());
        return "imported " + UUID.nameUUIDFromBytes(all.toBytes());
    }
}
