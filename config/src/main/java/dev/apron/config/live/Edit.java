package dev.apron.config.live;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Problem;
import dev.apron.config.history.History;
import dev.apron.config.merge.Conflict;
import dev.apron.config.merge.Diff;
import dev.apron.config.merge.Difference;
import dev.apron.config.merge.Merge;
import dev.apron.config.model.Document;
import dev.apron.config.model.Group;
import dev.apron.config.model.Model;
import dev.apron.config.model.Setting;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What somebody wants: whatever differs between {@code base} and {@code wanted}, and nothing else.
 *
 * @param source gives problems their lines
 */
public record Edit<T>(T base, T wanted, Document source) {
    /** The changes since the document's {@code baseRevision}. Without one it can only add. */
    public static <T> Edit<T> of(History<T> history, Document document) throws IOException, InvalidConfiguration {
        Model<T> model = history.storage().model();
        History.Numbered<T> live = history.latest();
        OptionalLong base = document.baseRevision();
        if (base.isEmpty()) {
            return adding(model, live.value(), document, "to change it, edit an export, which has a baseRevision");
        }
        if (base.getAsLong() > live.number()) {
            throw document.refusal(List.of(Problem.at(
                    "the latest revision here is " + live.number() + "; check that this is the right hub, or remove"
                            + " this line to add what the file holds",
                    Document.BASE_REVISION)));
        }
        return new Edit<>(history.at(base.getAsLong()), model.bind(document), document);
    }

    /** Takes back what one revision changed, and keeps what came after it. */
    public static <T> Edit<T> undoing(History<T> history, long revision) throws IOException, InvalidConfiguration {
        T after = history.at(revision);
        if (revision <= 1) {
            throw new InvalidConfiguration("to take back revision " + revision + " would leave nothing; to go back to"
                    + " it, run `apron config revert --to " + revision + "`");
        }
        return new Edit<>(after, history.at(revision - 1), Document.named("taking back revision " + revision));
    }

    /** Takes back all that came after a revision. */
    public static <T> Edit<T> backTo(History<T> history, long revision) throws IOException, InvalidConfiguration {
        return new Edit<>(
                history.latest().value(), history.at(revision), Document.named("going back to revision " + revision));
    }

    /** Adds what the document holds. If that would change anything that is set, it is refused with the remedy. */
    public static <T> Edit<T> adding(Model<T> model, T live, Document document, String remedy)
            throws InvalidConfiguration {
        T wanted = model.extend(live, document);
        List<Conflict> conflicts = Diff.between(model, live, wanted).stream()
                .filter(change -> change.kind() != Difference.Kind.ADDED)
                .map(change -> new Conflict(
                        change.path(),
                        change.kind() == Difference.Kind.MOVED
                                ? "this file can only add, and this has another place"
                                : "this file can only add, and this is set",
                        null,
                        change.before(),
                        change.after()))
                .toList();
        if (!conflicts.isEmpty()) {
            throw new Conflicting(document, conflicts, remedy);
        }
        return new Edit<>(live, wanted, document);
    }

    /** Merges, then validates the whole, since two valid edits can make an invalid result. */
    public T onto(Model<T> model, T live) throws InvalidConfiguration {
        Merge.Result<T> merged = Merge.of(model, base, live, wanted);
        if (!merged.conflicts().isEmpty()) {
            throw new Conflicting(
                    source, merged.conflicts(), "export the live configuration, and make your edit there");
        }
        List<Problem> problems = model.validate(merged.value());
        if (!problems.isEmpty()) {
            List<Problem> blamingTheEdit = model.validate(editedLast(model, live, merged.value()));
            refuse(blamingTheEdit.isEmpty() ? problems : blamingTheEdit);
        }
        return merged.value();
    }

    /** Of two entries that claim one thing the later is blamed, and that should be the one that was edited. */
    private static <T> T editedLast(Model<T> model, T live, T merged) {
        Group root = model.shape();
        @Nullable Object[] sections = new Object[root.settings().size()];
        for (int i = 0; i < sections.length; i++) {
            Setting section = root.settings().get(i);
            sections[i] = section.in(merged);
            if (sections[i] instanceof Map<?, ?> entries && section.in(live) instanceof Map<?, ?> before) {
                Map<Object, Object> ordered = new LinkedHashMap<>(entries);
                ordered.entrySet().removeIf(entry -> !entry.getValue().equals(before.get(entry.getKey())));
                ordered.putAll(entries);
                sections[i] = ordered;
            }
        }
        return model.cast(root.create(sections));
    }

    void refuse(List<Problem> problems) throws InvalidConfiguration {
        if (!problems.isEmpty()) {
            throw source.refusal(problems);
        }
    }
}
