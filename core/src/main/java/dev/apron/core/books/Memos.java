package dev.apron.core.books;

import dev.apron.core.channel.Unavailable;
import dev.apron.core.journal.Archive;
import dev.apron.core.journal.Journal;
import dev.apron.core.journal.JournalRecord;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Stored;
import dev.apron.core.processing.Recall;
import dev.apron.core.store.Tables.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds earlier messages by their memos, even those that are only queued for the journal. Thread-safe. */
public final class Memos implements Recall {
    private final Drafts drafts;
    private final Archive archive;
    private final Map<String, Stored<MessageRecord>> queued = new HashMap<>();
    private final Set<Position> closing = new HashSet<>();

    public Memos(Drafts drafts, Archive archive) {
        this.drafts = drafts;
        this.archive = archive;
    }

    /** Queues messages for the journal. Whatever recalls them is queued later, and so is never stored without them. */
    public Journal.Entry append(Journal journal, List<? extends JournalRecord> records) throws Unavailable {
        return append(journal, Journal.Encoded.of(records));
    }

    private synchronized Journal.Entry append(Journal journal, Journal.Encoded encoded) throws Unavailable {
        Journal.Entry entry = journal.append(encoded);
        List<? extends JournalRecord> records = encoded.records();
        for (int i = 0; i < records.size(); i++) {
            if (records.get(i) instanceof MessageRecord message) {
                for (String memo : message.links().memos()) {
                    queued.put(memo, new Stored<>(entry.first().plus(i), message));
                }
                if (!message.links().closes().isEmpty()) {
                    closing.addAll(message.links().closes());
                }
            }
        }
        return entry;
    }

    /** Whether a message that is only queued ends this one's being held. */
    public synchronized boolean isClosing(Position held) {
        return closing.contains(held);
    }

    /** Files the memos of a message that is stored. */
    public synchronized void add(Position id, MessageRecord message) {
        if (!closing.isEmpty()) {
            message.links().closes().forEach(closing::remove);
        }
        for (String memo : message.links().memos()) {
            drafts.put(Table.MEMOS, memo, id.toBytes());
            queued.computeIfPresent(memo, (key, latest) -> latest.position().equals(id) ? null : latest);
        }
    }

    /** Whether {@link #find} may wait for a server. */
    public boolean isRemote() {
        return drafts.isRemote();
    }

    /** Blocks. A failing store shows as an {@link UncheckedIOException}. */
    @Override
    public @Nullable Stored<MessageRecord> find(String memo) {
        synchronized (this) {
            Stored<MessageRecord> latest = queued.get(memo);
            if (latest != null) {
                return latest;
            }
        }
        try {
            byte[] row = drafts.get(Table.MEMOS, memo);
            if (row == null) {
                return null;
            }
            Position id = Position.fromBytes(row);
            MessageRecord message = archive.message(id);
            return message == null ? null : new Stored<>(id, message);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
