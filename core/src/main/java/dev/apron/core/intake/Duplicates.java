package dev.apron.core.intake;

import dev.apron.core.channel.Submission;
import dev.apron.core.channel.Unavailable;
import dev.apron.core.journal.Archive;
import dev.apron.core.journal.Arrival;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageRecord.Content;
import dev.apron.core.journal.MessageRecord.Links;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Stored;
import dev.apron.core.processing.Recall;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Knows a submission again by the identity that its source gives it. Blocks. */
public final class Duplicates {
    public static final Duration MEMORY = Duration.ofDays(7);

    private static final String PREFIX = "from ";

    private final Recall recall;
    private final Archive archive;

    Duplicates(Recall recall, Archive archive) {
        this.recall = recall;
        this.archive = archive;
    }

    /** Marks the last of a submission's records. What was rejected may be sent again once its cause is mended. */
    static List<MessageRecord> remember(List<MessageRecord> messages, String identity) {
        if (messages.stream().allMatch(message -> message.state() == MessageState.REJECTED)) {
            return messages;
        }
        List<MessageRecord> marked = new ArrayList<>(messages);
        MessageRecord last = marked.remove(marked.size() - 1);
        Links links = last.links();
        List<String> memos = new ArrayList<>(links.memos());
        memos.add(memo(last.arrival().via(), identity));
        marked.add(last.withLinks(new Links(links.index(), links.answers(), links.original(), links.closes(), memos)));
        return marked;
    }

    /** The last record of the earlier submission with this identity. */
    @Nullable
    Stored<MessageRecord> earlier(Arrival arrival, String identity) {
        Stored<MessageRecord> last = recall.find(memo(arrival.via(), identity));
        return last != null && last.record().arrival().at().plus(MEMORY).isAfter(arrival.at()) ? last : null;
    }

    boolean isRepeat(Stored<MessageRecord> last, Submission submission) throws IOException {
        MessageRecord first = last.record().links().index() == 0 ? last.record() : archive.message(first(last));
        if (first == null) {
            throw new Unavailable("the first submission with this key is still being stored");
        }
        // Bytes that have expired cannot be compared, so the identity alone decides.
        byte[] received = first.content().received();
        return (received.length == 0 || Arrays.equals(received, submission.bytes()))
                && last.record().arrival().to().equals(submission.to());
    }

    /** The record of a repeat, which refers to the first message of the earlier submission. */
    static MessageRecord repeat(Stored<MessageRecord> last, Arrival arrival, byte[] received, long revision) {
        MessageRecord earlier = last.record();
        return new MessageRecord(
                arrival,
                earlier.from(),
                MessageState.DUPLICATE,
                revision,
                received.length,
                earlier.test(),
                earlier.addressing(),
                earlier.summary(),
                new Links(0, null, first(last), List.of(), List.of()),
                List.of(),
                new Content(received, null, List.of(), List.of()));
    }

    static Position first(Stored<MessageRecord> last) {
        return last.position().plus(-last.record().links().index());
    }

    /** Whether a memo stands for the identity of a submission. */
    public static boolean isIdentity(String memo) {
        return memo.startsWith(PREFIX);
    }

    private static String memo(ChannelId via, String identity) {
        return PREFIX + via + " " + identity;
    }
}
