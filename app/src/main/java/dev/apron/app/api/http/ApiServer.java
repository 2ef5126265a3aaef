package dev.apron.app.api.http;

import dev.apron.app.api.Refusal;
import dev.apron.channels.Causes;
import dev.apron.channels.EventLoop;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.KeyCertOptions;
import java.io.IOException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The HTTP server. */
public final class ApiServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ApiServer.class);
    private static final int SWEEP_MILLIS = 1000;
    private static final int GRACE_SECONDS = 5;

    private final EventLoop loop;
    private final Handler<HttpServerRequest> handler;
    private @Nullable HttpServer server;
    private final Connections connections;
    private long sweeper;

    public ApiServer(EventLoop loop, Handler<HttpServerRequest> handler) {
        this(loop, handler, Connections.Limits.USUAL);
    }

    ApiServer(EventLoop loop, Handler<HttpServerRequest> handler, Connections.Limits limits) {
        this.connections = new Connections(limits);
        this.loop = loop;
        this.handler = handler;
    }

    /** Returns the port, which is chosen if 0 is given. */
    public int listen(String host, int port, @Nullable KeyCertOptions tls) throws IOException {
        HttpServerOptions options = new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setPerMessageWebSocketCompressionSupported(false)
                .setPerFrameWebSocketCompressionSupported(false)
                // Room for the longest search expression, with every character escaped.
                .setMaxInitialLineLength(16 << 10)
                .setSsl(tls != null)
                .setKeyCertOptions(tls);
        // Made on the loop, so that its requests are handled there.
        Future<HttpServer> listening = loop.call(() -> loop.vertx()
                .createHttpServer(options)
                .connectionHandler(connections::add)
                .exceptionHandler(failure -> LOG.debug("A connection failed", failure))
                .invalidRequestHandler(ApiServer::refuseInvalid)
                .requestHandler(request -> {
                    if (connections.admit(request)) {
                        handler.handle(request);
                    }
                })
                .listen(port, host));
        try {
            server = listening.toCompletionStage().toCompletableFuture().join();
            sweeper = loop.call(() -> loop.vertx().setPeriodic(SWEEP_MILLIS, timer -> connections.sweep()));
            return server.actualPort();
        } catch (CompletionException e) {
            throw new IOException(
                    "the hub cannot listen on " + host + ":" + port + " (" + Causes.of(e)
                            + "); check --host, --port and any TLS files",
                    e);
        }
    }

    /** Answers the requests that it has begun, and takes no more. */
    @Override
    public void close() {
        if (server != null) {
            server.shutdown(GRACE_SECONDS, TimeUnit.SECONDS).await();
            loop.vertx().cancelTimer(sweeper);
        }
    }

    private static void refuseInvalid(HttpServerRequest request) {
        dismiss(
                request,
                new Refusal(
                        400, "The request is not well-formed HTTP, or its address or headers are too long; mend it."));
    }

    /** Answers, unless an answer has begun, and closes the connection. */
    static void dismiss(HttpServerRequest request, Refusal refusal) {
        if (!request.response().headWritten()) {
            refusal.reply().send(request.response().putHeader("Connection", "close"));
        }
        request.connection().close();
    }
}
