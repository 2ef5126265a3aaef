package dev.apron.config.merge;

import dev.apron.config.Problem;
import dev.apron.config.model.YamlWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Two edits of one thing that cannot both hold. A value is null where the thing is absent.
 *
 * @param theirs what is live
 * @param mine what the refused change wants
 */
public record Conflict(
        List<String> path,
        String cause,
        @Nullable JsonNode base,
        @Nullable JsonNode theirs,
        @Nullable JsonNode mine) {
    private static final int LONGEST_VALUE = 400;

    public Problem problem(String remedy) {
        return new Problem(
                path,
                "conflict, " + cause + " (base: " + show(base) + "; theirs: " + show(theirs) + "; mine: " + show(mine)
                        + "); " + remedy);
    }

    private static String show(@Nullable JsonNode value) {
        String text = value == null ? "absent" : YamlWriter.line(value);
        return text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "..." : text;
    }
}
