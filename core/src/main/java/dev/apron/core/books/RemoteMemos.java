package dev.apron.core.books;

import dev.apron.core.store.Tables;
import dev.apron.core.store.Tables.Table;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a server has answered for memos since the last checkpoint, which alone changes them. So one thread can ask what
 * another will soon need. Thread-safe.
 */
final class RemoteMemos {
    private static final int MOST = 20_000;

    private final Tables tables;
    private volatile Map<String, Answer> answers = new ConcurrentHashMap<>();

    private final class Answer {
        private boolean given;
        private byte @Nullable [] value;

        synchronized byte @Nullable [] to(String memo) throws IOException {
            if (!given) {
                value = tables.get(Table.MEMOS, memo);
                given = true;
            }
            return value;
        }
    }

    RemoteMemos(Tables tables) {
        this.tables = tables;
    }

    byte @Nullable [] get(String memo) throws IOException {
        if (answers.size() >= MOST) {
            forget();
        }
        return answers.computeIfAbsent(memo, asked -> new Answer()).to(memo);
    }

    void forget() {
        answers = new ConcurrentHashMap<>();
    }
}
