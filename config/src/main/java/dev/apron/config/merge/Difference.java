package dev.apron.config.merge;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.apron.config.Problem;
import dev.apron.config.model.YamlWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One thing in which two configurations differ.
 *
 * @param before null if it was absent; for a move, the place that it had, counted from 1
 */
public record Difference(
        Kind kind,
        List<String> path,
        @Nullable JsonNode before,
        @Nullable JsonNode after) {
    public enum Kind {
        /** It was absent, or at its default. */
        @JsonProperty("added")
        ADDED,
        @JsonProperty("removed")
        REMOVED,
        @JsonProperty("changed")
        CHANGED,
        @JsonProperty("moved")
        MOVED
    }

    /** One line that starts with +, - or ~. */
    @JsonProperty("text")
    @Override
    public String toString() {
        String place = Problem.dotted(path) + ": ";
        if (before == null || after == null) {
            return (after == null ? "- " : "+ ") + place + show(after == null ? before : after);
        }
        return "~ " + place
                + (kind == Kind.MOVED
                        ? "moved from place " + before + " to " + after
                        : show(before) + " -> " + show(after));
    }

    private static String show(@Nullable JsonNode value) {
        return value == null ? "" : YamlWriter.line(value);
    }
}
