package dev.apron.app.access;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Witness;
import dev.apron.config.Times;
import dev.apron.core.books.Chronicle;
import dev.apron.core.books.Logbook;
import dev.apron.core.channel.Unavailable;
import dev.apron.core.hub.Hub;
import dev.apron.core.journal.Action;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Stored;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who signed in, changed something, or looked at a message. Each entry is an {@link Action} in the journal, whose
 * details are {@code event}, {@code address}, {@code request}, {@code status} and the operation's notes.
 */
public final class AuditLog implements Witness {
    /** A page that keeps itself current asks for the same thing again and again. */
    private static final Duration REPEAT = Duration.ofMinutes(1);

    private static final int REMEMBERED = 1000;
    private static final int LONGEST_REMEMBERED = 4000;
    private static final int PAGE_CHARACTERS = 2 << 20;
    private static final long PATIENCE_SECONDS = 2;
    private static final int PAGE = 100;
    private static final int LARGEST_PAGE = 1000;

    /** Bounds the time of one request, however rare what it looks for is. */
    private static final int MOST_READ = 50_000;

    private record Entry(
            Position id, Instant at, @JsonUnwrapped Deed deed) {}

    /** With {@code next}, there may be older entries, even if this page is short. */
    private record Found(List<Entry> entries, @Nullable Long next) {}

    private record Recorded(Instant at, CompletableFuture<?> stored) {}

    private final Hub hub;
    private final Map<Deed, Recorded> recent = new HashMap<>();

    public AuditLog(Hub hub) {
        this.hub = hub;
    }

    public Operation operation() {
        return Operation.get("/api/v1/audit", Access.ADMIN, "The audit log, newest first.", this::list)
                .query("by", "Only what this user or token did.")
                .query("event", "sign-in, sign-in-failed, sign-out, view, change or refused.")
                .query("text", "Only entries whose request, notes or address contain this, such as a message's id.")
                .query("since", "The earliest time, or an age such as 7d.")
                .query("until", "The end of the period.")
                .query("limit", "The size of the page, up to 1000 (default: 100).")
                .query("before", "The `next` of the page before.");
    }

    @Override
    public synchronized CompletableFuture<?> saw(Deed deed) {
        Instant now = hub.clock().instant();
        if ((deed.event() != Event.VIEW && deed.event() != Event.REFUSED) || length(deed) > LONGEST_REMEMBERED) {
            return store(deed, now);
        }
        Recorded last = recent.get(deed);
        if (last == null || now.isAfter(last.at().plus(REPEAT))) {
            if (recent.size() >= REMEMBERED) {
                recent.clear();
            }
            last = new Recorded(now, store(deed, now));
            recent.put(deed, last);
        }
        return last.stored();
    }

    /** While the journal fails, operators must still be able to look, so the hub's own log stands in. */
    private CompletableFuture<?> store(Deed deed, Instant now) {
        Map<String, String> details = new HashMap<>(deed.notes());
        details.putAll(Map.of(
                "event", deed.event().name(),
                "address", deed.address(),
                "request", deed.request(),
                "status", Integer.toString(deed.status())));
        try {
            return hub.record(new Action(now, deed.by(), "", Logbook.AUDIT, details))
                    .thenApply(id -> true)
                    .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .exceptionally(failure -> LOG.saw(deed).isDone());
        } catch (Unavailable e) {
            return LOG.saw(deed);
        }
    }

    private Found list(Call call) throws IOException {
        call.refuseQueriesOtherThan(operation().queries().keySet());
        int limit = call.limit(PAGE, LARGEST_PAGE);
        Predicate<Deed> wanted = wanted(call);
        Instant now = hub.clock().instant();
        Instant since = requireNonNullElse(call.query("since", text -> Times.parse(text, now)), Instant.MIN);
        Instant until = requireNonNullElse(call.query("until", text -> Times.parse(text, now)), Instant.MAX);
        Chronicle chronicle = hub.logbook().audit();
        long from = Math.min(chronicle.size(), call.number("before", Long.MAX_VALUE));
        List<Entry> entries = new ArrayList<>();
        long[] left = {from};
        int[] room = {PAGE_CHARACTERS};
        chronicle.newestFirst(from, stored -> {
            Entry entry = entry(stored);
            left[0] = entry.at().isBefore(since) ? 0 : left[0] - 1;
            if (!entry.at().isBefore(since) && entry.at().isBefore(until) && wanted.test(entry.deed())) {
                entries.add(entry);
                room[0] -= length(entry.deed());
            }
            return left[0] > 0 && entries.size() < limit && room[0] > 0 && from - left[0] < MOST_READ;
        });
        return new Found(entries, left[0] > 0 ? left[0] : null);
    }

    private static int length(Deed deed) {
        return deed.request().length()
                + deed.notes().values().stream().mapToInt(String::length).sum();
    }

    private static Predicate<Deed> wanted(Call call) {
        String by = Names.typed(call.query("by"));
        String text = Names.typed(call.query("text"));
        Event event = call.query("event", AuditLog::event);
        return deed -> (by.isEmpty() || deed.by().equals(by))
                && (event == null || deed.event() == event)
                && Stream.concat(Stream.of(deed.request(), deed.address()), deed.notes().values().stream())
                        .anyMatch(part -> part.toLowerCase(Locale.ROOT).contains(text));
    }

    private static Entry entry(Stored<Action> stored) {
        Action action = stored.record();
        Map<String, String> notes = new TreeMap<>(action.details());
        return new Entry(
                stored.position(),
                action.at(),
                new Deed(
                        action.by(),
                        requireNonNull(notes.remove("address")),
                        Event.valueOf(requireNonNull(notes.remove("event"))),
                        requireNonNull(notes.remove("request")),
                        Integer.parseInt(requireNonNull(notes.remove("status"))),
                        notes));
    }

    private static Event event(String text) {
        return Stream.of(Event.values())
                .filter(event -> event.toString().equals(text))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("choose one of " + Arrays.toString(Event.values())));
    }
}
