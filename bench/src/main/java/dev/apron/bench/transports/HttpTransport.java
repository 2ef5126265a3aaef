package dev.apron.bench.transports;

import dev.apron.bench.rig.Loopback;
import dev.apron.config.model.Setting;
import dev.apron.testkit.partner.Receiver;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.Semaphore;

/** The JDK's client and server, which are slower than the hub. {@code bench/run hub} has faster ones. */
record HttpTransport(HttpClient client, URI hub, Receiver receiver) implements Transport {
    private static final int CONNECTIONS = 8;

    static Transport start(Setting setting) throws IOException {
        Receiver receiver = new Receiver();
        setting.site().<Closeable>keep(receiver::close);
        return new HttpTransport(
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build(),
                Loopback.url(setting.hubPort(), "/api/v1/messages"),
                receiver);
    }

    @Override
    public String inbound() {
        return "type: http, token: \"env:PASSWORD\"";
    }

    @Override
    public String outbound() {
        return "type: http, url: \"" + receiver.url() + "\"";
    }

    @Override
    public Sending prepare(List<byte[]> messages) {
        return () -> {
            Semaphore free = new Semaphore(CONNECTIONS);
            for (byte[] message : messages) {
                free.acquire();
                HttpRequest post = HttpRequest.newBuilder(hub)
                        .header("Authorization", "Bearer " + PASSWORD)
                        .POST(HttpRequest.BodyPublishers.ofByteArray(message))
                        .build();
                var unused = client.sendAsync(post, HttpResponse.BodyHandlers.discarding())
                        .whenComplete((answer, failure) -> free.release());
            }
        };
    }

    @Override
    public List<byte[]> take() {
        return receiver.take().stream().map(Receiver.Post::body).toList();
    }
}
