package dev.apron.app.api.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.core.control.Objection;
import dev.apron.core.control.Page;
import dev.apron.core.control.Selection;
import dev.apron.core.control.Signature;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the operator's operations have in common: a selection, who and why, and objections. */
final class Controls {
    private static final int LONGEST_REASON = 1000;
    private static final int USUAL_LIMIT = 100;
    private static final int HIGHEST_LIMIT = 100_000;

    private Controls() {}

    /** A listing, which takes these words of a selection. */
    static Operation listing(String path, String summary, List<String> words, Operation.Handler handler) {
        return selecting(Operation.get("/api/v1/" + path, Access.INSPECT, summary, handler), words)
                .query("limit", "The most entries to give; 100 by default.");
    }

    /** Something that is recorded. If it takes ids, they may also stand in the body. */
    static Operation action(String path, String summary, List<String> words, Operation.Handler handler) {
        return selecting(Operation.post("/api/v1/" + path, Access.OPERATE, summary, handler), words)
                .query("why", "The reason, for the record.")
                .query("author", "The person behind the token.");
    }

    /** Turns objections into refusals. A mistyped parameter is refused even in a listing, where it would widen it. */
    static List<Operation> guarded(Operation... operations) {
        return Stream.of(operations)
                .map(given -> given.answeredBy(call -> answer(given, call)))
                .toList();
    }

    /** The selection as it was typed. */
    static SortedMap<String, String> words(Call call) {
        SortedMap<String, String> words = new TreeMap<>();
        for (String word : Selection.WORDS.keySet()) {
            if (!call.queries(word).isEmpty()) {
                words.put(word, String.join(",", call.queries(word)));
            }
        }
        if (call.body().length > 0) {
            words.merge("id", new String(call.body(), UTF_8), (some, more) -> some + "," + more);
        }
        return words;
    }

    static Selection selection(Call call) {
        return Selection.of(words(call), Instant.now());
    }

    static Signature signature(Call call) {
        return new Signature(call.author(), text(call, "why"));
    }

    static String text(Call call, String name) {
        return call.text(name, LONGEST_REASON);
    }

    static int limit(Call call) {
        return call.limit(USUAL_LIMIT, HIGHEST_LIMIT);
    }

    static Map<String, Object> page(String name, Page<?> page) {
        return Map.of(name, page.items(), "more", page.more());
    }

    private static Operation selecting(Operation bare, List<String> words) {
        Operation operation = bare;
        for (String word : words) {
            operation = operation.query(word, requireNonNull(Selection.WORDS.get(word)));
        }
        return operation;
    }

    private static Object answer(Operation operation, Call call) throws Exception {
        try {
            call.refuseQueriesOtherThan(operation.queries().keySet());
            return operation.handler().answer(call);
        } catch (Objection e) {
            int status = switch (e.kind()) {
                case WRONG -> 400;
                case UNKNOWN -> 404;
                case CONFLICT -> 409;
            };
            throw new Refusal(status, e.sentence());
        }
    }
}
