package dev.apron.bench.hub;

import static java.util.Objects.requireNonNull;

import dev.apron.bench.rig.Loopback;
import dev.apron.bench.rig.Server;
import dev.apron.bench.rig.Site;
import dev.apron.bench.rig.Subject;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;
import tools.jackson.databind.json.JsonMapper;

/** Apron as users start it: {@code apron serve}, with the launcher's own JVM settings and any {@code APRON_OPTS}. */
public final class ApronHub implements Subject {
    /** Options for a scenario's command. */
    public static final class Launcher {
        @Option(names = "--launcher", paramLabel = "FILE", description = "The apron command to measure.")
        private Path launcher = Site.ROOT.resolve("apron");

        @Option(
                names = "--ignore-lag",
                paramLabel = "KIND",
                split = ",",
                description = "Kinds of derived data that may still be behind when a window ends.")
        private List<String> ignoredLag = List.of();

        @Option(names = "--on-cassandra", description = "Gives each hub a Cassandra node of its own to store on.")
        private boolean onCassandra;

        private final Map<Path, Ring> rings = new HashMap<>();

        /** Starts a hub on a fresh data directory, and returns when it is ready. */
        public ApronHub start(
                Site site,
                String name,
                int port,
                Path configuration,
                Map<String, String> environment,
                String... options)
                throws IOException, InterruptedException {
            return startOn(site.scratch(name + "-data"), site, name, port, configuration, environment, options);
        }

        String path() {
            return launcher.toAbsolutePath().toString();
        }

        /** Starts a hub on a data directory that may have been used before. */
        public ApronHub startOn(
                Path data,
                Site site,
                String name,
                int port,
                Path configuration,
                Map<String, String> environment,
                String... options)
                throws IOException, InterruptedException {
            ProcessBuilder command = new ProcessBuilder(
                    path(), "serve", "--config=" + configuration, "--data=" + data, "--port=" + port);
            command.command().addAll(List.of(options));
            if (onCassandra) {
                if (!rings.containsKey(data)) {
                    rings.put(data, Ring.start(site, name + "-ring", this));
                }
                command.command()
                        .add("--cassandra=" + requireNonNull(rings.get(data)).address(0));
            }
            command.environment().putAll(environment);
            Server server = site.start(name, command);
            server.awaitReady(Loopback.url(port, "/health/ready"));
            String token = Files.readString(data.resolve("admin.token")).strip();
            return new ApronHub(server, data, port, token, ignoredLag);
        }
    }

    private final Server server;
    private final Path data;
    private final int port;
    private final String token;
    private final List<String> ignoredLag;

    private ApronHub(Server server, Path data, int port, String token, List<String> ignoredLag) {
        this.server = server;
        this.data = data;
        this.port = port;
        this.token = token;
        this.ignoredLag = ignoredLag;
    }

    ApronHub ignoringLagOf(String kind) {
        return new ApronHub(server, data, port, token, List.of(kind));
    }

    Path data() {
        return data;
    }

    URI url(String path) {
        return Loopback.url(port, path);
    }

    /** Unless it was started with another. */
    public Path spool() {
        return data.resolve("spool");
    }

    /** As the administrator. */
    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(url(path)).header("Authorization", "Bearer " + token);
    }

    @Override
    public Server server() {
        return server;
    }

    @Override
    public Duration warmUp() {
        return Duration.ofSeconds(45);
    }

    @Override
    public boolean isPeer() {
        return false;
    }

    @Override
    public boolean hasCaughtUp() throws IOException, InterruptedException {
        return hasNoLagBut(ignoredLag);
    }

    /** What a window does not wait for must not run in the next one, where it would slow another candidate. */
    @Override
    public void tidy() throws IOException, InterruptedException {
        while (!hasNoLagBut(List.of())) {
            Thread.sleep(100);
        }
    }

    private boolean hasNoLagBut(List<String> ignored) throws IOException, InterruptedException {
        return JsonMapper.shared()
                .readTree(Loopback.get(request("/api/v1/status")))
                .required("lag")
                .properties()
                .stream()
                .allMatch(lag -> lag.getValue().longValue() == 0 || ignored.contains(lag.getKey()));
    }
}
