package dev.apron.bench.transports;

import dev.apron.bench.rig.Loopback;
import dev.apron.bench.rig.Poster;
import dev.apron.testkit.partner.Receiver;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.util.List;

/** The receiver is the JDK's server, which is slower than the hub. {@code bench/run hub} has a faster one. */
record HttpTransport(URI hub, Receiver receiver) implements Transport {
    private static final int CONNECTIONS = 64;

    static Transport start(Setting setting) throws IOException {
        Receiver receiver = new Receiver();
        setting.site().<Closeable>keep(receiver::close);
        return new HttpTransport(Loopback.url(setting.hubPort(), "/api/v1/messages"), receiver);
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
        return () -> Poster.postAll(hub, PASSWORD, messages, CONNECTIONS);
    }

    @Override
    public List<byte[]> take() {
        return receiver.take().stream().map(Receiver.Post::body).toList();
    }
}
