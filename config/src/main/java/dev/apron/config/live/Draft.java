package dev.apron.config.live;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Problem;
import dev.apron.config.merge.Merge;
import dev.apron.config.model.Document;
import dev.apron.config.model.Model;
import dev.apron.config.model.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An edit that names only the parts that it touches. Each comes with what it was when the editor read it, so a draft
 * may lie for days, and still merges like a file with a {@code baseRevision}.
 */
public record Draft(List<Change> parts) {
    private static final Document SOURCE = Document.named("the draft");
    /** Each part costs a copy of its section's index. */
    private static final int MOST_PARTS = 500;

    /** One part before and after. A side is null where the entry is absent. */
    public record Change(
            List<String> path,
            @Nullable JsonNode base,
            @Nullable JsonNode value) {}

    /** Throws {@link IllegalArgumentException} for a path that the model does not have. */
    public <T> Edit<T> on(Model<T> model, T live) throws InvalidConfiguration {
        if (parts.size() > MOST_PARTS) {
            throw new InvalidConfiguration(
                    "the draft has over " + MOST_PARTS + " parts; split it, or apply a file instead");
        }
        Object base = live;
        Object wanted = live;
        List<Problem> problems = new ArrayList<>();
        for (Change change : parts) {
            Part part = Part.at(model, change.path());
            try {
                base = part.with(base, change.base());
                wanted = part.with(wanted, change.value());
            } catch (InvalidConfiguration e) {
                problems.addAll(e.problems());
            }
        }
        if (!problems.isEmpty()) {
            throw SOURCE.refusal(problems);
        }
        return new Edit<>(model.cast(base), model.cast(wanted), SOURCE);
    }

    /**
     * The same edit as if it had been made on {@code live}, without the parts that it no longer changes.
     *
     * @param winners who has the last word in each conflict, by its path
     */
    public <T> Draft rebased(Model<T> model, T live, Map<List<String>, Merge.Side> winners)
            throws InvalidConfiguration {
        Edit<T> edit = on(model, live);
        Merge.Result<T> merged = Merge.of(model, edit.base(), live, edit.wanted(), winners);
        if (!merged.conflicts().isEmpty()) {
            throw new Conflicting(SOURCE, merged.conflicts(), "choose theirs or mine");
        }
        return new Draft(parts.stream()
                .map(change -> Part.at(model, change.path()))
                .map(part -> new Change(part.path(), part.in(live), part.in(merged.value())))
                .filter(change -> !String.valueOf(change.base()).equals(String.valueOf(change.value())))
                .toList());
    }
}
