package dev.apron.bench.soak;

import dev.apron.bench.hub.ApronHub;
import dev.apron.bench.rig.Site;
import dev.apron.bench.transports.Transport;
import dev.apron.core.channel.Ports;
import dev.apron.testkit.traffic.Traffic;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The first two fifths of the run have every fault. The rest has no kill, so that a leak has the time to show. */
@Command(
        name = "soak",
        description = "Mixed traffic over ten transports, under faults. Needs root, libfaketime, sshd and vsftpd.")
public final class SoakScenario implements Callable<Integer> {
    private static final int FULL_MINUTES = 30;

    private enum Fault {
        KILL,
        OUTAGE,
        CHANGE,
        FULL_DISK,
        CLOCK_JUMP
    }

    @Option(names = "--minutes", paramLabel = "N", description = "How long traffic is sent.")
    private int minutes = FULL_MINUTES;

    @Option(names = "--rate", paramLabel = "N", description = "Messages a second.")
    private int rate = 20;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Decides the messages, and the order and length of faults.")
    private long seed = 1;

    @Option(names = "--pause", paramLabel = "SECONDS", description = "Between two faults.")
    private int pause = 20;

    @Option(names = "--directory", paramLabel = "DIR", description = "For logs.")
    private Path directory = Site.ROOT.resolve("bench/target/runs");

    @Mixin
    private final ApronHub.Launcher apron = new ApronHub.Launcher();

    private final Consignments tally = new Consignments(Neighbourhood.HANDLER);
    private final Map<Fault, Integer> suffered = new EnumMap<>(Fault.class);

    @Override
    public Integer call() throws Exception {
        try (Site site = new Site(directory, Path.of(System.getProperty("java.home")))) {
            Transport.Setting setting = new Transport.Setting(
                    site, site.scratch("spool"), Ports.free(), new HashMap<>(Map.of("PASSWORD", Transport.PASSWORD)));
            Neighbourhood partners = new Neighbourhood(setting, tally);
            Patient hub = new Patient(apron, setting, partners.configuration(0));
            Vitals vitals = new Vitals(site);
            Instant began = Instant.now();
            ExecutorService sender = send(partners);
            site.<Closeable>keep(sender::shutdownNow);

            Random random = new Random(seed);
            Duration length = Duration.ofMinutes(minutes);
            suffer(
                    List.of(Fault.values()),
                    began.plus(length.multipliedBy(2).dividedBy(5)),
                    random,
                    hub,
                    partners,
                    () -> {});
            suffer(
                    List.of(Fault.OUTAGE, Fault.CHANGE, Fault.FULL_DISK, Fault.CLOCK_JUMP),
                    began.plus(length),
                    random,
                    hub,
                    partners,
                    () -> vitals.sample(hub.hub().server()));
            sender.shutdown();
            sender.awaitTermination(1, TimeUnit.MINUTES);

            List<String> faults = new ArrayList<>();
            if (!Patient.comesTrue(() -> tally.missing() == 0
                    && hub.get("/status").at("/deliveries/waiting").longValue() == 0
                    && hub.hub().hasCaughtUp())) {
                faults.add("The hub did not come to rest: " + hub.get("/status"));
            }
            faults.addAll(tally.faults());
            faults.addAll(wrongBills(hub, partners));
            faults.addAll(vitals.faults());
            if (minutes >= FULL_MINUTES && !vitals.isLongEnough()) {
                faults.add("Too few samples for a full soak; shorten --pause, or run it on a quieter machine.");
            }
            System.out.printf(
                    "%nSeed %d, %d minutes, %s%n%s%n%n%s%nLogs are in %s%n",
                    seed, minutes, suffered, tally, vitals, site.directory());
            System.out.println(
                    faults.isEmpty()
                            ? "Nothing was lost, all came in order, and all was billed once."
                            : String.join("\n", faults));
            return faults.isEmpty() ? 0 : 1;
        }
    }

    private ExecutorService send(Neighbourhood partners) {
        Traffic traffic = new Traffic(Neighbourhood.COMMUNITY, seed);
        ScheduledExecutorService sender = Executors.newSingleThreadScheduledExecutor();
        var unused = sender.scheduleAtFixedRate(
                () -> Stream.generate(traffic::next)
                        .filter(tally::expect)
                        .limit(rate)
                        .forEach(
                                message -> partners.party(message.sender().id()).send(message.typeB())),
                0,
                1,
                TimeUnit.SECONDS);
        return sender;
    }

    /** Deals the faults like cards, so that each comes as often as the others. */
    private void suffer(
            List<Fault> kinds,
            Instant end,
            Random random,
            Patient hub,
            Neighbourhood partners,
            Transport.Sending between)
            throws Exception {
        List<Fault> deck = new ArrayList<>();
        while (Instant.now().isBefore(end)) {
            if (deck.isEmpty()) {
                deck.addAll(kinds);
                Collections.shuffle(deck, random);
            }
            Fault fault = deck.remove(0);
            Thread.sleep(pause * 1000L + random.nextInt(1000));
            between.run();
            String what = inflict(fault, suffered.merge(fault, 1, Integer::sum), random, hub, partners);
            System.err.printf("%tT %-50s %s%n", Instant.now().atZone(ZoneOffset.UTC), what, tally);
            for (Correspondent party : partners.parties()) {
                party.check();
            }
        }
    }

    private String inflict(Fault fault, int count, Random random, Patient hub, Neighbourhood partners)
            throws Exception {
        return switch (fault) {
            case KILL -> {
                hub.killAndStart(partners.parties());
                yield "Killed and started again";
            }
            case OUTAGE -> {
                // It outlasts the pause, and so meets the next fault.
                Duration length = Duration.ofSeconds(pause + random.nextInt(pause + 1));
                Correspondent party =
                        partners.parties().get(count % partners.parties().size());
                boolean hanging = random.nextBoolean();
                party.leave(length, hanging);
                yield party.id() + (hanging ? " hangs for " : " is away for ") + length.toSeconds() + " s";
            }
            case CHANGE -> {
                hub.change(partners.configuration(count));
                yield "Channels replaced";
            }
            case FULL_DISK -> {
                Duration length = Duration.ofSeconds(3 + random.nextInt(10));
                hub.fillDisk(length);
                yield "The disk was full for " + length.toSeconds() + " s";
            }
            case CLOCK_JUMP -> {
                Duration offset = Duration.ofSeconds(
                        (count % 2 == 0 ? 1 : -1) * random.nextLong(60, Patient.FURTHEST_JUMP.toSeconds()));
                hub.jumpClock(offset, partners.parties().get(0));
                yield "The clock is off by " + offset;
            }
        };
    }

    private List<String> wrongBills(Patient hub, Neighbourhood partners) throws IOException, InterruptedException {
        List<String> wrong = new ArrayList<>();
        for (Correspondent party : partners.parties()) {
            long sent = tally.sentBy(party.id());
            long delivered = tally.receivedBy(party.id());
            List<BigDecimal> owed = List.of(
                    BigDecimal.valueOf(sent),
                    BigDecimal.valueOf(delivered),
                    Neighbourhood.SENT
                            .multiply(BigDecimal.valueOf(sent))
                            .add(Neighbourhood.DELIVERED.multiply(BigDecimal.valueOf(delivered))));
            List<BigDecimal> billed = List.of(
                    hub.billed(party.id(), "sent"),
                    hub.billed(party.id(), "delivered"),
                    hub.billed(party.id(), "amount"));
            if (!billed.equals(owed)) {
                wrong.add(party.id() + " was billed " + billed + " as sent, delivered and amount, but owes " + owed);
            }
        }
        return wrong;
    }
}
