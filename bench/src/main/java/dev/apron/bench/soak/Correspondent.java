package dev.apron.bench.soak;

import static java.util.Objects.requireNonNull;

import dev.apron.bench.rig.Loopback;
import dev.apron.bench.transports.Transport;
import dev.apron.testkit.channel.Relay;
import java.io.Closeable;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A partner with a thread of its own, which sends and collects in turn. The hub reaches its servers through a relay. */
final class Correspondent implements Closeable {
    private static final Pattern PORT = Pattern.compile("(?<=port: |127\\.0\\.0\\.1:)\\d+");
    private static final Pattern TOKEN = Pattern.compile("type: http, token: \"env:(\\w+)\"");

    private final String id;
    private final Transport transport;
    private final Transport.Setting setting;
    private final Consignments tally;
    private final Map<String, Relay> relays = new HashMap<>();
    private final Queue<byte[]> unsent = new ConcurrentLinkedQueue<>();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private long handedOver;
    private boolean holding;
    private volatile String lastPosted = "";
    private volatile boolean away;
    private volatile @Nullable Exception failure;

    Correspondent(String id, Transport transport, Transport.Setting setting, Consignments tally) throws IOException {
        this.id = id;
        this.transport = transport;
        this.setting = setting;
        this.tally = tally;
        Matcher port = PORT.matcher(transport.inbound() + " " + transport.outbound());
        while (!transport.callsTheChannel() && port.find()) {
            relays.computeIfAbsent(port.group(), server -> new Relay()).leadTo(Integer.parseInt(port.group()));
        }
        var unused = thread.scheduleWithFixedDelay(() -> guarded(this::work), 1, 1, TimeUnit.SECONDS);
    }

    String id() {
        return id;
    }

    /** Its settings in YAML. Each {@code variant} differs in a way that makes the hub replace the channels. */
    String channels(int variant) {
        return "inbound: {in: {%s}}, outbound: {out: {%s}}"
                .formatted(channel(transport.inbound(), variant), channel(transport.outbound(), variant));
    }

    void send(byte[] message) {
        unsent.add(message);
    }

    /** The id of the last message that it posted by HTTP, or the empty string. */
    String lastPosted() {
        return lastPosted;
    }

    /** For a while it collects nothing, and its server hangs or refuses connections. Returns at once. */
    void leave(Duration length, boolean hanging) throws IOException {
        away = true;
        for (Relay relay : relays.values()) {
            if (hanging) {
                relay.hang();
            } else {
                relay.stop();
            }
        }
        thread.execute(() -> guarded(transport::hangUp));
        var unused = thread.schedule(() -> guarded(this::comeBack), length.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Whether a message of which it cannot know the fate would be lost if it kept it, or billed twice if it sent it again. */
    boolean cannotRepeat() {
        return transport.callsTheChannel();
    }

    /** Stops sending, but not collecting. Returns how many messages it has handed over in all. */
    long holdBack() throws InterruptedException, ExecutionException {
        return thread.submit(() -> {
                    holding = true;
                    return handedOver;
                })
                .get();
    }

    /** Sends again, in a new session. */
    void goOn() {
        thread.execute(() -> guarded(() -> {
            transport.hangUp();
            holding = false;
        }));
    }

    /** Throws what went wrong on the partner's own side. */
    void check() throws IOException {
        if (failure != null) {
            throw new IOException("the partner " + id + " has failed", failure);
        }
    }

    @Override
    public void close() throws IOException {
        thread.shutdownNow();
        for (Relay relay : relays.values()) {
            relay.close();
        }
    }

    private String channel(String settings, int variant) {
        String slower = settings.replace("interval: 50ms", "interval: " + (1000 + variant) + "ms");
        Matcher port = PORT.matcher(slower);
        return port.find() && relays.containsKey(port.group())
                ? port.replaceFirst(Integer.toString(relays.get(port.group()).port()))
                        .replaceFirst("}?$", ", timeout: " + (15_000 + variant) + "ms$0")
                : slower;
    }

    private void comeBack() throws IOException {
        away = false;
        for (Relay relay : relays.values()) {
            relay.resume();
        }
    }

    private void work() throws Exception {
        if (!holding && !(away && transport.callsTheChannel())) {
            int taken = handOver(List.copyOf(unsent));
            for (int i = 0; i < taken; i++) {
                unsent.remove();
            }
            handedOver += taken;
        }
        if (!away) {
            transport.collect().forEach(message -> tally.arrive(id, message));
        }
    }

    /** Returns how many of them are out of its hands. */
    private int handOver(List<byte[]> messages) throws Exception {
        Matcher token = TOKEN.matcher(transport.inbound());
        if (token.matches()) {
            String secret = requireNonNull(setting.environment().get(token.group(1)));
            int taken = 0;
            while (taken < messages.size() && post(messages.get(taken), handedOver + taken, secret)) {
                taken++;
            }
            return taken;
        }
        try {
            transport.prepare(messages).run();
            return messages.size();
        } catch (Transport.Refused refused) {
            Files.writeString(
                    setting.site().directory().resolve(id + ".log"),
                    Instant.now() + " " + refused.getMessage() + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
            return refused.taken();
        }
    }

    /** As a partner should: under the same key until it is acknowledged. */
    private boolean post(byte[] message, long key, String token) throws InterruptedException {
        HttpResponse<String> answer;
        try {
            answer = Loopback.send(HttpRequest.newBuilder(Loopback.url(setting.hubPort(), "/api/v1/messages"))
                    .header("Authorization", "Bearer " + token)
                    .header("Idempotency-Key", Long.toString(key))
                    .POST(HttpRequest.BodyPublishers.ofByteArray(message)));
        } catch (IOException unknown) {
            return false;
        }
        if (answer.statusCode() == 503) {
            return false;
        }
        if (answer.statusCode() != 202) {
            throw new IllegalStateException("the hub answered " + answer.statusCode() + ": " + answer.body());
        }
        lastPosted =
                JsonMapper.shared().readTree(answer.body()).at("/messages/0/id").asString();
        return true;
    }

    private void guarded(Transport.Sending step) {
        try {
            step.run();
        } catch (Exception e) {
            failure = e;
        }
    }
}
