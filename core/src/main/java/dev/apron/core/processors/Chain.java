package dev.apron.core.processors;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.apron.core.journal.MessageRecord.Change;
import dev.apron.core.processing.Recall;
import dev.apron.core.processors.Processor.Scope;
import dev.apron.formats.Loss;
import dev.apron.formats.Messages;
import dev.apron.formats.convert.Conversion;
import dev.apron.formats.convert.Converter;
import dev.apron.formats.model.Unknown.Family;
import dev.apron.formats.xml.Dispatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a message through a list of processors, and records what each one changed. */
public final class Chain {
    /** The messages of a batch after these are read anew for each step. */
    private static final int KEPT_READ = 100;

    private final Situation situation;
    private @Nullable RuntimeException recallFailure;
    private int messages = 1;
    private long growth;
    private int writings;

    /**
     * A message between two steps.
     *
     * @param editor the last step that changed it
     * @param chosen whether the condition of the step at hand holds for it
     */
    private record Item(Processed state, String editor, boolean chosen) {
        static Item passing(Draft draft, List<Change> changes, String editor) {
            return new Item(new Processed(draft, changes, Verdict.PASS, null), editor, true);
        }

        Draft draft() {
            return state.draft();
        }

        boolean goesOn() {
            return state.verdict() == Verdict.PASS;
        }

        Item then(Draft draft, List<Change> more, String by) {
            List<Change> changes = new ArrayList<>(state.changes());
            changes.addAll(more);
            return new Item(new Processed(draft, changes, state.verdict(), state.reason()), by, chosen);
        }

        Item stopped(Verdict verdict, String reason) {
            return new Item(new Processed(draft(), state.changes(), verdict, reason), editor, chosen);
        }
    }

    private Chain(Situation given) {
        this.situation = new Situation(given.now(), given.from(), given.to(), given.hub(), watched(given.recall()));
    }

    /**
     * Gives at least one result, each a single message, in order. Throws only what the situation's recall throws.
     *
     * @param applies whether a step's condition holds for a message
     */
    public static <S extends Step> List<Processed> apply(
            List<S> steps, BiPredicate<S, Draft> applies, Draft draft, Situation situation) {
        Chain chain = new Chain(situation);
        List<Item> items = List.of(Item.passing(draft, List.of(), ""));
        for (S step : steps) {
            items = chain.take(step, item -> applies.test(step, item.draft()), items);
        }
        items = each(each(items, chain::written), chain::apart);
        return items.size() == 1
                ? List.of(items.get(0).state)
                : items.stream().map(Item::state).toList();
    }

    private List<Item> take(Step step, Predicate<Item> applies, List<Item> given) {
        Scope scope = step.processor().scope();
        List<Item> items = scope == Scope.INPUT ? given : each(given, this::apart);
        items = each(items, item -> List.of(new Item(item.state, item.editor, applies.test(item))));
        if (scope != Scope.FIELDS) {
            items = each(items, item -> item.chosen ? written(item) : List.of(item));
        }
        if (step.processor() instanceof Joiner joiner && items.size() > 1) {
            items = joined(step.id(), joiner, items);
        }
        return each(items, item -> item.chosen ? run(step, item) : List.of(item));
    }

    private static List<Item> each(List<Item> items, Function<Item, List<Item>> action) {
        if (items.size() == 1) {
            return items.get(0).goesOn() ? action.apply(items.get(0)) : items;
        }
        List<Item> results = new ArrayList<>(items.size());
        for (Item item : items) {
            List<Item> next = item.goesOn() ? action.apply(item) : List.of(item);
            if (results.size() >= KEPT_READ) {
                item.draft().forgetReading();
                next.forEach(result -> result.draft().forgetReading());
            }
            results.addAll(next);
        }
        return results;
    }

    /** A store that is down is no fault of the message, so its failure must not become a hold. */
    private Recall watched(Recall recall) {
        return memo -> {
            try {
                return recall.find(memo);
            } catch (RuntimeException e) {
                recallFailure = e;
                throw e;
            }
        };
    }

    /** Holds the messages as they are if the work fails. Errors of linking come from plug-ins built for another version. */
    private List<Item> guarded(String by, List<Item> items, Supplier<List<Item>> work) {
        List<Item> results;
        try {
            results = work.get();
        } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
            boolean worded = e instanceof IllegalArgumentException && e.getMessage() != null;
            String reason = "Processor " + by + " failed: " + (worded ? e.getMessage() : e) + ".";
            results = items.stream()
                    .map(item -> item.stopped(Verdict.HOLD, reason))
                    .toList();
        }
        if (recallFailure != null) {
            throw recallFailure;
        }
        return results;
    }

    private List<Item> run(Step step, Item item) {
        String by = step.id();
        return guarded(by, List.of(item), () -> {
            if (hasTooManyLines(item.draft())) {
                throw new IllegalArgumentException("the text has over 300,000 lines; send it in smaller pieces");
            }
            Outcome outcome = step.processor().apply(item.draft(), situation);
            if (outcome instanceof Outcome.Stop stop) {
                Item last = stop.draft().isWritten() ? changed(by, item, stop.draft()) : item;
                return List.of(last.stopped(stop.verdict(), "Processor " + by + ": " + stop.reason() + "."));
            }
            List<Draft> drafts = outcome instanceof Outcome.Several several
                    ? several.drafts()
                    : List.of((Draft) Objects.requireNonNull(outcome, "it returned nothing"));
            count(item, drafts);
            return drafts.size() == 1 ? List.of(changed(by, item, drafts.get(0))) : divided(by, item, drafts);
        });
    }

    private static boolean hasTooManyLines(Draft draft) {
        return draft.bytes().length > Messages.MAX_LINES
                && Messages.hasTooManyLines(new String(draft.bytes(), ISO_8859_1));
    }

    private Item changed(String by, Item item, Draft draft) {
        return draft == item.draft()
                ? item
                : item.then(draft, new Changes(by, situation.to()).between(item.draft(), draft), by);
    }

    private List<Item> divided(String by, Item item, List<Draft> drafts) {
        List<Item> parts = parts(item, drafts);
        for (int i = 0; i < parts.size(); i++) {
            Change split = new Change(by, situation.to(), "split", "message", "", (i + 1) + " of " + parts.size());
            parts.set(i, parts.get(i).then(parts.get(i).draft(), List.of(split), by));
        }
        if (situation.to() != null) {
            return parts;
        }
        // Before routing each part gets a record of its own, so it needs its own text even if it is held later.
        List<Item> written = each(parts, this::written);
        return written.stream()
                .filter(part -> !part.goesOn())
                .findFirst()
                .map(failed -> List.of(item.stopped(Verdict.HOLD, Objects.toString(failed.state.reason()))))
                .orElse(written);
    }

    /** A joined message stands where the last of its group stood, so that it overtakes nothing. */
    private List<Item> joined(String by, Joiner joiner, List<Item> items) {
        Map<Object, List<Item>> groups = new HashMap<>();
        List<Item> sorted = each(
                items,
                item -> guarded(by, List.of(item), () -> {
                    Object key = item.chosen ? joiner.group(item.draft()) : null;
                    if (key != null) {
                        groups.computeIfAbsent(key, k -> new ArrayList<>()).add(item);
                    }
                    return List.of(item);
                }));
        IdentityHashMap<Item, List<Item>> replacements = new IdentityHashMap<>();
        for (List<Item> group : groups.values()) {
            List<Item> results = group.size() == 1 ? group : guarded(by, group, () -> merged(by, joiner, group));
            for (int i = 0, gone = group.size() - results.size(); i < group.size(); i++) {
                replacements.put(group.get(i), i < gone ? List.of() : List.of(results.get(i - gone)));
            }
        }
        return each(sorted, item -> replacements.getOrDefault(item, List.of(item)));
    }

    private List<Item> merged(String by, Joiner joiner, List<Item> group) {
        Draft whole = joiner.join(group.stream().map(Item::draft).toList(), situation);
        if (whole == null) {
            return group;
        }
        List<Change> changes = new ArrayList<>();
        group.forEach(item -> changes.addAll(item.state.changes()));
        changes.add(new Change(by, situation.to(), "joined", "message", group.size() + " messages", "1 message"));
        return List.of(Item.passing(whole, changes, by));
    }

    /** One input may not grow without end, whichever processors multiply it. */
    private void count(Item item, List<Draft> drafts) {
        long more = -item.draft().bytes().length;
        for (Draft draft : drafts) {
            more += draft.isWritten() || drafts.size() == 1 ? draft.bytes().length : 0;
        }
        if (messages + drafts.size() - 1 > Messages.MAX_MESSAGES || growth + more > Messages.MAX_BYTES) {
            throw new IllegalArgumentException(
                    "the input would grow by more than 8 MiB or past 10,000 messages; send smaller batches");
        }
        messages += drafts.size() - 1;
        growth += more;
    }

    private List<Item> apart(Item item) {
        List<Draft> drafts = item.draft().isWritten() ? item.draft().messages() : List.of();
        return drafts.size() <= 1 ? List.of(item) : parts(item, drafts);
    }

    /** What was done to the whole, and what links it to others, is recorded once, with its first message. */
    private static List<Item> parts(Item whole, List<Draft> drafts) {
        List<Item> parts = new ArrayList<>(drafts.size());
        for (Draft draft : drafts) {
            parts.add(
                    parts.isEmpty()
                            ? Item.passing(draft, whole.state.changes(), whole.editor)
                            : Item.passing(draft.unlinkedFrom(whole.draft()), List.of(), whole.editor));
        }
        return parts;
    }

    private List<Item> written(Item item) {
        Draft draft = item.draft();
        if (draft.isWritten()) {
            return List.of(item);
        }
        boolean converting = draft.target() != null;
        String by = converting ? draft.format().toString() : item.editor;
        return guarded(by, List.of(item), () -> {
            Conversion conversion =
                    Converter.convert(draft.message(), draft.content(), draft.format(), dispatch(draft));
            if (conversion instanceof Conversion.Converted converted) {
                List<Change> losses = converted.losses().stream()
                        .map(loss -> change(by, loss))
                        .toList();
                // XML and JSON carry their own addresses.
                boolean bare = converting && draft.format().family() != Family.IMP;
                List<Draft> drafts = bare
                        ? converted.messages().stream().map(draft::withBytes).toList()
                        : draft.withBodies(converted.messages());
                for (int i = 0; i < converted.readings().size(); i++) {
                    drafts.get(i).knownAs(converted.readings().get(i));
                }
                return parts(item.then(draft, losses, by), drafts);
            }
            String reason = ((Conversion.Refused) conversion).reason();
            return List.of(
                    converting
                            ? item.stopped(Verdict.REFUSE, reason)
                            : item.stopped(
                                    Verdict.HOLD,
                                    "The message cannot be written after processor " + by + ". " + reason));
        });
    }

    private Dispatch dispatch(Draft draft) {
        String id =
                situation.now().toEpochMilli() + "-" + Integer.toHexString(Arrays.hashCode(draft.bytes()) + writings++);
        return new Dispatch(id, situation.now(), draft.senders(), draft.recipients());
    }

    private Change change(String by, Loss loss) {
        boolean assumed = loss.kind() == Loss.Kind.ASSUMED;
        return new Change(
                by,
                situation.to(),
                loss.kind().name().toLowerCase(Locale.ROOT),
                loss.path(),
                assumed ? "" : loss.value(),
                assumed ? loss.value() : "");
    }
}
