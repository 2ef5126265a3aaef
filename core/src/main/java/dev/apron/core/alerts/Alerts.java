package dev.apron.core.alerts;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.apron.config.Registry;
import dev.apron.config.live.Repeater;
import dev.apron.core.channel.AlertReceiver;
import dev.apron.core.channel.Premises;
import dev.apron.core.hub.Changes;
import dev.apron.core.hub.Hub;
import dev.apron.core.live.Live;
import dev.apron.core.settings.Configuration;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches one hub on a thread of its own, and tells the receivers. Thread-safe. */
public final class Alerts implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Alerts.class);
    private static final long SHORTEST_MILLIS = 100;
    private static final long LONGEST_MILLIS = 5000;

    /**
     * An alert as it is listed.
     *
     * @param unsent the receivers that have yet to hear its latest news
     */
    public record Listed(@JsonUnwrapped Alert alert, List<String> unsent) {}

    private final Hub hub;
    private final Changes changes;
    private final Live live;
    private final File data;
    private final Security security;
    private final AlertBook book;
    private final Judge judge;
    private final Heralds heralds;
    private final Repeater rounds;

    public Alerts(
            Hub hub, Changes changes, Live live, Registry registry, Premises premises, Path data, Security security)
            throws IOException {
        this.hub = hub;
        this.changes = changes;
        this.live = live;
        this.data = data.toFile();
        this.security = security;
        book = new AlertBook(registry);
        judge = new Judge(book, new Habits(registry), hub.clock().instant(), this::lastChange);
        heralds = new Heralds(book, premises, hub.clock());
        rounds = new Repeater("alerts", interval(), this::watch);
        rounds.start();
    }

    /** The open ones by harm, and then those that have ended, the latest first. */
    public List<Listed> list() {
        Set<String> receivers = configuration().alerts().receivers().keySet();
        return book.pages().stream()
                .map(page -> new Listed(
                        page.alert(), receivers.stream().filter(page::owes).toList()))
                .sorted(Comparator.comparing(
                        Listed::alert,
                        Comparator.comparing((Alert alert) -> requireNonNullElse(alert.until(), Instant.MAX))
                                .reversed()
                                .thenComparing(Alert::kind)
                                .thenComparing(Alert::since)))
                .toList();
    }

    /** What an operator should see to. Never blocks. */
    public List<String> warnings() {
        return heralds.warnings();
    }

    @Override
    public void close() {
        rounds.close();
        heralds.close();
    }

    private Duration watch() throws InterruptedException {
        try {
            look();
        } catch (RuntimeException e) {
            LOG.warn("The alerts could not be judged this time", e);
        }
        return interval();
    }

    private Duration interval() {
        long millis = configuration().alerts().settle().toMillis() / 4;
        return Duration.ofMillis(Math.min(LONGEST_MILLIS, Math.max(SHORTEST_MILLIS, millis)));
    }

    private void look() throws InterruptedException {
        Configuration configuration = configuration();
        Instant now = hub.clock().instant().truncatedTo(ChronoUnit.MILLIS);
        judge.judge(new Scene(
                now,
                configuration,
                hub.status(),
                live.beat(),
                changes.scheduled(),
                security.expiring(configuration, now),
                new Scene.Space(data.getUsableSpace(), data.getTotalSpace())));
        Map<String, AlertReceiver> receivers =
                hub.switchboard().isShadow() ? Map.of() : configuration.alerts().receivers();
        book.address(receivers.keySet());
        book.save();
        heralds.send(receivers);
    }

    private Alert.@Nullable Change lastChange() {
        try {
            return changes.history().entries(Long.MAX_VALUE, 1).stream()
                    .map(entry -> new Alert.Change(entry.revision(), entry.at(), entry.by()))
                    .findFirst()
                    .orElse(null);
        } catch (IOException e) {
            return null;
        }
    }

    private Configuration configuration() {
        return hub.switchboard().revision().configuration();
    }
}
