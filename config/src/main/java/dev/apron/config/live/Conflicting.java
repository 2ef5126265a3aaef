package dev.apron.config.live;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.merge.Conflict;
import dev.apron.config.model.Document;
import java.util.List;

/** A change that does not merge. */
public final class Conflicting extends InvalidConfiguration {
    private final List<Conflict> conflicts;

    Conflicting(Document source, List<Conflict> conflicts, String remedy) {
        this(
                source.refusal(conflicts.stream()
                        .map(conflict -> conflict.problem(remedy))
                        .toList()),
                conflicts);
    }

    private Conflicting(InvalidConfiguration refusal, List<Conflict> conflicts) {
        super(refusal.reasons(), refusal.problems());
        this.conflicts = List.copyOf(conflicts);
    }

    public List<Conflict> conflicts() {
        return conflicts;
    }
}
