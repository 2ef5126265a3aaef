package dev.apron.app.api;

import dev.apron.app.view.Json;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An answer of the API that is an error. It goes out as {@code application/problem+json}. */
public final class Refusal extends RuntimeException {
    private final int status;
    private final Map<String, Object> more = new LinkedHashMap<>();

    /** The detail is one sentence with the cause and the remedy. */
    public Refusal(int status, String detail) {
        // Callers add a full stop to a cause, which may end in a question such as "did you mean".
        super(detail.replaceFirst("([?!])\\.$", "$1"), null, false, false);
        this.status = status;
    }

    /** The store cannot do it just now. */
    public static Refusal unavailable(@Nullable String reason) {
        return new Refusal(503, "Not possible just now, since " + reason + "; try again later.");
    }

    /** Adds a member to the problem. */
    public Refusal with(String name, Object value) {
        more.put(name, value);
        return this;
    }

    public Reply reply() {
        Map<String, Object> problem = new LinkedHashMap<>();
        problem.put("title", HttpResponseStatus.valueOf(status).reasonPhrase());
        problem.put("status", status);
        problem.put("detail", String.valueOf(getMessage()));
        problem.putAll(more);
        return new Reply(status, "application/problem+json", Json.MAPPER.writeValueAsBytes(problem));
    }
}
