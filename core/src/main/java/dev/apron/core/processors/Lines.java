package dev.apron.core.processors;

import dev.apron.formats.LineCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Edits a text line by line, and keeps its kind of line end. */
public final class Lines {
    /** A line ends with LF, CR LF, a bare CR or the teletype's CR CR LF. */
    public static final Pattern END = Pattern.compile("\r\r\n|\r\n|\r|\n");

    private Lines() {}

    public static List<String> of(String text) {
        return new ArrayList<>(text.replace("\r\r\n", "\r\n").lines().toList());
    }

    /** Gives the very text back if the lines stay the same. */
    public static String edit(String text, UnaryOperator<List<String>> edit) {
        List<String> lines = List.copyOf(of(text));
        List<String> edited = edit.apply(lines);
        if (edited.equals(lines)) {
            return text;
        }
        String end = LineCursor.lineEndOf(text);
        return String.join(end, edited) + (text.endsWith("\n") || text.endsWith("\r") ? end : "");
    }
}
