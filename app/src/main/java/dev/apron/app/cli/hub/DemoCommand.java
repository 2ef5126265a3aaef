package dev.apron.app.cli.hub;

import static java.util.Objects.requireNonNullElse;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.monitoring.StatusCommand;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import dev.apron.app.cli.terminal.Stopping;
import dev.apron.app.demo.Books;
import dev.apron.app.demo.Cast;
import dev.apron.app.demo.SamplePartners;
import dev.apron.app.demo.Timelapse;
import dev.apron.app.server.ClusterNode;
import dev.apron.app.server.DataFolder;
import dev.apron.app.server.Listening;
import dev.apron.app.server.Membership;
import dev.apron.app.server.Node;
import dev.apron.app.server.Running;
import dev.apron.app.server.Setup;
import dev.apron.config.InvalidConfiguration;
import dev.apron.core.settings.Configuration;
import dev.apron.core.store.Folders;
import dev.apron.store.cluster.local.CassandraNode;
import dev.apron.store.cluster.local.LocalCassandra;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(name = "demo", description = "Runs a hub with sample partners and generated traffic, and checks its books.")
public final class DemoCommand implements Callable<Integer> {
    private static final String ROW = "%-8s  %-4s  %-12s  %-19s  %-19s  %-4s  %s";
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final int MOST_DAYS = 90;
    private static final int PAUSE_MILLIS = 10;

    @Option(names = "--seconds", paramLabel = "N", description = "Stop after this long (default: at Ctrl-C).")
    int seconds = Integer.MAX_VALUE;

    @Option(names = "--rate", paramLabel = "N", description = "Messages a second, on average (default: 4).")
    int rate = 4;

    @Option(
            names = "--days",
            paramLabel = "N",
            description = "Days of earlier traffic to play first (default: 4; none on a cluster).")
    int days = 4;

    @Option(names = "--port", paramLabel = "N", description = "The port of the API (default: any that is free).")
    int port;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "A new folder to keep the hub's data in (default: a temporary one, removed at the end).")
    @Nullable
    Path kept;

    @Option(
            names = "--cluster",
            description = "Run on a real Cassandra node, which is fetched the first time, with a standby hub.")
    boolean cluster;

    @Mixin
    Output output = new Output();

    /** The partners post to {@code url}, which on a cluster is the standby's. */
    private record Reached(String url, HubClient admin) implements SamplePartners.Hub {
        @Override
        public void submit(String token, String key, byte[] message) throws IOException {
            HubClient.Answer answer = new HubClient(url, token, null, true)
                    .call("POST", "/api/v1/messages", message, Map.of("Idempotency-Key", key));
            if (answer.status() != 422) {
                answer.orFail();
            }
        }

        @Override
        public long waiting() {
            return admin.get("/api/v1/status").at("/deliveries/waiting").asLong();
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException, InvalidConfiguration {
        if (seconds < 1 || rate < 1) {
            throw new Failure("there would be nothing to show; give --seconds and --rate as 1 or more");
        }
        if (days < 0 || days > MOST_DAYS) {
            throw new Failure("--days is out of range; give a number from 0 to " + MOST_DAYS);
        }
        ServeCommand.requirePort(port);
        try (Stopping stopping = new Stopping()) {
            DataFolder data = new DataFolder(kept == null ? Files.createTempDirectory("apron-demo-") : unused(kept));
            try {
                int exit = run(data, stopping);
                stopping.exitWith(exit);
                return exit;
            } finally {
                if (kept == null) {
                    Folders.delete(data.path());
                }
            }
        }
    }

    private int run(DataFolder data, Stopping stopping) throws IOException, InterruptedException, InvalidConfiguration {
        try (SamplePartners partners = new SamplePartners(data.spool())) {
            Path configuration = Files.writeString(data.path().resolve("demo.yaml"), partners.configuration());
            Timelapse clock = new Timelapse(Duration.ofDays(cluster ? 0 : days));
            try (LocalCassandra ring = cluster
                            ? LocalCassandra.start(data.path().resolve("cassandra"), 1, 1, CassandraNode.Tuning.TRIAL)
                            : null;
                    Running node = start(data, port, configuration, partners.environment(), ring, clock);
                    Running standby = cluster
                            ? start(
                                    new DataFolder(data.path().resolve("standby")),
                                    0,
                                    configuration,
                                    partners.environment(),
                                    ring,
                                    clock)
                            : null) {
                String token = Files.readString(data.adminToken()).strip();
                HubClient admin = new HubClient(node.url(), token, null, true);
                Reached hub = new Reached(requireNonNullElse(standby, node).url(), admin);
                if (!output.json && !cluster && days > 0) {
                    output.line("Playing the traffic of the last " + (days == 1 ? "day" : days + " days") + "...");
                }
                partners.playPast(hub, clock, stopping::isAsked);
                introduce(node.url(), token, data.path(), configuration, admin);
                send(partners, hub, stopping);
                return settle(partners, admin);
            }
        }
    }

    private static Running start(
            DataFolder data,
            int port,
            Path configuration,
            Map<String, String> environment,
            @Nullable LocalCassandra ring,
            Clock clock)
            throws IOException, InvalidConfiguration {
        Listening listening = new Listening("127.0.0.1", port, null);
        Setup setup = new Setup(Configuration.model(), configuration, environment);
        return ring == null
                ? Node.start(data, data.spool(), listening, setup, clock)
                : ClusterNode.start(data, data.spool(), listening, setup, Membership.of(ring.contacts("dc1")));
    }

    private void introduce(String url, String token, Path data, Path configuration, HubClient hub) {
        String password = addUser(hub, Map.of("name", "demo", "roles", List.of("admin")));
        String customers =
                addUser(hub, Map.of("name", "customer", "roles", List.of("partner"), "partner", Cast.CUSTOMER));
        if (output.json) {
            output.json(Map.of(
                    "url",
                    url,
                    "token",
                    token,
                    "data",
                    data.toString(),
                    "console",
                    url + "/console/",
                    "passwords",
                    Map.of("demo", password, "customer", customers)));
            return;
        }
        output.line("Apron is routing generated traffic between invented partners. Ctrl-C stops it.");
        output.line("");
        output.table(
                List.of(),
                List.of(
                        List.of("Console", url + "/console/"),
                        List.of("Sign in", "demo, with the password " + password),
                        List.of("As a partner", "customer, with the password " + customers),
                        List.of("API", url + "/api/v1"),
                        List.of("Token", token),
                        List.of("Configuration", configuration.toString()),
                        List.of("Meanwhile, try", "apron status --data " + data)));
        output.line("");
        output.line(ROW.formatted("UTC", "TYPE", "AWB", "FROM", "DELIVERED TO", "BY", "")
                .stripTrailing());
    }

    /** Returns the password that the hub has made up. */
    private static String addUser(HubClient hub, Map<String, Object> user) {
        return hub.post("/api/v1/users", user).path("password").asString();
    }

    private void send(SamplePartners partners, Reached hub, Stopping stopping)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        double due = 0;
        for (double elapsed = 0;
                elapsed < seconds && !stopping.isAsked();
                elapsed = (System.nanoTime() - start) / 1e9) {
            if (due <= elapsed) {
                partners.send(hub);
                due += ThreadLocalRandom.current().nextExponential() / rate;
            } else {
                Thread.sleep(PAUSE_MILLIS);
            }
            partners.collect().forEach(this::show);
        }
    }

    /** Waits for the last deliveries, and holds the hub's books against the partners' own. */
    private int settle(SamplePartners partners, HubClient hub) throws IOException, InterruptedException {
        boolean touched = !hub.get("/api/v1/actions?limit=1").path("actions").isEmpty()
                || hub.get("/api/v1/status").path("revision").asLong() > 1;
        partners.recover();
        // Otherwise the hub would notice only at its next try.
        hub.call("POST", "/api/v1/endpoints/release?endpoint=" + SamplePartners.DOWN, new byte[0], Map.of());
        Instant limit = Instant.now().plus(PATIENCE);
        JsonNode status;
        do {
            Thread.sleep(PAUSE_MILLIS);
            status = hub.get("/api/v1/status");
            partners.collect().forEach(this::show);
        } while (status.at("/deliveries/waiting").asLong() > 0 && Instant.now().isBefore(limit));

        List<String> differences = partners.books().differences(status);
        Map<String, Long> totals = partners.books().totals();
        if (output.json) {
            output.json(Map.of(
                    "balanced", differences.isEmpty(), "differences", differences, "partners", totals, "hub", status));
        } else {
            output.line("");
            StatusCommand.print(status, output);
            output.line("");
            output.line("The partners sent %d messages, %d of them twice, and received %d deliveries."
                    .formatted(totals.get("sent"), totals.get("sentAgain"), totals.get("received")));
            output.line(differences.isEmpty() ? "The books balance." : "The books do not balance:");
            differences.forEach(difference -> output.line("  " + difference));
            if (touched && !differences.isEmpty()) {
                output.line("An operator has acted on this hub, and the partners' own account knows nothing of that.");
            }
        }
        return differences.isEmpty() ? 0 : Exit.NEGATIVE;
    }

    private void show(Books.Entry entry) {
        if (output.json) {
            output.json(entry);
        } else {
            String time = Instant.now().toString().substring(11, 19);
            output.line(ROW.formatted(
                            time, entry.type(), entry.awb(), entry.from(), entry.to(), entry.channel(), entry.note())
                    .stripTrailing());
        }
    }

    /** Invented traffic must never get into a real hub's archive and bills. */
    private static Path unused(Path folder) throws IOException {
        try (Stream<Path> content = Files.list(Files.createDirectories(folder))) {
            if (content.findAny().isPresent()) {
                throw new Failure(folder + " is not empty, and may be a real hub's; give the demo a new folder");
            }
        }
        return folder;
    }
}
