package dev.apron.formats.model;

import dev.apron.formats.Content;
import java.util.List;

/**
 * Something that a reader did not understand. Its own family writes it back, and the others report it as dropped.
 *
 * @param position where it stood, in terms that the family chooses
 */
public record Unknown(Family family, String position, String text) implements Editable<Unknown> {
    /** Ends the position of unread text that may hold numbers, pieces, weights, or security or customs data. */
    public static final String ESSENTIAL = ", essential";

    /** Whether a writer must refuse, since the message would be false without this. */
    public boolean essential() {
        return position.endsWith(ESSENTIAL);
    }

    /** The unknown parts of any content. */
    public static List<Unknown> in(Content content) {
        Shape shape = Shape.of(content.getClass());
        int index = shape.names().indexOf("unknown");
        return index >= 0 && shape.value(content, index) instanceof List<?> list && !list.isEmpty()
                ? list.stream().map(Unknown.class::cast).toList()
                : List.of();
    }

    public enum Family {
        IMP,
        XML,
        ONE_RECORD
    }
}
