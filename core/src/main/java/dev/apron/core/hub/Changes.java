package dev.apron.core.hub;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Problem;
import dev.apron.config.Registry;
import dev.apron.config.SecretRef;
import dev.apron.config.Words;
import dev.apron.config.history.History;
import dev.apron.config.history.Migration;
import dev.apron.config.history.Storage;
import dev.apron.config.live.Alarm;
import dev.apron.config.live.Edit;
import dev.apron.config.live.FutureChange;
import dev.apron.config.live.LiveConfiguration;
import dev.apron.config.live.Note;
import dev.apron.config.live.Outcome;
import dev.apron.config.live.StartupFile;
import dev.apron.config.model.Document;
import dev.apron.config.model.Model;
import dev.apron.config.model.SecretUses;
import dev.apron.config.secrets.Vault;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.settings.Configuration;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All ways to change a running hub: its configuration, now or later, and its secrets. Thread-safe; calls block. */
public final class Changes implements AutoCloseable {
    /** One for each release that stores the configuration differently, oldest first. */
    public static final List<Migration> MIGRATIONS = List.of();

    private static final Logger LOG = LoggerFactory.getLogger(Changes.class);

    /**
     * How an edit is to be made.
     *
     * @param at null for now
     */
    public record Terms(
            String by,
            String comment,
            @Nullable Instant at,
            @Nullable Backlog backlog,
            boolean dryRun) {
        private Note note(@Nullable Backlog decided) {
            return new Note(by, comment, decided == null ? Map.of() : Map.of(HubStage.BACKLOG, decided.name()));
        }
    }

    private final Hub hub;
    private final Vault vault;
    private final LiveConfiguration<Configuration> live;
    private final List<String> fileWarnings;
    private final Alarm alarm;

    private Changes(Hub hub, Vault vault, LiveConfiguration<Configuration> live, List<String> fileWarnings) {
        this.hub = hub;
        this.vault = vault;
        this.live = live;
        this.fileWarnings = fileWarnings;
        this.alarm = Alarm.start(live, hub.clock());
    }

    /**
     * Sets the hub going on its stored revision, with the changes that fell due while it was down and those of the file.
     *
     * @throws InvalidConfiguration if the file is refused and the hub has no revision to serve instead
     */
    public static Changes start(
            Hub hub, Registry registry, Vault vault, Model<Configuration> model, @Nullable Path file)
            throws IOException, InvalidConfiguration {
        History<Configuration> history = History.open(new Storage<>(model, MIGRATIONS), registry);
        var live =
                LiveConfiguration.resume(history, registry, new HubStage(model, hub.switchboard(), vault), hub.clock());
        live.applyDue();
        List<String> warnings = file == null ? List.of() : submit(live, registry, file);
        hub.switchboard().start();
        return new Changes(hub, vault, live, warnings);
    }

    private static List<String> submit(LiveConfiguration<Configuration> live, Registry registry, Path file)
            throws IOException, InvalidConfiguration {
        try {
            Note note = new Note("serve", file.toString(), Map.of(HubStage.SECRETS_FOLLOW, "true"));
            StartupFile.submit(live, registry, Document.parse(file), note);
            return List.of();
        } catch (InvalidConfiguration e) {
            long revision = live.history().latest().number();
            if (revision == 0) {
                throw e;
            }
            List<String> warnings = e.reasons().stream()
                    .map(reason ->
                            "the hub started on revision " + revision + ", since its file was refused: " + reason)
                    .toList();
            warnings.forEach(warning -> LOG.error("{}", warning));
            return warnings;
        }
    }

    public History<Configuration> history() {
        return live.history();
    }

    public Model<Configuration> model() {
        return history().storage().model();
    }

    public Outcome make(Edit<Configuration> edit, Terms terms) throws IOException, InvalidConfiguration {
        Note note = terms.note(terms.backlog());
        Instant at = terms.at();
        if (terms.dryRun()) {
            return live.dryRun(edit, note, at);
        }
        if (at == null) {
            return live.apply(edit, note);
        }
        if (terms.backlog() == null) {
            // A backlog that is there now needs a decision. One delivery that is under way at midnight must not.
            live.dryRun(edit, note, at);
            note = terms.note(Backlog.DELIVER);
        }
        return live.schedule(edit, note, at);
    }

    public List<FutureChange> scheduled() {
        return live.futureChanges();
    }

    /** Gives the future changes that are blocked without it. */
    public List<FutureChange> cancel(String id, String by) throws IOException, InvalidConfiguration {
        return live.cancel(id, by);
    }

    public List<Vault.Label> secrets() {
        return vault.labels();
    }

    /** Also starts the channels that lacked it, and lets the endpoints that use it try again at once. */
    public Vault.Label setSecret(String name, String value, Duration overlap, String by)
            throws IOException, InvalidConfiguration {
        Vault.Label label = vault.set(name, value, overlap, by);
        LOG.info("The secret {} is at version {}, by {}", name, label.version(), Words.quote(by));
        live.tend();
        live.recheck();
        // Only these: another try at an endpoint whose password is still wrong could lock its account.
        hub.wakeEndpoints(uses(name).stream()
                .filter(path -> path.size() > 3 && path.get(2).equals("outbound"))
                .map(path -> new ChannelId(path.get(1), path.get(3)))
                .toList());
        return label;
    }

    /** False if there is no such secret. */
    public boolean removeSecret(String name, String by) throws IOException, InvalidConfiguration {
        List<List<String>> uses = uses(name);
        if (!uses.isEmpty()) {
            throw new InvalidConfiguration(
                    "the secret " + name + " is used by " + Problem.dotted(uses.get(0)) + "; change that first");
        }
        for (var change : live.futureSecrets().entrySet()) {
            List<List<String>> later = uses(name, change.getValue());
            if (!later.isEmpty()) {
                throw new InvalidConfiguration("the secret " + name + " is used by " + Problem.dotted(later.get(0))
                        + " in the future change " + change.getKey() + "; cancel that first");
            }
        }
        boolean removed = vault.remove(name);
        if (removed) {
            LOG.info("The secret {} is removed, by {}", name, Words.quote(by));
            live.recheck();
        }
        return removed;
    }

    /** What an operator should see to. Never blocks. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(fileWarnings);
        if (hub.switchboard().isShadow()) {
            warnings.add("this is a shadow hub, which sends and bills nothing");
        }
        hub.switchboard().troubles().forEach(trouble -> warnings.add(trouble.toString()));
        for (FutureChange change : scheduled()) {
            String verb = change.state() == FutureChange.State.FAILED ? " has failed: " : " is blocked: ";
            change.reasons().forEach(reason -> warnings.add("the future change for " + change.at() + verb + reason));
        }
        return warnings;
    }

    private List<List<String>> uses(String name) {
        return uses(name, SecretUses.in(model(), history().latest().value()));
    }

    private static List<List<String>> uses(String name, Map<List<String>, SecretRef> references) {
        return references.entrySet().stream()
                .filter(use -> use.getValue().source() == SecretRef.Source.STORE
                        && use.getValue().name().equals(name))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Waits for a change that is under way, and takes no more. */
    @Override
    public void close() {
        alarm.close();
        live.close();
    }
}
