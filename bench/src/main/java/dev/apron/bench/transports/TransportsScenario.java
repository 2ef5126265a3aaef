package dev.apron.bench.transports;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.apron.bench.hub.ApronHub;
import dev.apron.bench.rig.Loopback;
import dev.apron.bench.rig.Rounds;
import dev.apron.bench.rig.Site;
import dev.apron.bench.rig.Spoiled;
import dev.apron.bench.rig.Spread;
import dev.apron.bench.rig.Table;
import dev.apron.testkit.channel.Programs;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.json.JsonMapper;

/**
 * One hub with a partner for each transport. A partner's messages come in while its endpoint is held, and then go out
 * to it again, so that each direction is timed alone and the bytes can be compared.
 */
@Command(
        name = "transports",
        description =
                "Each transport in both directions, and the threads of 1,000 idle endpoints. Needs sshd, sftp and vsftpd.")
public final class TransportsScenario implements Callable<Integer> {
    private static final int SMALL = 700;
    private static final int LARGE = 256 << 10;
    private static final int MOST_BYTES = 48 << 20;
    private static final int IDLE = 1000;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final List<Map.Entry<String, Transport.Starter>> TRANSPORTS = List.of(
            Map.entry("http", HttpTransport::start),
            Map.entry("directory", FileTransport::directory),
            Map.entry("sftp", FileTransport::sftp),
            Map.entry("sftp-server", SftpServerTransport::start),
            // Keep one transport a line.
            Map.entry("artemis", QueueTransport.by("artemis")),
            Map.entry("amqp", QueueTransport.by("amqp")),
            Map.entry("matip", MatipTransport::new),
            Map.entry("mailbox", MailboxTransport::new),
            Map.entry("mail", MailTransport::start),
            // Last, since each of its polls is a TLS handshake, which would slow the others.
            Map.entry("ftps", FileTransport::ftps));

    @Option(names = "--only", paramLabel = "NAME", split = ",", description = "Transports, or `idle`. Default: all.")
    private List<String> only = List.of();

    @Mixin
    private final Rounds rounds = new Rounds(3, 1, 8);

    @Mixin
    private final ApronHub.Launcher apron = new ApronHub.Launcher();

    private int serial;

    /** Messages a second. */
    private record Rates(double in, double out) {}

    @Override
    public Integer call() throws Exception {
        for (String program : List.of("sshd", "sftp", "vsftpd")) {
            if (Programs.find(program).isEmpty()) {
                throw new Spoiled(program + " is not installed; ./check installs it.");
            }
        }
        try (Site site = rounds.site()) {
            int port = Loopback.freePort();
            Transport.Setting setting = new Transport.Setting(
                    site, site.scratch("spool"), port, new HashMap<>(Map.of("PASSWORD", Transport.PASSWORD)));
            Map<String, Transport> transports = new LinkedHashMap<>();
            for (Map.Entry<String, Transport.Starter> kind : TRANSPORTS) {
                if (isWanted(kind.getKey())) {
                    transports.put(kind.getKey(), kind.getValue().start(setting));
                }
            }
            Path file = Files.writeString(site.directory().resolve("apron.yaml"), "partners: {nobody: {}}\n");
            ApronHub hub = apron.start(site, "apron", port, file, setting.environment(), "--spool=" + setting.spool());
            Table table = new Table(List.of("Messages a second", "700 B in", "700 B out", "256 KiB in", "256 KiB out"));
            for (Map.Entry<String, Transport> transport : transports.entrySet()) {
                Loopback.get(hub.request("/api/v1/config/changes")
                        .POST(HttpRequest.BodyPublishers.ofString(partner(transport.getKey(), transport.getValue()))));
                if (serial == 0) {
                    // The first would otherwise pay for compiling what all transports share.
                    measure(hub, transport.getKey(), transport.getValue(), SMALL);
                }
                Rates small = measure(hub, transport.getKey(), transport.getValue(), SMALL);
                int size = Math.min(LARGE, transport.getValue().largest());
                Rates large = measure(hub, transport.getKey(), transport.getValue(), size);
                table.add(Stream.concat(
                                Stream.of(transport.getKey()
                                        + (size < LARGE ? ", large is " + (size >> 10) + " KiB" : "")),
                                Stream.of(small.in(), small.out(), large.in(), large.out())
                                        .map(rate -> String.format(Locale.ROOT, "%,.0f", rate)))
                        .toList());
            }
            System.out.printf("%n%s%nEvery message came back byte for byte.%n", table);
            if (isWanted("idle")) {
                System.out.printf(
                        "Threads of a new hub: %d with 8 idle endpoints, %d with 1,000.%n",
                        idleThreads(site, 8), idleThreads(site, IDLE));
            }
        }
        return ExitCode.OK;
    }

    /** Starts the partner's side of one transport. */
    public static Transport start(String name, Transport.Setting setting) throws Exception {
        return TRANSPORTS.stream()
                .filter(kind -> kind.getKey().equals(name))
                .findFirst()
                .orElseThrow()
                .getValue()
                .start(setting);
    }

    private boolean isWanted(String name) {
        return only.isEmpty() || only.contains(name);
    }

    private static String partner(String name, Transport transport) {
        return "partners:\n  %s: {addresses: [%s], inbound: {in: {%s}}, outbound: {out: {%s}}}\n"
                .formatted(name, address(name), transport.inbound(), transport.outbound());
    }

    private static String address(String name) {
        return "FRAFM"
                + (10 + TRANSPORTS.stream().map(Map.Entry::getKey).toList().indexOf(name));
    }

    /** Passes that warm up also find how many messages take about the time that is wanted. Gives the median. */
    private Rates measure(ApronHub hub, String name, Transport transport, int size) throws Exception {
        List<Rates> passes = new ArrayList<>();
        int least = size == SMALL ? 40 : 4;
        int count = least;
        // Large messages take the ways that the small have warmed up.
        Instant warm = Instant.now().plusSeconds(size == SMALL ? rounds.seconds(false) : 1);
        while (passes.size() < rounds.rounds()) {
            boolean measured = Instant.now().isAfter(warm);
            Rates rates = pass(
                    hub,
                    name,
                    transport,
                    Stream.generate(() -> waybill(address(name), size))
                            .limit(count)
                            .toList());
            System.err.printf(
                    "%-12s %,7d B x %,6d: %,7.0f in, %,7.0f out%n", name, size, count, rates.in(), rates.out());
            count = (int) Math.max(
                    least,
                    Math.min(Math.min(rates.in(), rates.out()) * rounds.seconds(true), (double) MOST_BYTES / size));
            if (measured) {
                passes.add(rates);
            }
        }
        return new Rates(
                Spread.of(passes.stream().mapToDouble(Rates::in)).median(),
                Spread.of(passes.stream().mapToDouble(Rates::out)).median());
    }

    private static Rates pass(ApronHub hub, String name, Transport transport, List<byte[]> messages) throws Exception {
        act(hub, "hold", name);
        long routed = count(hub, "/messages/routed") + messages.size();
        Transport.Sending sending = transport.prepare(messages);
        long start = System.nanoTime();
        sending.run();
        awaitCount(hub, "/messages/routed", routed);
        long taken = System.nanoTime();
        act(hub, "release", name);
        transport.fetch(messages.size());
        awaitCount(hub, "/deliveries/delivered", routed);
        long delivered = System.nanoTime();
        if (!texts(transport.take()).equals(texts(messages))) {
            throw new Spoiled(name + " did not deliver the bytes that were sent.");
        }
        return new Rates(
                messages.size() * 1e9 / (double) (taken - start), messages.size() * 1e9 / (double) (delivered - taken));
    }

    private int idleThreads(Site site, int endpoints) throws IOException, InterruptedException {
        String login = "host: 127.0.0.1, port: " + Loopback.freePort() + ", user: hub, password: \"env:PASSWORD\"";
        List<String> kinds = List.of(
                "type: sftp, " + login,
                "type: ftp, " + login,
                "type: mail, to: ops@acme.example, " + login,
                "type: jms, queue: out, broker: {type: artemis, " + login + "}",
                "type: jms, queue: out, broker: {type: amqp, " + login + "}",
                "type: matip, role: caller, host: 127.0.0.1, port: " + Loopback.freePort(),
                "type: mailbox",
                "type: directory, path: out");
        String yaml = IntStream.range(0, endpoints)
                .mapToObj(i -> "  p" + i + ": {outbound: {out: {" + kinds.get(i % kinds.size()) + "}}}\n")
                .collect(Collectors.joining("", "partners:\n", ""));
        String name = "idle-" + endpoints;
        Path file = Files.writeString(site.directory().resolve(name + ".yaml"), yaml);
        try (var server = apron.start(site, name, Loopback.freePort(), file, Map.of("PASSWORD", Transport.PASSWORD))
                .server()) {
            // Some of its own threads start only after it is ready.
            Thread.sleep(2000);
            return server.threads();
        }
    }

    /** Filled up with lines of remarks. Each has its own number, so that none waits for another. */
    private byte[] waybill(String recipient, int size) {
        int number = 1_000_000 + serial++;
        String head = "QK " + recipient + "\r\n." + recipient + " 011200\r\nFWB/16\r\n020-" + number + number % 7
                + "FRAJFK/T1K10\r\nOSI/MEASURED\r\n";
        return (head + ("/" + "X".repeat(61) + "\r\n").repeat((size - head.length()) / 64)).getBytes(ISO_8859_1);
    }

    private static Set<ByteBuffer> texts(List<byte[]> messages) {
        return messages.stream().map(ByteBuffer::wrap).collect(Collectors.toSet());
    }

    private static void act(ApronHub hub, String action, String partner) throws IOException, InterruptedException {
        Loopback.get(hub.request("/api/v1/endpoints/" + action + "?endpoint=" + partner + "/out&why=benchmark")
                .POST(HttpRequest.BodyPublishers.noBody()));
    }

    private static long count(ApronHub hub, String pointer) throws IOException, InterruptedException {
        return JsonMapper.shared()
                .readTree(Loopback.get(hub.request("/api/v1/status")))
                .at(pointer)
                .longValue();
    }

    private static void awaitCount(ApronHub hub, String pointer, long wanted) throws IOException, InterruptedException {
        Instant limit = Instant.now().plus(PATIENCE);
        while (count(hub, pointer) < wanted) {
            if (Instant.now().isAfter(limit) || count(hub, "/messages/rejected") > 0) {
                throw new Spoiled("The hub did not finish: " + Loopback.get(hub.request("/api/v1/status")));
            }
            Thread.sleep(10);
        }
    }
}
