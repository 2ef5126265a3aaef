package dev.apron.app.api;

import dev.apron.app.view.Json;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;

/** An answer that is more than a value to be written as JSON with status 200. */
public record Reply(int status, String contentType, byte[] body) {
    public static final String JSON = "application/json";
    public static final String CSV = "text/csv; charset=utf-8";

    public static Reply json(int status, Object value) {
        return new Reply(status, JSON, Json.MAPPER.writeValueAsBytes(value));
    }

    /** Completes once it is written, or cannot be. */
    public Future<Void> send(HttpServerResponse response) {
        if (response.closed() || response.ended()) {
            return Future.succeededFuture();
        }
        if (status >= 400) {
            // Also for the refusals that never come by the router.
            Browsers.guard(response);
        }
        if (status == 401) {
            response.putHeader("WWW-Authenticate", "Bearer");
        } else if ((status == 503 || status == 429) && !response.headers().contains("Retry-After")) {
            response.putHeader("Retry-After", "1");
        }
        return response.setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, contentType)
                .end(Buffer.buffer(body));
    }
}
