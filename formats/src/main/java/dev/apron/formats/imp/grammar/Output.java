package dev.apron.formats.imp.grammar;

import dev.apron.formats.Ascii;
import dev.apron.formats.Content;
import dev.apron.formats.Loss;
import dev.apron.formats.Writing;
import dev.apron.formats.model.Unknown;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes one message. Parts try themselves out and are undone where they do not fit. Every value that none of them
 * takes is reported, so a description cannot lose one silently.
 */
final class Output {
    static final String LINE_END = "\r\n";
    private static final int LINE_LENGTH = 69;
    /** Bounds the memory that a report of losses can take. */
    private static final int MOST_LOSSES = 100_000;

    private final Layout layout;
    private final Source message;
    private final StringBuilder text = new StringBuilder(1024);
    /** For each list, the element that is being written. */
    private final @Nullable Source[] current;

    private final List<Taken> journal = new ArrayList<>();
    private final List<Lost> lost = new ArrayList<>();
    /** Why a value, or an element with all its values, could not be written. */
    private final Map<String, Supplier<String>> reasons = new HashMap<>();

    private @Nullable Obstacle obstacle;
    private int lineStart;
    private int lineNumber;
    private boolean leaveElement;

    record Mark(int length, int journal, int lost, int lineStart, int lineNumber) {}

    private record Taken(Source source, int component) {}

    private record Lost(Loss loss, String written) {}

    /** What stopped the attempt that got furthest. */
    private record Obstacle(int reached, Supplier<String> reason) {}

    Output(Layout layout, Content content) {
        this.layout = layout;
        message = new Source(content, null, 0, -1);
        current = new Source[layout.root.recordCount()];
        current[0] = message;
    }

    @SuppressWarnings("unchecked") // The model declares it so.
    Writing write(List<Loss> earlier) {
        List<Unknown> unknown =
                new ArrayList<>((List<Unknown>) Objects.requireNonNull(message.values[layout.unknown.component]));
        message.values[layout.unknown.component] = null;
        for (Unknown unread : unknown) {
            if (unread.essential()) {
                return refused("part of the original could not be read: " + Ascii.quote(unread.text()));
            }
        }
        if (!layout.description.write(this)) {
            return refused(obstacle == null ? "it is incomplete" : obstacle.reason.get());
        }
        message.forEachLeft(this::dropped);
        if (lost.size() > MOST_LOSSES) {
            return refused("more than 100,000 values would be lost");
        }
        List<Loss> losses = new ArrayList<>(earlier);
        for (Lost one : lost) {
            Loss loss = one.loss;
            if (Essentials.areLost(loss.path(), loss.value(), one.written)) {
                return refused(reasonFor(one) + ". Such data is never cut, changed or dropped");
            }
            losses.add(loss);
        }
        String whole = Anchors.restore(text.toString(), unknown);
        unknown.forEach(left -> losses.add(Loss.dropped("unknown (" + left.position() + ")", left.text())));
        return new Writing.Written(whole, List.copyOf(losses));
    }

    private Writing refused(String reason) {
        return new Writing.Refused("The message cannot be written as " + layout.name + ": " + reason
                + ". Correct the original, or choose another format or version.");
    }

    private String reasonFor(Lost one) {
        String path = one.loss.path();
        String value = path + " " + Ascii.quote(one.loss.value());
        if (one.loss.kind() == Loss.Kind.SHORTENED) {
            return value + " would become " + Ascii.quote(one.written);
        }
        for (int end = path.length(); end > 0; end = path.lastIndexOf('.', end - 1)) {
            Supplier<String> reason = reasons.get(path.substring(0, end));
            if (reason != null) {
                return reason.get();
            }
        }
        return "it has no place or room for " + value;
    }

    Mark mark() {
        return new Mark(text.length(), journal.size(), lost.size(), lineStart, lineNumber);
    }

    void rewind(Mark mark) {
        text.setLength(mark.length);
        while (journal.size() > mark.journal) {
            Taken taken = journal.remove(journal.size() - 1);
            taken.source.taken[taken.component]--;
        }
        while (lost.size() > mark.lost) {
            lost.remove(lost.size() - 1);
        }
        lineStart = mark.lineStart;
        lineNumber = mark.lineNumber;
    }

    /** Writes a part if it fits and has a value to show. */
    boolean attempt(Part part) {
        Mark mark = mark();
        Obstacle before = obstacle;
        boolean written = part.write(this) && journal.size() > mark.journal;
        if (!written) {
            rewind(mark);
        }
        obstacle = before;
        return written;
    }

    /** Writes the next element of a list that can be written. An empty body stands for an element that is empty. */
    boolean element(Place list, Part body) {
        Source holder = sourceOf(list.holder());
        for (Object value = peek(list); holder != null && value != null; value = peek(list)) {
            Source element = new Source(value, holder, list.component, holder.taken[list.component]);
            current[list.index] = element;
            Mark mark = mark();
            Obstacle before = obstacle;
            obstacle = null;
            leaveElement = false;
            boolean written = body.write(this);
            if (written && (journal.size() > mark.journal || (text.length() == mark.length && element.isEmpty()))) {
                element.forEachLeft(this::dropped);
                take(list);
                obstacle = before;
                return true;
            }
            boolean forLater = leaveElement || (written && text.length() == mark.length);
            leaveElement = false;
            rewind(mark);
            Obstacle own = obstacle;
            obstacle = before == null || (own != null && own.reached > before.reached) ? own : before;
            if (forLater) {
                return false;
            }
            if (own != null) {
                reasons.put(holder.pathOf(list.component), own.reason);
            }
            skip(list, value);
        }
        return lacks(list);
    }

    /** Ends an element's attempt without dropping it, since a later line will take it. */
    boolean leaveElement() {
        leaveElement = true;
        return false;
    }

    private @Nullable Source sourceOf(Place record) {
        if (record.isList || record.parent == null) {
            return current[record.index];
        }
        Source holder = sourceOf(record.parent);
        return holder == null ? null : holder.child(record.component);
    }

    private Source holderOf(Place place) {
        return Objects.requireNonNull(sourceOf(place.holder()));
    }

    @Nullable
    Object peek(Place place) {
        Source holder = sourceOf(place.holder());
        return holder == null ? null : holder.peek(place.component);
    }

    @Nullable
    Object inPreviousElement(Place place) {
        Place list = place.holder();
        Source holder = holderOf(list);
        List<?> elements = (List<?>) Objects.requireNonNull(holder.values[list.component]);
        return list.shape().value(elements.get(holder.taken[list.component] - 1), place.component);
    }

    void take(Place place) {
        Source holder = holderOf(place);
        holder.taken[place.component]++;
        journal.add(new Taken(holder, place.component));
    }

    /** Takes a record if it is there and all its values are written. */
    boolean takeExhausted(Place record) {
        Source source = sourceOf(record);
        if (source == null || !isExhausted(source)) {
            return false;
        }
        take(record);
        return true;
    }

    private static boolean isExhausted(Source source) {
        List<String> left = new ArrayList<>();
        source.forEachLeft((path, value) -> left.add(path));
        return left.isEmpty();
    }

    /** Drops the next element of a list. */
    void skip(Place list, Object value) {
        Source holder = holderOf(list);
        holder.forEachIn(value, list.component, holder.taken[list.component], this::dropped);
        take(list);
    }

    @SuppressWarnings("unchecked") // A description names only lists of text here.
    void rearrange(Place list, UnaryOperator<List<String>> fit) {
        Source holder = sourceOf(list.holder());
        if (holder != null && holder.taken[list.component] == 0) {
            holder.values[list.component] =
                    fit.apply((List<String>) Objects.requireNonNull(holder.values[list.component]));
        }
    }

    private void lose(Loss loss, String written) {
        if (lost.size() <= MOST_LOSSES) {
            lost.add(new Lost(loss, written));
        }
    }

    private void dropped(String path, String value) {
        lose(Loss.dropped(path, value), "");
    }

    void shortened(Place place, Object value, String written) {
        lose(Loss.shortened(pathOf(place), Source.show(value)), written);
    }

    boolean assume(Place place, String value) {
        lose(Loss.assumed(pathOf(place), value), value);
        append(value);
        return true;
    }

    /** Notes that a value does not suit its form. */
    void unfit(Place place, Object value, Form form) {
        String path = pathOf(place);
        Supplier<String> reason = () -> path + " " + Ascii.quote(Source.show(value)) + " is not " + form.description();
        // A word that does not match only tells one alternative from another.
        if (!(form instanceof CodeForms.OneOf || form instanceof CodeForms.OtherStatus)) {
            reasons.put(path, reason);
        }
        stop(reason);
    }

    /** Notes that a value is absent, which matters only if a mandatory part fails for it. */
    boolean lacks(Place place) {
        if (obstacle == null || text.length() > obstacle.reached) {
            Place absent = place;
            while (sourceOf(absent.holder()) == null) {
                absent = absent.holder();
            }
            Source holder = holderOf(absent);
            int component = absent.component;
            stop(() -> holder.pathOf(component) + " is missing");
        }
        return false;
    }

    private void stop(Supplier<String> reason) {
        if (obstacle == null || text.length() > obstacle.reached) {
            obstacle = new Obstacle(text.length(), reason);
        }
    }

    private String pathOf(Place place) {
        Source holder = sourceOf(place.holder());
        return holder == null ? place.path() : holder.pathOf(place.component);
    }

    void append(String piece) {
        text.append(piece);
    }

    boolean endLine() {
        lineStart = text.append(LINE_END).length();
        obstacle = null;
        return true;
    }

    boolean lineIsTooLong() {
        return text.length() - lineStart > LINE_LENGTH;
    }

    int nextLineNumber() {
        return ++lineNumber;
    }
}
