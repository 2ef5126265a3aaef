package dev.apron.app.access;

import static java.util.Objects.requireNonNullElse;

import dev.apron.app.access.Users.User;
import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Caller;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Role;
import dev.apron.app.api.Witness.Event;
import dev.apron.app.api.http.Gate;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Signing in and out, and one's own password. */
final class SessionOperations {
    private static final String PATH = "/api/v1/session";
    private static final Duration ACQUAINTANCE = Duration.ofDays(365);

    private record Credentials(
            @Nullable String name, @Nullable String password) {}

    private record Renewal(
            @Nullable String current, @Nullable String password) {}

    private record Identity(
            String name,
            Caller.Kind kind,
            List<Role> roles,
            @Nullable String partner,
            List<Access> may) {
        Identity(Caller caller) {
            this(
                    caller.name(),
                    caller.kind(),
                    caller.roles().stream().sorted().toList(),
                    caller.partner(),
                    Stream.of(Access.values()).filter(caller::may).toList());
        }
    }

    private final Users users;
    private final Sessions sessions;
    private final SignIn signIn;
    private final Function<User, @Nullable Caller> callers;

    SessionOperations(Users users, Sessions sessions, SignIn signIn, Function<User, @Nullable Caller> callers) {
        this.users = users;
        this.sessions = sessions;
        this.signIn = signIn;
        this.callers = callers;
    }

    List<Operation> all() {
        return List.of(
                Operation.post(PATH, Access.OPEN, "Signs in with the name and password in the body.", this::signIn),
                Operation.get(
                        PATH, Access.PARTNER, "Who is calling, with which roles.", call -> new Identity(call.caller())),
                Operation.delete(PATH, Access.PARTNER, "Signs out.", this::signOut),
                Operation.put(
                        PATH + "/password",
                        Access.PARTNER,
                        "Changes one's own password, and ends one's other sessions. The body has current and password.",
                        this::changePassword));
    }

    private Identity signIn(Call call) throws IOException {
        Credentials given = call.body(Credentials.class);
        String name = Names.typed(given.name());
        User user = signIn.check(call, name, requireNonNullElse(given.password(), ""));
        Caller caller = user == null ? null : callers.apply(user);
        if (user == null || caller == null) {
            // What is no user's name may be a password in the wrong field.
            call.recordAs(Event.SIGN_IN_FAILED, users.find(name) == null ? "unknown" : name);
            throw new Refusal(
                    401,
                    user == null
                            ? "The name or the password is wrong; try again, or ask an admin for a new password."
                            : "Your company is no longer a partner of this hub; ask the hub's operator.");
        }
        users.signedIn(name);
        begin(call, user);
        call.recordAs(Event.SIGN_IN, name);
        return new Identity(caller);
    }

    private Object signOut(Call call) throws IOException {
        requireUser(call);
        sessions.end(String.valueOf(call.cookie(Gate.SESSION_COOKIE)));
        call.setCookie(Gate.SESSION_COOKIE, "", "/", Duration.ZERO);
        call.recordAs(Event.SIGN_OUT, call.caller().name());
        return Map.of();
    }

    private Object changePassword(Call call) throws IOException {
        requireUser(call);
        Renewal given = call.body(Renewal.class);
        String name = call.caller().name();
        if (signIn.check(call, name, requireNonNullElse(given.current(), "")) == null) {
            throw new Refusal(400, "The current password is wrong; type it again.");
        }
        begin(call, users.setPassword(name, Password.of(requireNonNullElse(given.password(), ""), name)));
        return Map.of();
    }

    private void begin(Call call, User user) throws IOException {
        call.setCookie(Gate.SESSION_COOKIE, sessions.begin(user), "/", null);
        call.setCookie(SignIn.BROWSER_COOKIE, SignIn.mark(user), PATH, ACQUAINTANCE);
    }

    private static void requireUser(Call call) {
        if (call.caller().kind() != Caller.Kind.USER) {
            throw new Refusal(400, "A token has no session and no password; sign in as a user.");
        }
    }
}
