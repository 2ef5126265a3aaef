package dev.apron.testkit.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.apron.config.InvalidConfiguration;
import dev.apron.config.SecretRef;
import dev.apron.config.Secrets;
import dev.apron.config.model.Model;
import dev.apron.core.channel.Endpoint;
import dev.apron.core.channel.EndpointSettings;
import dev.apron.core.channel.Inlet;
import dev.apron.core.channel.Loop;
import dev.apron.core.channel.Premises;
import dev.apron.core.channel.Receipt;
import dev.apron.core.channel.Source;
import dev.apron.core.channel.SourceSettings;
import dev.apron.core.channel.Submission;
import dev.apron.core.control.Control;
import dev.apron.core.hub.Hub;
import dev.apron.core.hub.HubPremises;
import dev.apron.core.hub.Latencies;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.Position;
import dev.apron.core.outbox.Orders;
import dev.apron.core.processing.Revision;
import dev.apron.core.processors.addressing.JoinParts;
import dev.apron.core.processors.fields.MapCodes;
import dev.apron.core.processors.imp.RemoveSegments;
import dev.apron.core.processors.input.SplitBatch;
import dev.apron.core.settings.Configuration;
import dev.apron.testkit.store.FaultyStore;
import dev.apron.testkit.store.StoreFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A hub between the sender {@code acme} and the recipients {@code air} and {@code sea}, which outlive its restarts. */
public final class Rig implements AutoCloseable {
    public static final ChannelId AIR = new ChannelId("air", "out");

    /** How long a test waits for what should happen at once. A busy machine needs much. */
    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("apron.patience", 60));

    private static final String CONFIGURATION = """
            partners:
              acme: {inbound: {in: {type: rig}}}
              air: {addresses: [FRAFMXA], outbound: {out: {type: rig}}}
              sea: {addresses: [HAMFMXB], outbound: {out: {type: rig}}}
            """;

    public final Recipient air = new Recipient();
    public final Recipient sea = new Recipient();

    /** Stands behind every endpoint that is named {@code spare}. */
    public final Recipient spare = new Recipient();

    private final StoreFixture fixture;
    private final Site site;
    private final Model<Configuration> model;
    private String configuration = CONFIGURATION;
    private long revision = 1;
    private Duration clockAhead = Duration.ZERO;
    private @Nullable Run run;
    private @Nullable Control control;

    /** What real channels need. The loops must be {@link AutoCloseable}. */
    public record Site(Supplier<Loop> loops, Secrets secrets, Path spool, List<Class<?>> types) {}

    private record Run(FaultyStore store, Loop loop, HubPremises premises, Hub hub, Plugs plugs) {}

    /** How the channels find the rig. */
    private record Plugs(Map<String, Recipient> recipients, CompletableFuture<Inlet> inlet) {
        static Plugs of(Premises premises) {
            return premises.shared(Plugs.class, () -> {
                throw new IllegalStateException("a rig's channel is opened outside a rig");
            });
        }
    }

    /** The rig's source. */
    @JsonTypeName("rig")
    public record In() implements SourceSettings {
        @Override
        public Source open(Premises premises, Inlet inlet) {
            return new Source() {
                @Override
                public void start() {
                    Plugs.of(premises).inlet().complete(inlet);
                }

                @Override
                public void close() {}
            };
        }
    }

    /** The rig's endpoints. */
    @JsonTypeName("rig")
    public record Out() implements EndpointSettings {
        @Override
        public Endpoint open(Premises premises, ChannelId id) {
            return requireNonNull(
                    Plugs.of(premises).recipients().get(id.name().equals("spare") ? "spare" : id.partner()));
        }
    }

    public Rig(StoreFixture fixture) throws IOException {
        this(fixture, new Site(ThreadLoop::new, SecretRef::name, Path.of("unused"), List.of()));
    }

    public Rig(StoreFixture fixture, Site site) throws IOException {
        this.fixture = fixture;
        this.site = site;
        List<Class<?>> types = new ArrayList<>(site.types());
        types.addAll(
                List.of(In.class, Out.class, JoinParts.class, SplitBatch.class, MapCodes.class, RemoveSegments.class));
        this.model = Model.of(Configuration.class, types, Configuration::problems);
        start();
    }

    /** A waybill, cut short, with a remark that tells it from the others of its number. */
    public static String waybill(int number, String remark) {
        int serial = 1_000_000 + number;
        return "FWB/16\r\n020-" + serial + serial % 7 + "FRAJFK/T1K10\r\nOSI/" + remark + "\r\n";
    }

    public Hub hub() {
        return requireNonNull(run).hub();
    }

    public Control control() {
        return requireNonNull(control);
    }

    public Premises premises() {
        return requireNonNull(run).premises();
    }

    /** Switches to another configuration, which holds after restarts too. */
    public void configure(String yaml) {
        revision += yaml.equals(configuration) ? 0 : 1;
        try {
            hub().switchboard().run(new Revision(revision, model.read("rig", yaml)));
            configuration = yaml;
        } catch (InvalidConfiguration e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    public FaultyStore store() {
        return requireNonNull(run).store();
    }

    public CompletableFuture<Receipt> submit(String to, String text, @Nullable String identity) {
        return requireNonNull(run)
                .plugs()
                .inlet()
                .join()
                .submit(new Submission(text.getBytes(UTF_8), List.of(to), identity));
    }

    /** Sends to {@code air}, and returns the id of the last once all are stored. */
    public Position send(List<String> texts) {
        Receipt last = null;
        for (int from = 0; from < texts.size(); from += 5000) {
            for (var receipt : texts.stream()
                    .skip(from)
                    .limit(5000)
                    .map(text -> submit("FRAFMXA", text, null))
                    .toList()) {
                last = receipt.join();
            }
        }
        return idOf(requireNonNull(last));
    }

    public Position send(String... texts) {
        return send(List.of(texts));
    }

    /** Returns the id of the first message in the text, once it is stored. */
    public Position sendTo(String to, String text, @Nullable String identity) {
        return idOf(submit(to, text, identity).join());
    }

    public static Position idOf(Receipt taken) {
        return ((Receipt.Taken) taken).messages().get(0).id();
    }

    /** Gives the endpoint of {@code air} one of the {@link Orders}, and waits until that is stored. */
    public void order(String verb) throws IOException {
        hub().record(new Orders(verb, null, Instant.now(), "test", "").to(AIR)).join();
    }

    public long count(DeliveryState state) {
        return hub().status().deliveries().getOrDefault(state, 0L);
    }

    public void awaitCount(DeliveryState state, long count) {
        eventually(() ->
                assertThat(count(state)).as("%s in %s", state, hub().status()).isEqualTo(count));
    }

    public static void eventually(org.awaitility.core.ThrowingRunnable assertion) {
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(10)).untilAsserted(assertion);
    }

    /** Retries or cancels a message's first delivery. */
    public boolean decide(Position id, DeliveryState to) throws IOException {
        DeliveryId first = new DeliveryId(id, 0);
        Delivery delivery = requireNonNull(hub().message(id)).deliveries().get(0);
        return hub().decide(d -> to == DeliveryState.CANCELLED
                        ? d.cancel(first, delivery, "test")
                        : d.retry(first, delivery, "test"))
                .join();
    }

    /** Nothing more reaches the store, and the next hub starts from what did. */
    public void crash() throws IOException {
        store().appends(FaultyStore.Appends.FAIL);
        store().failTables(true);
        restart();
    }

    public void restart() throws IOException {
        restartAfter(Duration.ZERO);
    }

    public void restartAfter(Duration time) throws IOException {
        close();
        clockAhead = clockAhead.plus(time);
        start();
    }

    @Override
    public void close() {
        Run ending = run;
        run = null;
        if (ending != null) {
            if (control != null) {
                control.close();
            }
            ending.hub().close();
            ending.premises().close();
            ending.store().close();
            try {
                ((AutoCloseable) ending.loop()).close();
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        }
    }

    private void start() throws IOException {
        FaultyStore store = new FaultyStore(fixture.open());
        Loop loop = site.loops().get();
        HubPremises premises = new HubPremises(site.secrets(), site.spool(), loop);
        Plugs plugs = premises.shared(
                Plugs.class,
                () -> new Plugs(Map.of("air", air, "sea", sea, "spare", spare), new CompletableFuture<>()));
        Hub hub = new Hub(store, premises, Clock.offset(Clock.systemUTC(), clockAhead), Latencies.IGNORED);
        run = new Run(store, loop, premises, hub, plugs);
        configure(configuration);
        hub.switchboard().start();
        control = new Control(hub);
    }
}
