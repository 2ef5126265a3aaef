package dev.apron.bench.archive;

import dev.apron.bench.hub.HubScenario;
import dev.apron.bench.rig.Loopback;
import dev.apron.config.InvalidConfiguration;
import dev.apron.config.history.Entry;
import dev.apron.config.history.History;
import dev.apron.config.history.Storage;
import dev.apron.config.model.Model;
import dev.apron.core.follower.Follower;
import dev.apron.core.hub.Changes;
import dev.apron.core.journal.Archive;
import dev.apron.core.journal.JournalRecord;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Progress;
import dev.apron.core.journal.RecordFormat;
import dev.apron.core.journal.Stored;
import dev.apron.core.ledger.Terms;
import dev.apron.core.processing.Revision;
import dev.apron.core.settings.Configuration;
import dev.apron.core.sql.Tabulating;
import dev.apron.core.store.Store;
import dev.apron.store.embedded.EmbeddedStore;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Writes an archive's journal without a hub, which is several times as fast, and the same rows for PostgreSQL. */
final class Filling {
    static final String TARIFF = "standard";

    private static final int SAMPLES = 4000;
    private static final int DAYS_AHEAD = 3;

    private final Store store;
    private final Follower rows;
    private final List<Kept.Sample> samples = new ArrayList<>();
    private final long betweenSamples;
    private Position next;
    private long left;
    private long nextSample;

    private Filling(Store store, Follower rows, Instant start, long messages) {
        this.store = store;
        this.rows = rows;
        this.betweenSamples = messages / SAMPLES;
        this.next = new Position(Position.START.nextEpoch(start), 1);
        this.left = messages;
        this.nextSample = messages;
    }

    static void fill(Kept kept, Instant end, int days, int perDay) throws IOException, InvalidConfiguration {
        Files.createDirectories(kept.folder());
        String yaml = configuration();
        Files.writeString(kept.configuration(), yaml);
        Instant start = end.minus(Duration.ofDays(days));
        Kept.Contents contents;
        try (Store store = new EmbeddedStore(kept.store());
                RowFiles files = new RowFiles(kept.rows())) {
            History<Configuration> history = begin(store, yaml, start);
            Revision revision = new Revision(1, history.latest().value());
            Follower rows = new Tabulating(files, new Archive(store.journal()), new Terms(history));
            Filling filling = new Filling(store, rows, start, (long) days * perDay);
            Deque<CompletableFuture<List<Day.Group>>> coming = new ArrayDeque<>();
            for (int ago = days - 1; ago >= 0 || !coming.isEmpty(); ) {
                for (; ago >= 0 && coming.size() < DAYS_AHEAD; ago--) {
                    int daysAgo = ago;
                    coming.add(CompletableFuture.supplyAsync(() -> Day.of(revision, end, daysAgo, perDay)));
                }
                for (Day.Group group : coming.remove().join()) {
                    filling.append(group);
                }
            }
            Collections.shuffle(filling.samples, new Random(1));
            // The held message is the last, and only its group's results follow it.
            contents =
                    new Kept.Contents(end, days, perDay, filling.next.plus(-2).toString(), filling.samples);
        }
        kept.finish(contents);
    }

    /** Nothing is left to send, so nothing needs to listen at the endpoints. */
    static String configuration() {
        return HubScenario.configuration(Day.COMMUNITY, Loopback.url(Loopback.freePort(), "/"))
                        .replace("hub:\n", "hub:\n  retention: 3650d\n")
                        .replace("    inbound:\n", "    tariff: " + TARIFF + "\n    inbound:\n")
                + """
                billing:
                  retention: 3650d
                tariffs:
                  %s:
                    currency: EUR
                    sent: {perMessage: 0.05, tiers: [{above: 1000, perMessage: 0.035}]}
                    delivered: {perMessage: 0.015}
                """.formatted(TARIFF);
    }

    /** Stores the first revision. */
    static History<Configuration> begin(Store store, String yaml, Instant at) throws IOException, InvalidConfiguration {
        Model<Configuration> model = Configuration.model();
        History<Configuration> history = History.open(new Storage<>(model, Changes.MIGRATIONS), store.registry());
        history.append(new Entry(1, at, "bench", "", 1, List.of()), model.read("bench", yaml), Map.of(), Set.of());
        return history;
    }

    /** Messages as a follower gets them, followed by their results. */
    static List<Stored<JournalRecord>> stored(List<MessageRecord> messages, Position first, Progress results) {
        List<Stored<JournalRecord>> records = new ArrayList<>();
        messages.forEach(message -> records.add(new Stored<>(first.plus(records.size()), message)));
        records.add(new Stored<>(first.plus(records.size()), results));
        return records;
    }

    private void append(Day.Group group) throws IOException {
        Progress results = Day.results(group.messages(), next, left);
        List<byte[]> encoded = new ArrayList<>(group.encoded());
        encoded.add(RecordFormat.write(results));
        store.journal().append(next, encoded);
        rows.take(stored(group.messages(), next, results));
        for (MessageRecord message : group.messages()) {
            if (left <= nextSample
                    && message.state() == MessageState.ROUTED
                    && "FWB".equals(message.summary().type())) {
                samples.add(new Kept.Sample(
                        next.toString(), message.summary().awbs().get(0).toString(), message.from()));
                nextSample -= betweenSamples;
            }
            next = next.plus(1);
            left--;
        }
        next = next.plus(1);
    }
}
