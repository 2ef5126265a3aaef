package dev.apron.app.channels;

import static dev.apron.testkit.hub.Rig.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.app.api.messages.MailboxOperations;
import dev.apron.app.view.Json;
import dev.apron.channels.EventLoop;
import dev.apron.core.channel.Ports;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.Position;
import dev.apron.core.outbox.Orders;
import dev.apron.store.embedded.EmbeddedStore;
import dev.apron.testkit.channel.EndpointContract;
import dev.apron.testkit.channel.ReceivingPeer;
import dev.apron.testkit.hub.Rig;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The contract of endpoints, with a partner that fetches and confirms all that there is whenever it is asked. */
class MailboxEndpointTest extends EndpointContract {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    MailboxEndpointTest() {
        super(EmbeddedStore::new, EventLoop::new);
    }

    @Override
    protected ReceivingPeer peer() {
        return new Fetcher();
    }

    @Test
    void aLongBacklogComesOldestFirstAcrossACrash() throws Exception {
        open();
        peer.stop();
        List<String> sent = IntStream.range(0, 2500)
                .mapToObj(i -> Rig.waybill(i, "BACKLOG"))
                .toList();
        rig.send(sent);

        crashHub();

        awaitReceived(peer, sent);
        rig.awaitCount(DeliveryState.DELIVERED, sent.size());
    }

    @Test
    void aHeldMailboxShowsNothing() throws Exception {
        open();
        rig.hub()
                .record(new Orders(Orders.HOLD, null, Instant.EPOCH, "test", "a test").to(Rig.AIR))
                .join();

        rig.send(versions(0, 1));

        steadily(() -> assertThat(peer.received()).isEmpty());
        rig.hub()
                .record(new Orders(Orders.RELEASE, null, Instant.EPOCH, "test", "a test").to(Rig.AIR))
                .join();
        awaitReceived(peer, versions(0, 1));
    }

    @Test
    void asAFallbackItShowsWhatTheOtherEndpointCannotDeliver() throws Exception {
        rig.configure("""
                partners:
                  acme: {inbound: {in: {type: rig}}}
                  air:
                    addresses: [FRAFMXA]
                    outbound:
                      push: {type: http, url: "http://127.0.0.1:%d", fallback: out}
                      out: {%s, when: {type: [FNA]}}
                """.formatted(Ports.free(), peer.settings(PATIENT)));

        Position last = rig.send(versions(0, 3));

        awaitReceived(peer, versions(0, 3));
        eventually(() -> assertThat(note(last)).isEqualTo("through air/out: confirmed by air"));
    }

    private static final class Fetcher extends ReceivingPeer {
        private final List<byte[]> received = new CopyOnWriteArrayList<>();
        private final ScheduledExecutorService client = Executors.newSingleThreadScheduledExecutor();

        @Override
        public String settings(Duration timeout) {
            return "type: mailbox, token: " + SECRET;
        }

        @Override
        public void hubStarted(Rig hub) throws IOException {
            relay.leadTo(RigApi.serve(hub, MailboxOperations.of(hub.hub())));
            var unused = client.scheduleWithFixedDelay(this::visit, 0, 20, TimeUnit.MILLISECONDS);
        }

        @Override
        public List<byte[]> received() {
            return List.copyOf(received);
        }

        @Override
        public String proof() {
            return "^confirmed by air$";
        }

        @Override
        public boolean isCalled() {
            return false;
        }

        @Override
        public void close() throws IOException {
            client.shutdownNow();
            super.close();
        }

        private void visit() {
            try {
                List<String> ids = new ArrayList<>();
                for (JsonNode delivery : call(request("?limit=200")).path("deliveries")) {
                    ids.add(delivery.get("id").asString());
                    received.add(
                            delivery.has("payload")
                                    ? delivery.get("payload").asString().getBytes(UTF_8)
                                    : Base64.getDecoder()
                                            .decode(delivery.get("payloadBase64")
                                                    .asString()));
                }
                if (!ids.isEmpty()) {
                    call(request("/confirm")
                            .POST(HttpRequest.BodyPublishers.ofString(
                                    Json.MAPPER.writeValueAsString(Map.of("ids", ids)))));
                }
            } catch (IOException | InterruptedException away) {
                // It comes again.
            }
        }

        private HttpRequest.Builder request(String rest) {
            return HttpRequest.newBuilder(
                            URI.create("http://127.0.0.1:" + relay.port() + "/api/v1/mailboxes/out" + rest))
                    .header("Authorization", "Bearer " + password());
        }

        private static JsonNode call(HttpRequest.Builder request) throws IOException, InterruptedException {
            return Json.MAPPER.readTree(CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                    .body());
        }
    }
}
