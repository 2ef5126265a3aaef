package dev.apron.core.live;

import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.View;
import dev.apron.core.live.Board.Writes;
import dev.apron.formats.Summary;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the messages whose answer is overdue. A partner is expected to answer a kind once it has confirmed one. */
final class Answers {
    private static final int MOST_AWAITED = 20_000;
    private static final int MOST_OVERDUE = 1000;
    private static final int LONGEST_HOUSE = 35;

    private final Map<Kind, Set<String>> confirming = new EnumMap<>(Kind.class);

    /** Each by its id, the oldest first. */
    private final Map<String, Unanswered> awaited = new LinkedHashMap<>();

    private final Map<String, Unanswered> overdue = new LinkedHashMap<>();
    private final Map<List<String>, String> idsByMatter = new HashMap<>();

    /** What is on the board, and should no longer be. */
    private final List<Unanswered> settled = new ArrayList<>();

    /** Goes on from what the board has. */
    Answers(List<Unanswered> known) {
        for (Unanswered message : known) {
            overdue.put(message.id(), message);
            idsByMatter.put(message.matter(), message.id());
        }
    }

    void add(Event event, Kind kind, MessageRecord message) {
        Position answered = message.links().answers();
        switch (kind) {
            case FWB, FHL, FFR -> expect(event, kind, message);
            case FMA -> confirms(event.from(), message.summary().houses().isEmpty() ? Kind.FWB : Kind.FHL);
            case FFA -> confirms(event.from(), Kind.FFR);
            default -> {}
        }
        if (answered != null && (kind == Kind.FMA || kind == Kind.FNA || kind == Kind.FFA)) {
            forget(answered.toString());
        }
    }

    /** What was received before the deadline is overdue. */
    void flush(Writes writes, Instant deadline) {
        List<Unanswered> due = awaited.values().stream()
                .takeWhile(message -> message.since().isBefore(deadline))
                .toList();
        for (Unanswered message : due) {
            awaited.remove(message.id());
            overdue.put(message.id(), message);
        }
        Instant stale = deadline.minus(Layout.MEMORY);
        while (!overdue.isEmpty()
                && (overdue.size() > MOST_OVERDUE || oldest(overdue).since().isBefore(stale))) {
            forget(oldest(overdue).id());
        }
        settled.forEach(message -> writes.unscore(Layout.OVERDUE, Layout.JSON.writeValueAsString(message)));
        settled.clear();
        due.stream()
                .filter(message -> overdue.containsKey(message.id()))
                .forEach(message -> writes.score(
                        Layout.OVERDUE,
                        Layout.JSON.writeValueAsString(message),
                        message.since().toEpochMilli()));
    }

    private void confirms(String partner, Kind kind) {
        confirming.computeIfAbsent(kind, none -> new HashSet<>()).add(partner);
    }

    private void expect(Event event, Kind kind, MessageRecord message) {
        Set<String> partners = confirming.get(kind);
        if (partners == null || event.about().awb() == null) {
            return;
        }
        for (String to : event.to()) {
            // The recipient sees this too, so it has the numbers of the copy.
            List<Summary> told = partners.contains(to) ? View.summaries(message, to) : List.of();
            if (!told.isEmpty() && told.get(0).awbs().size() == 1) {
                List<String> houses = told.get(0).houses();
                boolean named =
                        kind == Kind.FHL && !houses.isEmpty() && houses.get(0).length() <= LONGEST_HOUSE;
                expect(new Unanswered(
                        event.id().toString(),
                        kind.name(),
                        told.get(0).awbs().get(0).toString(),
                        named ? houses.get(0) : null,
                        event.from(),
                        to,
                        event.at()));
                return;
            }
        }
    }

    private void expect(Unanswered message) {
        String earlier = idsByMatter.get(message.matter());
        if (earlier != null) {
            forget(earlier);
        } else if (awaited.size() >= MOST_AWAITED) {
            // Dropping the oldest instead would let none grow old enough to be overdue.
            return;
        }
        idsByMatter.put(message.matter(), message.id());
        awaited.put(message.id(), message);
    }

    private void forget(String id) {
        Unanswered shown = overdue.remove(id);
        Unanswered message = shown != null ? shown : awaited.remove(id);
        if (shown != null) {
            settled.add(shown);
        }
        if (message != null) {
            idsByMatter.remove(message.matter());
        }
    }

    private static Unanswered oldest(Map<String, Unanswered> messages) {
        return messages.values().iterator().next();
    }
}
