package dev.apron.app.api.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.apron.app.api.Refusal;
import dev.apron.app.api.Reply;
import dev.apron.channels.http.Doors;
import dev.apron.core.channel.Inlet;
import dev.apron.core.channel.Receipt;
import dev.apron.core.channel.Receipt.Line;
import dev.apron.core.channel.Submission;
import dev.apron.core.journal.MessageState;
import dev.apron.core.limits.Throttled;
import dev.apron.formats.Finding;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes a partner's message. This is the hot path, so it stays on the loop and goes past the router. */
public final class Posting {
    static final String PATH = "/api/v1/messages";
    public static final String EMPTY = "The body is empty; send the message itself as the body.";

    private static final CharSequence IDEMPOTENCY_KEY = HttpHeaders.createOptimized("Idempotency-Key");
    private static final int LONGEST_KEY = 255;

    /** The answer is written on the loop, and all findings of a damaged batch would make tens of megabytes. */
    private static final int MOST_FINDINGS = 1000;

    private final Gate gate;
    private final Bodies bodies;

    Posting(Gate gate, Bodies bodies) {
        this.gate = gate;
        this.bodies = bodies;
    }

    static boolean takes(HttpServerRequest request) {
        return request.method().equals(HttpMethod.POST) && PATH.equals(request.path());
    }

    void handle(HttpServerRequest request) {
        try {
            Inlet inlet = gate.identify(request).inlet();
            if (inlet == null || inlet instanceof Doors.NoEntry) {
                throw new Refusal(403, "Only a partner can send messages; use the token of one of its http sources.");
            }
            String key = request.getHeader(IDEMPOTENCY_KEY);
            if (key != null && (key.isEmpty() || key.length() > LONGEST_KEY)) {
                throw new Refusal(
                        400, "The Idempotency-Key must have 1 to 255 characters; shorten it, or leave it out.");
            }
            List<String> to = request.query() == null ? List.of() : recipients(request);
            bodies.read(request, body -> submit(request, inlet, new Submission(body, to, key)));
        } catch (Refusal refusal) {
            bodies.refuse(request, refusal);
        }
    }

    private static List<String> recipients(HttpServerRequest request) {
        try {
            return Submission.addresses(request.params(true).getAll("to"));
        } catch (IllegalArgumentException e) {
            throw new Refusal(400, "The query is not URL-encoded; write % as %25.");
        }
    }

    private static void submit(HttpServerRequest request, Inlet inlet, Submission submission) {
        if (submission.bytes().length == 0) {
            new Refusal(400, EMPTY).reply().send(request.response());
            return;
        }
        var unused = inlet.offer(submission)
                .whenComplete((receipt, failure) -> (failure == null
                                ? reply(receipt)
                                : refusal(request, failure).reply())
                        .send(request.response()));
    }

    private static Refusal refusal(HttpServerRequest request, Throwable failure) {
        if (failure instanceof Throttled throttled) {
            request.response().putHeader("Retry-After", Long.toString(throttled.seconds()));
            return new Refusal(429, "Not stored, since " + failure.getMessage() + "; send it again after Retry-After.");
        }
        return Refusal.unavailable(failure.getMessage());
    }

    public static Reply reply(Receipt receipt) {
        if (receipt instanceof Receipt.Conflict conflict) {
            return new Refusal(409, "This Idempotency-Key was used for another message; give each message its own.")
                    .with("earlier", conflict.earlier())
                    .reply();
        }
        List<Line> lines = ((Receipt.Taken) receipt).messages();
        Line first = lines.get(0);
        if (lines.size() == 1
                && first.state() == MessageState.ROUTED
                && first.findings().isEmpty()) {
            String usual = "{\"messages\":[{\"id\":\"" + first.id() + "\",\"state\":\"routed\"}]}";
            return new Reply(202, Reply.JSON, usual.getBytes(ISO_8859_1));
        }
        List<Map<String, Object>> messages = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        for (Line line : lines) {
            boolean detailed = findings.size() < MOST_FINDINGS;
            messages.add(describe(line, detailed));
            findings.addAll(detailed ? line.findings() : List.of());
        }
        if (!lines.stream().allMatch(line -> line.state() == MessageState.REJECTED)) {
            return Reply.json(202, Map.of("messages", messages));
        }
        return new Refusal(422, "The message was rejected; mend what the findings say, and send it again.")
                .with("messages", messages)
                .with("findings", findings)
                .reply();
    }

    private static Map<String, Object> describe(Line line, boolean detailed) {
        Map<String, Object> message = new LinkedHashMap<>();
        message.put("id", line.id());
        message.put("state", line.state());
        if (!line.findings().isEmpty()) {
            message.put(detailed ? "findings" : "findingsOmitted", detailed ? line.findings() : true);
        }
        return message;
    }
}
