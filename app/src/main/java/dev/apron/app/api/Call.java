package dev.apron.app.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.apron.app.view.Json;
import dev.apron.config.Words;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** One request, as an operation sees it. */
public final class Call {
    private static final int LONGEST_AUTHOR = 100;
    private static final String WHOLE_NUMBER = "\\d{1,18}";

    /** As long as the longest query, or else padding would keep a query out of the audit log. */
    private static final int LONGEST_NOTE = 64 << 10;

    private final RoutingContext context;
    private final @Nullable Caller caller;
    private final String address;
    private final byte[] body;
    private final Map<String, String> notes = new TreeMap<>();
    private Witness.@Nullable Event event;
    private @Nullable String subject;

    public Call(RoutingContext context, @Nullable Caller caller, String address, byte[] body) {
        this.address = address;
        this.context = context;
        this.caller = caller;
        this.body = body;
    }

    /** An open operation has none. */
    public Caller caller() {
        return requireNonNull(caller);
    }

    /**
     * The name for records. Only the holder of {@code admin.token}, which is nobody's own, may put a name beside it, and
     * the record shows that this is the caller's own word.
     */
    public String author() {
        String claimed = caller().equals(Caller.ADMIN) ? text("author", LONGEST_AUTHOR) : "";
        return claimed.isEmpty() ? caller().name() : claimed + " (" + caller().name() + ")";
    }

    /** The IP address that the request comes from. */
    public String address() {
        return address;
    }

    /** Adds to the audit log's entry what the path and the query do not show. */
    public void note(String name, String text) {
        notes.put(name, shortened(text));
    }

    /** For an entry of the audit log that is neither a view nor a change. */
    public void recordAs(Witness.Event event, String subject) {
        this.event = event;
        this.subject = subject;
    }

    /** What the audit log makes of it, if anything. The books already have what partners' systems send and fetch. */
    public Witness.@Nullable Event event(Operation operation, int status) {
        if (event != null || caller == null || caller.kind() == Caller.Kind.CHANNEL) {
            return event;
        }
        boolean reads = operation.method().equals("GET")
                || operation.access() == Access.INSPECT
                || (operation.queries().containsKey("dryRun") && "true".equals(query("dryRun")));
        if (!reads) {
            return Witness.Event.CHANGE;
        }
        return operation.payloads() && status < 400 ? Witness.Event.VIEW : null;
    }

    public CompletableFuture<?> tell(Witness witness, Witness.Event what, int status) {
        String request = context.request().method() + " "
                + Discretion.ofUri(context.request().uri());
        return witness.saw(new Witness.Deed(
                subject != null ? subject : caller().name(),
                address,
                what,
                shortened(request),
                status,
                new TreeMap<>(notes)));
    }

    private static String shortened(String text) {
        return text.length() > LONGEST_NOTE ? text.substring(0, LONGEST_NOTE) + "..." : text;
    }

    /** What stands for {@code {name}} in the operation's path. */
    public String path(String name) {
        return context.pathParam(name);
    }

    public @Nullable String query(String name) {
        return context.queryParams().get(name);
    }

    /** Null if it is absent. An {@link IllegalArgumentException} of the parser becomes a refusal. */
    public <T> @Nullable T query(String name, Function<String, T> parser) {
        String text = query(name);
        try {
            return text == null ? null : parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new Refusal(400, "The value of " + name + " is wrong: " + e.getMessage() + ".");
        }
    }

    /** False if it is absent, and true if it has no value. */
    public boolean flag(String name) {
        return switch (requireNonNullElse(query(name), "false")) {
            case "true", "" -> true;
            case "false" -> false;
            default -> throw new Refusal(400, "The value of " + name + " is not a flag; write true or false.");
        };
    }

    /** The first option is the default. */
    public String choice(String name, String... options) {
        String given = requireNonNullElse(query(name), options[0]);
        if (!List.of(options).contains(given)) {
            throw new Refusal(400, "The value of " + name + " is wrong; write " + String.join(" or ", options) + ".");
        }
        return given;
    }

    /** A whole number from 0 up. */
    public long number(String name, long fallback) {
        String text = query(name);
        if (text != null && !text.matches(WHOLE_NUMBER)) {
            throw new Refusal(400, "The value of " + name + " is not a whole number from 0 up; write one.");
        }
        return text == null ? fallback : Long.parseLong(text);
    }

    /** How many entries the caller wants, from 1 to the most. */
    public int limit(int usual, int most) {
        String text = query("limit");
        if (text == null) {
            return usual;
        }
        long limit = text.matches(WHOLE_NUMBER) ? Long.parseLong(text) : 0;
        if (limit < 1 || limit > most) {
            throw new Refusal(400, "The value of limit is wrong: give a number from 1 to " + most + ".");
        }
        return (int) limit;
    }

    /** Where something is changed, a mistyped {@code dryRun} must not be passed over. */
    public void refuseQueriesOtherThan(Set<String> known) {
        for (String name : context.queryParams().names()) {
            if (!known.contains(name)) {
                throw new Refusal(
                        400, "The parameter " + Words.quote(name) + " is not known; " + Words.suggest(name, known));
            }
        }
    }

    /** Empty if it is absent. */
    public String text(String name, int longest) {
        String text = requireNonNullElse(query(name), "").strip();
        if (text.length() > longest) {
            throw new Refusal(400, "The " + name + " is over " + longest + " characters; shorten it.");
        }
        return text;
    }

    public List<String> queries(String name) {
        return context.queryParams().getAll(name);
    }

    public @Nullable String header(String name) {
        return context.request().getHeader(name);
    }

    /** Adds a header to the answer. */
    public void answerWith(String header, String value) {
        context.response().putHeader(header, value);
    }

    public @Nullable String cookie(String name) {
        Cookie cookie = context.request().getCookie(name);
        return cookie == null ? null : cookie.getValue();
    }

    /** No script can read it, and no other site have it sent. Without a life, it goes when the browser closes. */
    public void setCookie(String name, String value, String path, @Nullable Duration life) {
        // Behind a proxy that ends TLS, only the page's origin shows it.
        boolean tls =
                context.request().isSSL() || String.valueOf(header("Origin")).startsWith("https://");
        Cookie cookie = Cookie.cookie(name, value)
                .setPath(path)
                .setHttpOnly(true)
                .setSameSite(CookieSameSite.STRICT)
                .setSecure(tls);
        context.response()
                .headers()
                .add("Set-Cookie", (life == null ? cookie : cookie.setMaxAge(life.toSeconds())).encode());
    }

    public byte[] body() {
        return body;
    }

    public <T> T body(Class<T> type) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(body, type)).orElseThrow();
        } catch (JacksonException | NoSuchElementException e) {
            // Jackson's own words would quote the body, which may hold a secret.
            throw new Refusal(400, "The body is not the JSON that this operation takes; see /api/v1/openapi.json.");
        }
    }
}
