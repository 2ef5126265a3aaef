package dev.apron.app.api.http;

import dev.apron.app.api.Refusal;
import dev.apron.channels.EventLoop;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.PemTrustOptions;
import java.net.URI;
import java.util.List;
import java.util.function.Consumer;

/** Passes requests on to the active hub as they are, and its answers back, both as streams. Belongs to the loop. */
public final class Forwarder implements AutoCloseable {
    /** Names the standby that a request has come through. */
    public static final String VIA = "Apron-Via";

    /** The address that it came from. */
    static final String FOR = "Apron-For";

    private static final int CONNECTIONS = 1024;
    private static final int CONNECT_MILLIS = 2000;
    private static final List<String> OF_ONE_HOP =
            List.of("Connection", "Keep-Alive", "Transfer-Encoding", "Upgrade", "TE", "Expect");

    private final URI active;
    private final String via;
    private final Consumer<HttpServerRequest> unreachable;
    private final HttpClient client;

    /**
     * Forwards to one hub.
     *
     * @param certificate the very one that the active hub serves, as PEM, so the name in it does not matter; or empty
     * @param unreachable answers a request of which nothing has reached the active hub
     */
    public Forwarder(
            EventLoop loop, String url, String certificate, String via, Consumer<HttpServerRequest> unreachable) {
        this.active = URI.create(url);
        this.via = via;
        this.unreachable = unreachable;
        HttpClientOptions options = new HttpClientOptions().setConnectTimeout(CONNECT_MILLIS);
        if (!certificate.isEmpty()) {
            options.setSsl(true)
                    .setVerifyHost(false)
                    .setTrustOptions(new PemTrustOptions().addCertValue(Buffer.buffer(certificate)));
        }
        this.client = loop.vertx().createHttpClient(options, new PoolOptions().setHttp1MaxSize(CONNECTIONS));
    }

    /** Answers 503, and drops the body. */
    public static void refuse(HttpServerRequest request, String reason) {
        request.resume();
        Refusal.unavailable(reason).reply().send(request.response());
    }

    public void handle(HttpServerRequest request) {
        request.pause();
        RequestOptions options = new RequestOptions()
                .setMethod(request.method())
                .setHost(active.getHost())
                .setPort(active.getPort())
                .setURI(request.uri())
                .setHeaders(endToEnd(request.headers())
                        .set(VIA, via)
                        .set(FOR, request.remoteAddress().hostAddress()));
        client.request(options).onSuccess(onward -> send(request, onward)).onFailure(failure -> {
            unreachable.accept(request);
            request.resume();
        });
    }

    /** Ends what is under way too, so that nobody waits for a hub that hangs. */
    @Override
    public void close() {
        client.close();
    }

    private static void send(HttpServerRequest request, HttpClientRequest onward) {
        HttpServerResponse response = request.response();
        if (response.closed()) {
            onward.reset();
            return;
        }
        if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
            response.writeContinue();
        }
        response.closeHandler(gone -> onward.reset());
        onward.exceptionHandler(failure -> {}).setChunked(request.headers().contains(HttpHeaders.TRANSFER_ENCODING));
        onward.response()
                .onSuccess(answer -> passBack(answer, request))
                .onFailure(failure -> refuse(request, "the active hub does not answer"));
        // Half a message must never look like a whole one.
        request.pipe().endOnFailure(false).to(onward);
    }

    private static void passBack(HttpClientResponse answer, HttpServerRequest request) {
        HttpServerResponse response = request.response().setStatusCode(answer.statusCode());
        response.headers().addAll(endToEnd(answer.headers()));
        response.setChunked(answer.headers().contains(HttpHeaders.TRANSFER_ENCODING));
        answer.pipe()
                .endOnFailure(false)
                .to(response)
                .onFailure(failure -> request.connection().close());
    }

    private static MultiMap endToEnd(MultiMap headers) {
        MultiMap kept = HttpHeaders.headers().addAll(headers);
        OF_ONE_HOP.forEach(kept::remove);
        return kept;
    }
}
