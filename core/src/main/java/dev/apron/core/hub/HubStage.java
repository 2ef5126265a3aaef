package dev.apron.core.hub;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.MissingSecret;
import dev.apron.config.Problem;
import dev.apron.config.SecretRef;
import dev.apron.config.Secrets;
import dev.apron.config.live.Note;
import dev.apron.config.live.Stage;
import dev.apron.config.model.Model;
import dev.apron.config.model.SecretUses;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.outbox.EndpointStatus;
import dev.apron.core.processing.Revision;
import dev.apron.core.settings.Configuration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a change asks of a running hub. */
final class HubStage implements Stage<Configuration> {
    /** The decision that names a {@link Backlog}. */
    static final String BACKLOG = "backlog";

    /** The decision to go on without stored secrets, which nobody can set before the hub runs. */
    static final String SECRETS_FOLLOW = "secretsFollow";

    private final Model<Configuration> model;
    private final Switchboard switchboard;
    private final Secrets secrets;

    HubStage(Model<Configuration> model, Switchboard switchboard, Secrets secrets) {
        this.model = model;
        this.switchboard = switchboard;
        this.secrets = secrets;
    }

    @Override
    public void resume(long revision, Configuration value) {
        switchboard.run(new Revision(revision, value));
    }

    @Override
    public List<Problem> objections(Configuration before, Configuration after, Note note) {
        if (switchboard.isShadow()) {
            // It has no backlog, and is better off without the secrets of the channels that it leaves shut.
            return List.of();
        }
        List<Problem> objections = new ArrayList<>();
        SecretUses.added(model, before, after).forEach((path, ref) -> {
            try {
                var unused = secrets.reveal(ref);
            } catch (MissingSecret e) {
                if (ref.source() == SecretRef.Source.ENVIRONMENT
                        || !note.decisions().containsKey(SECRETS_FOLLOW)) {
                    objections.add(new Problem(path, String.valueOf(e.getMessage())));
                }
            }
        });
        Set<ChannelId> removed = endpoints(before);
        removed.removeAll(endpoints(after));
        if (!removed.isEmpty() && !note.decisions().containsKey(BACKLOG)) {
            switchboard.owed().stream()
                    .filter(status -> removed.contains(status.endpoint()))
                    .forEach(status -> objections.add(undecided(status)));
        }
        return objections;
    }

    @Override
    public Prepared prepare(long revision, Configuration value, Note note) throws InvalidConfiguration {
        // With no decision there was no backlog a moment ago. What has come since is delivered.
        Backlog backlog = Backlog.valueOf(note.decisions().getOrDefault(BACKLOG, Backlog.DELIVER.name()));
        boolean secretsFollow = note.decisions().containsKey(SECRETS_FOLLOW);
        return switchboard.prepare(
                new Revision(revision, value),
                failure -> secretsFollow && failure instanceof MissingSecret,
                backlog,
                note.by());
    }

    @Override
    public void tend() {
        switchboard.tend();
    }

    private static Problem undecided(EndpointStatus status) {
        return Problem.at(
                        "the change removes this endpoint, which has a backlog of " + status.waiting() + " waiting and "
                                + status.parked()
                                + " parked deliveries; run `apron config apply` with --backlog deliver, keep or cancel",
                        "partners",
                        status.endpoint().partner(),
                        "outbound",
                        status.endpoint().name())
                .awaiting(BACKLOG);
    }

    private static Set<ChannelId> endpoints(Configuration configuration) {
        Set<ChannelId> ids = new HashSet<>();
        configuration
                .partners()
                .forEach(
                        (id, partner) -> partner.outbound().keySet().forEach(name -> ids.add(new ChannelId(id, name))));
        return ids;
    }
}
