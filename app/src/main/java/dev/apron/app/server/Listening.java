package dev.apron.app.server;

import dev.apron.app.api.http.ApiServer;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the API listens.
 *
 * @param port 0 for any that is free
 */
public record Listening(String host, int port, @Nullable Tls tls) {
    /** PEM files. */
    public record Tls(Path certificate, Path key) {}

    public boolean isEverywhere() {
        return host.equals("0.0.0.0") || host.equals("::");
    }

    /** Returns the address. */
    String open(ApiServer server) throws IOException {
        return url(server.listen(host, port, keys()));
    }

    private @Nullable KeyCertOptions keys() {
        return tls == null
                ? null
                : new PemKeyCertOptions()
                        .setCertPath(tls.certificate().toString())
                        .setKeyPath(tls.key().toString());
    }

    /** How a program on this machine reaches it. */
    private String url(int actualPort) {
        String local = isEverywhere() ? "127.0.0.1" : host;
        return (tls == null ? "http://" : "https://") + (local.contains(":") ? "[" + local + "]" : local) + ":"
                + actualPort;
    }
}
