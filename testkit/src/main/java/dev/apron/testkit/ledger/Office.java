package dev.apron.testkit.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.history.Entry;
import dev.apron.config.history.History;
import dev.apron.config.history.Storage;
import dev.apron.config.model.Model;
import dev.apron.core.billing.Billing;
import dev.apron.core.billing.Form;
import dev.apron.core.follower.Follower;
import dev.apron.core.journal.Archive;
import dev.apron.core.journal.Arrival;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.JournalRecord;
import dev.apron.core.journal.Length;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageRecord.Addressing;
import dev.apron.core.journal.MessageRecord.Links;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Progress;
import dev.apron.core.journal.RecordFormat;
import dev.apron.core.ledger.Block;
import dev.apron.core.ledger.Imports;
import dev.apron.core.ledger.Ledger;
import dev.apron.core.ledger.Refused;
import dev.apron.core.ledger.Shelf;
import dev.apron.core.ledger.Shelves;
import dev.apron.core.ledger.Terms;
import dev.apron.core.ledger.Usage;
import dev.apron.core.ledger.files.Notation;
import dev.apron.core.ledger.files.UsageFile;
import dev.apron.core.settings.Configuration;
import dev.apron.core.store.Store;
import dev.apron.formats.Summary;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Ledger and billing on a real store, with a clock that the test sets and a journal that it writes. */
public final class Office implements AutoCloseable {
    private static final Model<Configuration> MODEL = Configuration.model();

    /** What the next messages are like. */
    public String type = "FWB";

    public @Nullable String priority;
    public Length length = new Length(700, 40, 60);

    /** How many more writes the shelves take. */
    public int writesLeft = Integer.MAX_VALUE;

    private final LedgerFixture fixture;
    private final Path scratch;
    private final List<byte[]> unwritten = new ArrayList<>();
    private Instant now = Instant.parse("2026-12-01T00:00:00Z");
    private Position last = new Position(1, 0);
    private Run run;

    private record Run(Store store, Shelves shelves, History<Configuration> history, Ledger ledger, Billing billing) {}

    public Office(LedgerFixture fixture, Path scratch) throws IOException {
        this.fixture = fixture;
        this.scratch = scratch;
        this.run = open();
    }

    public Office at(String time) {
        now = Instant.parse(time);
        return this;
    }

    public void configure(String yaml) throws IOException, InvalidConfiguration {
        Entry entry = new Entry(run.history().latest().number() + 1, now, "test", "", 1, List.of());
        run.history().append(entry, MODEL.read("test", yaml), Map.of(), Set.of());
    }

    /** A routed message, whose one delivery is waiting. */
    public Position route(String from, String to) {
        return message(from, MessageState.ROUTED, false, to, Delivery.Purpose.FORWARD);
    }

    public void routeAndDeliver(int count, String from, String to) {
        for (int i = 0; i < count; i++) {
            end(route(from, to), DeliveryState.DELIVERED, 1);
        }
    }

    public Position message(String from, MessageState state, boolean test, String to, Delivery.Purpose... purposes) {
        return append(new MessageRecord(
                new Arrival(now, new ChannelId(from, "in"), List.of()),
                from,
                state,
                run.history().latest().number(),
                length.characters(true, true),
                test,
                new Addressing("type-b", null, List.of(), priority, length),
                Summary.of(type, null),
                new Links(0, null, null, List.of(), List.of()),
                Arrays.stream(purposes)
                        .map(purpose -> new Delivery(
                                new ChannelId(to, "out"), List.of(), "", purpose, DeliveryState.WAITING, null, null))
                        .toList(),
                new MessageRecord.Content(new byte[0], null, List.of(), List.of())));
    }

    public void end(Position message, DeliveryState state, int attempts) {
        end(new DeliveryId(message, 0), state, attempts);
    }

    public void end(DeliveryId delivery, DeliveryState state, int attempts) {
        append(new Progress(List.of(
                new Progress.Step(delivery, new ChannelId("", ""), DeliveryState.WAITING, state, attempts, now, ""))));
    }

    /** Once it has taken in the whole journal. */
    public Ledger ledger() throws IOException {
        if (!unwritten.isEmpty()) {
            run.store().journal().append(last.plus(1L - unwritten.size()), List.copyOf(unwritten));
            unwritten.clear();
        }
        Follower follower = run.ledger().follower();
        Archive archive = new Archive(run.store().journal());
        while (follower.resume().sequence() < last.sequence()) {
            follower.take(archive.next(follower.resume(), last));
        }
        return run.ledger();
    }

    /** With the ledger as far as it has come. */
    public Billing billing() {
        return run.billing();
    }

    public long acknowledged() {
        return last.sequence();
    }

    public List<Usage> list(Ledger.By by, String name, String month) throws IOException {
        List<Usage> all = new ArrayList<>();
        ledger().read(by, name, ledger().months().interval(YearMonth.parse(month)), all::add);
        return all;
    }

    /** Sent, delivered and amount. */
    public String summary(String month, String partner) throws IOException, Refused {
        JsonNode statement = statement(month, partner);
        return statement.path("sent") + " " + statement.path("delivered") + " "
                + statement.path("amount").asString();
    }

    public String extract(String month, Form form) throws IOException, Refused {
        ledger();
        return billing().extract(YearMonth.parse(month), null, form, null);
    }

    /** The partner's only one. */
    public JsonNode statement(String month, String partner) throws IOException, Refused {
        ledger();
        return JsonMapper.shared().readTree(billing().extract(YearMonth.parse(month), partner, Form.JSON, null));
    }

    public void closeMonth(String month, @Nullable String unpriced) throws IOException, Refused {
        ledger();
        billing().close(YearMonth.parse(month), acknowledged(), unpriced, "test");
    }

    public Imports.Result importFile(String source, String csv) throws IOException, Refused {
        try (UsageFile file = new UsageFile(
                "calls.csv",
                new ByteArrayInputStream(csv.getBytes(UTF_8)),
                UTF_8,
                source,
                Map.of(),
                new Notation(ZoneOffset.UTC, null, null))) {
            return ledger().imports().add(source, file, "test");
        }
    }

    /** What the ledger had not stored is gone. */
    public void crash() throws IOException {
        ledger();
        close();
        writesLeft = Integer.MAX_VALUE;
        run = open();
    }

    public void restart() throws IOException {
        ledger().close();
        crash();
    }

    public void rebuild() throws IOException {
        ledger().follower().clear();
    }

    @Override
    public void close() {
        run.shelves().close();
        run.store().close();
    }

    private Position append(JournalRecord record) {
        unwritten.add(RecordFormat.write(record));
        last = last.plus(1);
        return last;
    }

    private Run open() throws IOException {
        Store store = fixture.open();
        last = new Position(last.nextEpoch(Instant.now()), last.sequence());
        Shelves real = fixture.shelves(store);
        Shelves shelves = new Shelves(new Failing(real.traffic()), new Failing(real.imports()));
        History<Configuration> history = History.open(new Storage<>(MODEL, List.of()), store.registry());
        Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
        Ledger ledger =
                new Ledger(shelves, new Archive(store.journal()), store.registry(), new Terms(history), clock, scratch);
        return new Run(store, shelves, history, ledger, new Billing(ledger, store.registry(), clock));
    }

    private final class Failing implements Shelf {
        private final Shelf real;

        Failing(Shelf real) {
            this.real = real;
        }

        @Override
        public void put(List<Block> blocks, Duration keep) throws IOException {
            if (writesLeft-- <= 0) {
                throw new IOException("the disk has failed");
            }
            real.put(blocks, keep);
        }

        @Override
        public List<Block> read(String owner, int bucket, @Nullable Block after) throws IOException {
            return real.read(owner, bucket, after);
        }

        @Override
        public void expire(int bucket) throws IOException {
            real.expire(bucket);
        }

        @Override
        public void clear() throws IOException {
            real.clear();
        }

        @Override
        public void close() {
            real.close();
        }
    }
}
