package dev.apron.app.api.http;

import dev.apron.app.api.Browsers;
import dev.apron.app.api.Call;
import dev.apron.app.api.Caller;
import dev.apron.app.api.Events;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Reply;
import dev.apron.app.api.Streamed;
import dev.apron.app.api.Witness;
import dev.apron.channels.EventLoop;
import dev.apron.core.hub.Threads;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers requests with the operations of one hub. */
public final class Api implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Api.class);

    private final EventLoop loop;
    private final Gate gate;
    private final Witness witness;
    private final Bodies bodies;
    private final Posting posting;
    private final Router router;
    private final ExecutorService workers = Threads.pool("api", 16);
    private final Answers answers = new Answers(8);

    public Api(EventLoop loop, Gate gate, Witness witness, List<Operation> operations) {
        this.witness = witness;
        this.loop = loop;
        this.gate = gate;
        this.bodies = new Bodies(loop.vertx());
        this.posting = new Posting(gate, bodies);
        this.router = Router.router(loop.vertx());
        operations.forEach(this::add);
        add(OpenApi.operation(operations));
        refuseOn(400, "The address is not URL-encoded; write % as %25.");
        refuseOn(404, "There is nothing at this path; /api/v1/openapi.json lists what there is.");
        refuseOn(405, "This path does not take this method; /api/v1/openapi.json lists those that it does.");
    }

    @Override
    public void close() {
        workers.shutdown();
    }

    /** On the loop. */
    public void handle(HttpServerRequest request) {
        if (Posting.takes(request)) {
            posting.handle(request);
        } else {
            Browsers.guard(request);
            router.handle(request);
        }
    }

    private void add(Operation operation) {
        String path = operation.path().replaceAll("\\{(\\w+)}", ":$1");
        router.route(HttpMethod.valueOf(operation.method()), path).handler(context -> {
            try {
                Caller caller = gate.identify(context.request(), operation.access());
                String address = gate.address(context.request());
                if (caller != null && !caller.may(operation.access())) {
                    var unused =
                            new Call(context, caller, address, new byte[0]).tell(witness, Witness.Event.REFUSED, 403);
                    throw operation.access().refusal();
                }
                Consumer<byte[]> then = body -> bodies.pass(
                        context.request(),
                        body,
                        workers,
                        () -> answer(operation, context, new Call(context, caller, address, body)));
                if (caller == null) {
                    bodies.readSmall(context.request(), then);
                } else {
                    bodies.read(context.request(), then);
                }
            } catch (Refusal refusal) {
                bodies.refuse(context.request(), refusal);
            }
        });
    }

    private void answer(Operation operation, RoutingContext context, Call call) {
        HttpServerResponse response = context.response();
        Reply reply;
        try {
            if (!operation.method().equals("GET")) {
                call.refuseQueriesOtherThan(operation.queries().keySet());
            }
            Object answer = operation.handler().answer(call);
            if (answer instanceof Events events) {
                events.send(context.request(), loop, () -> {
                    if (!gate.identifyAgain(context.request()).equals(call.caller())) {
                        throw operation.access().refusal();
                    }
                });
                return;
            }
            if (answer instanceof Streamed streamed) {
                audit(operation, call, 200);
                answers.send(context.request(), streamed);
                return;
            }
            reply = answer instanceof Reply given ? given : Reply.json(200, answer);
        } catch (Exception e) {
            reply = refusal(operation, e).reply();
        }
        audit(operation, call, reply.status());
        Reply last = reply;
        try {
            loop.execute(() -> {
                if (response.headWritten()) {
                    context.request().connection().close();
                } else {
                    answers.send(context.request(), last);
                }
            });
        } catch (RejectedExecutionException stopped) {
            LOG.debug("The hub stopped before it could answer {} {}", operation.method(), operation.path());
        }
    }

    /** Before the answer goes out, so that nobody sees what the log does not know of. */
    private void audit(Operation operation, Call call, int status) {
        Witness.Event event = call.event(operation, status);
        if (event != null) {
            call.tell(witness, event, status).join();
        }
    }

    private static Refusal refusal(Operation operation, Throwable failure) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        boolean wrapper = failure instanceof CompletionException
                || failure instanceof ExecutionException
                || failure instanceof UncheckedIOException;
        if (wrapper && failure.getCause() != null) {
            return refusal(operation, failure.getCause());
        }
        if (failure instanceof IOException) {
            return Refusal.unavailable(failure.getMessage());
        }
        LOG.error("{} {} failed", operation.method(), operation.path(), failure);
        return new Refusal(500, "The hub failed on this request; its log has the cause.");
    }

    /** Those without a token do not learn which paths there are. */
    private void refuseOn(int status, String detail) {
        router.errorHandler(status, context -> {
            try {
                gate.identify(context.request());
                throw new Refusal(status, detail);
            } catch (Refusal refusal) {
                bodies.refuse(context.request(), refusal);
            }
        });
    }
}
