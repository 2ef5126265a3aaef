package dev.apron.bench.hub;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import dev.apron.bench.rig.Candidate;
import dev.apron.bench.rig.HttpLoad;
import dev.apron.bench.rig.HttpReceiver;
import dev.apron.bench.rig.Latencies;
import dev.apron.bench.rig.Load;
import dev.apron.bench.rig.Loopback;
import dev.apron.bench.rig.PacedLoad;
import dev.apron.bench.rig.Rounds;
import dev.apron.bench.rig.Site;
import dev.apron.bench.rig.Spoiled;
import dev.apron.bench.rig.Tally;
import dev.apron.bench.rig.Waybills;
import dev.apron.core.journal.Position;
import dev.apron.store.cluster.journal.Records;
import dev.apron.testkit.traffic.Community;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.json.JsonMapper;

/** The whole hub on Cassandra: beside a bare loop on the same node, at fixed rates, in a takeover, and with two sites. */
@Command(
        name = "cluster",
        description = "Apron on Cassandra: throughput, latency, takeover and replication lag. Needs wrk.")
public final class ClusterScenario implements Callable<Integer> {
    private static final Community COMMUNITY = Community.of(6, 4);
    private static final int STEP_SECONDS = 3;
    private static final int LAG_SAMPLES = 300;
    /** Half of what the reference system took to store 80% of messages, and to deliver half of them at its best. */
    private static final double STORED_P80 = 4;

    private static final double DELIVERED_P50 = 5;

    enum Part {
        throughput,
        latency,
        takeover,
        replication
    }

    @Option(
            names = "--parts",
            paramLabel = "NAME",
            split = ",",
            defaultValue = "throughput,latency,takeover,replication",
            description = "Any of: ${COMPLETION-CANDIDATES}.")
    private List<Part> parts = List.of();

    @Option(
            names = "--connections",
            paramLabel = "N",
            description = "Messages in flight, for the hub and the loop alike.")
    private int connections = 64;

    @Option(
            names = "--rates",
            paramLabel = "N",
            split = ",",
            defaultValue = "200,500,1000,2000,4000",
            description = "Messages a second, for the latency.")
    private List<Integer> rates = List.of();

    @Option(
            names = "--backlog",
            paramLabel = "N",
            description = "Deliveries that wait during the second takeover, at least.")
    private int backlog = 50_000;

    @Mixin
    private final Rounds rounds = new Rounds(3, 5, 30);

    @Mixin
    private final ApronHub.Launcher apron = new ApronHub.Launcher();

    private final Tokens tokens = new Tokens();
    private final Waybills waybills = new Waybills(COMMUNITY);
    private final Tally tally = new Tally(waybills);
    private int serial = Waybills.SERIALS / 2;
    private int hubs;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!HttpLoad.isInstalled()) {
            throw new Spoiled("The load comes from wrk, which is not on the PATH; install the package of that name.");
        }
        if (!parts.equals(List.of(Part.replication))) {
            try (Site site = rounds.site()) {
                onOneNode(site);
            }
        }
        if (parts.contains(Part.replication)) {
            try (Site site = rounds.site()) {
                onTwoSites(site);
            }
        }
        return ExitCode.OK;
    }

    private void onOneNode(Site site) throws IOException, InterruptedException {
        Ring ring = Ring.start(site, "ring", apron, "--java-option=-Xms1536m", "--java-option=-Xmx1536m");
        HttpReceiver receiver = site.keep(new HttpReceiver(tally));
        Path file = configuration(site, receiver);
        ApronHub hub = start(site, file, ring.address(0));
        if (parts.contains(Part.throughput)) {
            hub.server().include(ring.server());
            Tally rows = new Tally(waybills);
            RowByRow loop = site.keep(new RowByRow(ring, connections, waybills, rows));
            rounds.run(
                    site,
                    List.of(
                            new Candidate("apron", hub, load(site, hub), tally),
                            new Candidate("row-by-row", loop, loop, rows)));
        }
        if (parts.contains(Part.latency)) {
            latency(hub);
        }
        if (parts.contains(Part.takeover)) {
            ApronHub second = start(site, file, ring.address(0));
            System.out.printf("%nTakeover from a killed hub, with nothing waiting: %.1f s.%n", takeOver(hub, second));
            receiver.close();
            ApronHub third = start(site, file, ring.address(0));
            Load filling = load(site, second);
            int waiting = 0;
            while (waiting < backlog) {
                waiting += filling.send(serial + waiting, Duration.ofSeconds(STEP_SECONDS))
                        .messages();
            }
            System.out.printf("Takeover with %,d deliveries waiting: %.1f s.%n", waiting, takeOver(second, third));
        }
    }

    private void latency(ApronHub hub) throws IOException, InterruptedException {
        Latencies latencies = new Latencies(List.of(new Latencies.Entrant("apron", hub, paced(hub))));
        int halved = 0;
        boolean sofar = true;
        for (int rate : rates) {
            PacedLoad.Spans spans = latencies.measure(rate, 1, STEP_SECONDS).get(0);
            sofar &= spans.stored().p80() <= STORED_P80 && spans.delivered().p50() <= DELIVERED_P50;
            halved = sofar ? rate : halved;
        }
        System.out.printf(
                "%n%s%n80%% were stored within %.0f ms, and half delivered within %.0f ms, %s.%n",
                latencies,
                STORED_P80,
                DELIVERED_P50,
                halved == 0 ? "at none of these rates" : "up to %,d a second".formatted(halved));
    }

    /** From the kill until the standby acknowledges a message. */
    private double takeOver(ApronHub active, ApronHub standby) throws IOException, InterruptedException {
        long began = System.nanoTime();
        active.server().kill();
        while (post(standby) == null) {
            if (System.nanoTime() - began > TimeUnit.MINUTES.toNanos(2)) {
                throw new Spoiled("The standby did not take over.");
            }
            Thread.sleep(50);
        }
        return (System.nanoTime() - began) / 1e9;
    }

    /** From a message's acknowledgement until a read in the other site finds it, which takes that read's time at least. */
    private void onTwoSites(Site site) throws IOException, InterruptedException {
        Ring ring = Ring.start(site, "ring", apron, "--sites=2");
        ApronHub hub = start(site, configuration(site, site.keep(new HttpReceiver(tally))), ring.address(0));
        paced(hub).send(500, STEP_SECONDS);
        double[] lags = new double[LAG_SAMPLES];
        try (CqlSession other = ring.connect(1, "dc2")) {
            PreparedStatement read = other.prepare(
                    "SELECT sequence FROM apron.journal WHERE epoch = ? AND bucket = ? AND sequence >= ? LIMIT 1");
            for (int i = 0; i < lags.length; i++) {
                Position id = requireNonNull(post(hub), "a message was refused");
                long acknowledged = System.nanoTime();
                while (other.execute(read.bind(id.epoch(), Records.bucket(id.sequence()), id.sequence()))
                                .one()
                        == null) {
                    if (System.nanoTime() - acknowledged > TimeUnit.MINUTES.toNanos(1)) {
                        throw new Spoiled("A message never reached the other site.");
                    }
                }
                lags[i] = (System.nanoTime() - acknowledged) / 1e6;
            }
        }
        System.out.printf(
                "%nReplication lag between two sites of one node, on loopback, p50 / p80 / p99 ms: %s.%n",
                PacedLoad.Percentiles.of(lags));
    }

    private PacedLoad paced(ApronHub hub) {
        return new PacedLoad(hub.url("/api/v1/messages"), waybills, tokens::of, tally);
    }

    /** Null if the hub does not acknowledge. */
    private @Nullable Position post(ApronHub hub) throws IOException, InterruptedException {
        String token = tokens.of(
                waybills.templates().get(++serial % waybills.templates().size()).sender());
        var answer = Loopback.send(HttpRequest.newBuilder(hub.url("/api/v1/messages"))
                .header("Authorization", "Bearer " + token)
                .POST(HttpRequest.BodyPublishers.ofByteArray(waybills.message(serial))));
        return answer.statusCode() == 202
                ? Position.parse(JsonMapper.shared()
                        .readTree(answer.body())
                        .at("/messages/0/id")
                        .asString())
                : null;
    }

    private Load load(Site site, ApronHub hub) throws IOException {
        return new HttpLoad(
                hub.url("/api/v1/messages"), connections, waybills, tokens::of, site.scratch("load" + hubs));
    }

    private static Path configuration(Site site, HttpReceiver receiver) throws IOException {
        return Files.writeString(
                site.scratch("file").resolve("apron.yaml"), HubScenario.configuration(COMMUNITY, receiver.url()));
    }

    private ApronHub start(Site site, Path file, String cassandra) throws IOException, InterruptedException {
        return apron.start(
                site,
                "hub" + ++hubs,
                Loopback.freePort(),
                file,
                tokens.environment(COMMUNITY),
                "--cassandra=" + cassandra);
    }
}
