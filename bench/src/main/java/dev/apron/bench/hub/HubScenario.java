package dev.apron.bench.hub;

import static java.util.stream.Collectors.joining;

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
import dev.apron.bench.rig.Subject;
import dev.apron.bench.rig.Tally;
import dev.apron.bench.rig.Waybills;
import dev.apron.testkit.traffic.Community;
import dev.apron.testkit.traffic.Participant;
import dev.apron.testkit.traffic.Participant.Airline;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Starts the candidates, each with a load and a receiver of the same make, and lets them take turns. */
@Command(
        name = "hub",
        description =
                "Apron beside Camel and Artemis: 700-byte FWBs or mixed traffic, HTTP in to HTTP out, at full speed or fixed rates. Needs wrk.")
public final class HubScenario implements Callable<Integer> {
    private static final Community FEW = Community.of(6, 4);
    static final Community MANY = Community.of(4100, 900);

    /** The candidates: which partners each is configured with, and which of them send and receive. */
    enum Entrant {
        APRON,
        APRON_TEXT_LATER,
        APRON_5000,
        APRON_5000_BUSY,
        APRON_MIXED,
        CAMEL_STOCK,
        CAMEL_ASYNC;

        Community configured() {
            return this == APRON_5000 ? MANY : active();
        }

        Community active() {
            return this == APRON_5000_BUSY ? MANY : this == APRON_MIXED ? Mixture.COMMUNITY : FEW;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    @Option(
            names = "--candidates",
            paramLabel = "NAME",
            split = ",",
            defaultValue = "apron,apron-text-later,camel-stock,camel-async",
            description = "Any of: ${COMPLETION-CANDIDATES}.")
    private List<Entrant> entrants = List.of();

    @Option(names = "--connections", paramLabel = "N", description = "Senders, each with one message in flight.")
    private int connections = 64;

    @Option(
            names = "--rates",
            paramLabel = "N",
            split = ",",
            description = "Messages a second. With these, the latency at each is measured in place of the throughput.")
    private List<Integer> rates = List.of();

    @Option(names = "--seed", paramLabel = "N", description = "Of the mixed traffic.")
    private long seed = 2027;

    @Mixin
    private final Rounds rounds = new Rounds();

    @Mixin
    private final ApronHub.Launcher apron = new ApronHub.Launcher();

    private final Tokens tokens = new Tokens();
    private final List<Latencies.Entrant> paced = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!HttpLoad.isInstalled()) {
            throw new Spoiled("The load comes from wrk, which is not on the PATH; install the package of that name.");
        }
        try (Site site = rounds.site()) {
            List<Candidate> candidates = new ArrayList<>();
            for (Entrant entrant : new LinkedHashSet<>(entrants)) {
                candidates.add(start(entrant, site));
            }
            if (rates.isEmpty()) {
                rounds.run(site, candidates);
            } else {
                rounds.warmUp(site, candidates);
                System.out.printf("%n%s", latencies());
            }
        }
        return ExitCode.OK;
    }

    private Latencies latencies() throws IOException, InterruptedException {
        // The paced senders have to warm up too.
        new Latencies(paced).measure(Collections.max(rates), 1, rounds.seconds(true));
        Latencies latencies = new Latencies(paced);
        for (int rate : rates) {
            latencies.measure(rate, rounds.rounds(), rounds.seconds(true));
        }
        return latencies;
    }

    private Candidate start(Entrant entrant, Site site) throws IOException, InterruptedException {
        String name = entrant.toString();
        boolean mixed = entrant == Entrant.APRON_MIXED;
        Waybills waybills = mixed ? Mixture.messages(seed) : new Waybills(entrant.active());
        Tally tally = new Tally(waybills);
        URI receiver = site.keep(new HttpReceiver(tally)).url();
        Path files = site.scratch(name);
        int port = Loopback.freePort();
        Subject subject = switch (entrant) {
            case CAMEL_STOCK -> CamelHub.start(site, "stock", port, receiver, halfTheAirlines(entrant.active()));
            case CAMEL_ASYNC -> CamelHub.start(site, "async", port, receiver, halfTheAirlines(entrant.active()));
            case APRON, APRON_TEXT_LATER, APRON_5000, APRON_5000_BUSY, APRON_MIXED -> {
                Path file = Files.writeString(
                        files.resolve("apron.yaml"),
                        mixed ? Mixture.configuration(receiver) : configuration(entrant.configured(), receiver));
                ApronHub hub = apron.start(site, name, port, file, tokens.environment(entrant.configured()));
                yield entrant == Entrant.APRON_TEXT_LATER ? hub.ignoringLagOf("text") : hub;
            }
        };
        System.err.printf(
                "%s is ready, with %d MiB resident.%n", name, subject.server().residentMebibytes());
        URI url = Loopback.url(port, "/api/v1/messages");
        paced.add(new Latencies.Entrant(name, subject, new PacedLoad(url, waybills, tokens::of, tally)));
        Load load = new HttpLoad(url, connections, waybills, tokens::of, files);
        return new Candidate(name, subject, load, tally);
    }

    private static List<String> halfTheAirlines(Community community) {
        return community.airlines().stream()
                .limit(community.airlines().size() / 2)
                .map(Airline::code)
                .toList();
    }

    public static String configuration(Community community, URI receiver) {
        return community.participants().stream()
                .map(partner -> partner(partner, receiver))
                .collect(joining("", "hub:\n  addresses: [HDQAPXH]\npartners:\n", ""));
    }

    static String partner(Participant partner, URI receiver) {
        return """
                  %s:
                    name: %s
                    addresses: [%s]
                    awbPrefixes: [%s]
                    inbound:
                      api: {type: http, token: "env:%s"}
                    outbound:
                      api: {type: http, url: "%s"}
                """.formatted(
                        partner.id(),
                        partner.name(),
                        partner.address(),
                        partner instanceof Airline airline ? '"' + airline.awbPrefix() + '"' : "",
                        Tokens.variable(partner.id()),
                        receiver);
    }
}
