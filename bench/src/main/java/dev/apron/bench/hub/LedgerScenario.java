package dev.apron.bench.hub;

import dev.apron.bench.ledger.CallStore;
import dev.apron.bench.ledger.Calls;
import dev.apron.bench.ledger.CassandraRows;
import dev.apron.bench.ledger.HubLedger;
import dev.apron.bench.ledger.Postgres;
import dev.apron.bench.rig.Loopback;
import dev.apron.bench.rig.PacedLoad;
import dev.apron.bench.rig.PostgresServer;
import dev.apron.bench.rig.Site;
import dev.apron.bench.rig.Spoiled;
import dev.apron.bench.rig.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Call records into the ledger and out again, beside PostgreSQL and beside plain inserts into Cassandra. */
@Command(name = "ledger", description = "Imports call records and reads a party's month. Needs PostgreSQL's programs.")
public final class LedgerScenario implements Callable<Integer> {
    private static final YearMonth MONTH = YearMonth.of(2026, 6);

    /** Where the records go. */
    enum Store {
        embedded,
        postgres,
        cassandra,
        rows
    }

    @Option(names = "--records", paramLabel = "N", description = "Call records in the month.")
    private int records = 10_000_000;

    @Option(names = "--parties", paramLabel = "N", description = "Callers (default: one for each 100 records).")
    private int parties;

    @Option(
            names = "--stores",
            paramLabel = "STORE",
            split = ",",
            defaultValue = "embedded,postgres",
            description = "Any of: ${COMPLETION-CANDIDATES}. The last is row by row into Cassandra.")
    private List<Store> stores = List.of();

    @Option(
            names = "--more-months",
            paramLabel = "N",
            description = "Imported into a single node afterwards, to ask for the first month again.")
    private int moreMonths = 1;

    @Option(names = "--queries", paramLabel = "N", description = "Measured for each store.")
    private int queries = 1000;

    @Option(names = "--warm-up", paramLabel = "SECONDS", description = "Of queries, for each store.")
    private int warmUp = 4;

    @Option(names = "--postgres", paramLabel = "DIR", description = "The folder of initdb and postgres.")
    private Path postgres = PostgresServer.DEBIAN;

    @Option(names = "--directory", paramLabel = "DIR", description = "For data and logs.")
    private Path directory = Site.ROOT.resolve("bench/target/runs");

    @Mixin
    private final ApronHub.Launcher apron = new ApronHub.Launcher();

    private final Table table =
            new Table(List.of("Store", "Records in it", "Import, records/s", "Month p50, ms", "Month p99, ms"));

    @Override
    public Integer call() throws Exception {
        try (Site files = site()) {
            Path folder = files.scratch("calls");
            Calls calls = calls(folder, 0);
            for (Store store : stores) {
                // One after the other, so that the background work of none slows the next.
                try (Site site = site();
                        CallStore subject = open(store, site)) {
                    measure(subject, calls, calls, records);
                    for (int month = 1; store == Store.embedded && month <= moreMonths; month++) {
                        measure(subject, calls(folder, month), calls, (month + 1L) * records);
                    }
                }
            }
        }
        System.out.println(table);
        return 0;
    }

    private Site site() throws IOException {
        return new Site(directory, Path.of(System.getProperty("java.home")));
    }

    private Calls calls(Path folder, int later) throws IOException {
        return Calls.write(
                folder, MONTH.plusMonths(later), records, parties > 0 ? parties : Math.max(1, records / 100));
    }

    private CallStore open(Store store, Site site) throws Exception {
        return switch (store) {
            case embedded -> hub(site, "Apron on RocksDB");
            case postgres -> new Postgres(site, postgres, MONTH);
            case cassandra ->
                hub(
                        site,
                        "Apron on Cassandra",
                        "--cassandra=" + Ring.start(site, "ring", apron).address(0));
            case rows -> new CassandraRows(Ring.start(site, "ring", apron).connect(0, "dc1"));
        };
    }

    private CallStore hub(Site site, String name, String... options) throws IOException, InterruptedException {
        Path configuration = Files.writeString(site.directory().resolve("apron.yaml"), "hub: {addresses: [HDQAPXH]}\n");
        ApronHub hub = apron.start(site, "hub", Loopback.freePort(), configuration, Map.of(), options);
        return new HubLedger(name, apron.path(), hub.data(), hub.url("/api/v1/ledger"));
    }

    private void measure(CallStore store, Calls loaded, Calls asked, long held) throws Exception {
        long began = System.nanoTime();
        store.load(loaded);
        double rate = records * 1e9 / (System.nanoTime() - began);
        store.settle();
        SplittableRandom random = new SplittableRandom(1);
        for (long end = System.nanoTime() + Duration.ofSeconds(warmUp).toNanos(); end - System.nanoTime() > 0; ) {
            query(store, asked, random);
        }
        double[] millis = new double[queries];
        for (int i = 0; i < queries; i++) {
            millis[i] = query(store, asked, random);
        }
        PacedLoad.Percentiles times = PacedLoad.Percentiles.of(millis);
        List<String> row = List.of(
                store.name(),
                format("%,.0f", (double) held),
                format("%,.0f", rate),
                format("%.2f", times.p50()),
                format("%.2f", times.p99()));
        System.err.println(String.join(" | ", row));
        table.add(row);
    }

    private static double query(CallStore store, Calls calls, SplittableRandom random) throws Exception {
        int party = random.nextInt(calls.counts().length);
        long began = System.nanoTime();
        List<String> times = store.month(Calls.number(party), calls.month());
        double millis = (System.nanoTime() - began) / 1e6;
        List<Instant> given = times.stream().map(store::instant).toList();
        if (given.size() != calls.counts()[party]
                || !given.equals(
                        given.stream().sorted(Comparator.reverseOrder()).toList())) {
            throw new Spoiled(store.name() + " gave " + given.size() + " of " + calls.counts()[party]
                    + " calls, or not the newest first.");
        }
        return millis;
    }

    private static String format(String pattern, double number) {
        return String.format(Locale.ROOT, pattern, number);
    }
}
