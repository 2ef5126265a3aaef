package dev.apron.app.access;

import dev.apron.app.access.Tokens.Token;
import dev.apron.app.access.Users.User;
import dev.apron.app.api.Caller;
import dev.apron.app.api.Keyring;
import dev.apron.app.api.Operation;
import dev.apron.config.Registry;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The users, sessions and tokens of the active hub. */
public final class Accounts implements Keyring, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Accounts.class);
    private static final long TIDY_MINUTES = 5;

    private final Supplier<Set<String>> partners;
    private final Users users;
    private final Tokens tokens;
    private final Sessions sessions;
    private final SignIn signIn;
    private final ScheduledExecutorService tidying;

    /** The partners are those of the live revision. */
    public Accounts(Registry registry, Supplier<Set<String>> partners, InstantSource clock) throws IOException {
        this.partners = partners;
        this.users = new Users(registry, clock);
        this.tokens = new Tokens(registry, clock);
        this.sessions = new Sessions(registry, users, clock);
        this.signIn = new SignIn(users, new Attempts(clock));
        this.tidying = Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "sessions"));
        var unused = tidying.scheduleWithFixedDelay(this::tidy, TIDY_MINUTES, TIDY_MINUTES, TimeUnit.MINUTES);
    }

    public List<Operation> operations() {
        return Stream.of(
                        new SessionOperations(users, sessions, signIn, this::caller).all(),
                        new AccountOperations(users, tokens, partners).all())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public @Nullable Caller byToken(String secret) {
        Token token = tokens.find(secret);
        return token == null ? null : token.grant().to("token:" + token.name(), Caller.Kind.TOKEN, partners.get());
    }

    @Override
    public @Nullable Caller bySession(String cookie, boolean attended) {
        User user = attended ? sessions.use(cookie) : sessions.find(cookie);
        return user == null ? null : caller(user);
    }

    @Override
    public void close() {
        tidying.shutdown();
        tidy();
    }

    private @Nullable Caller caller(User user) {
        return user.grant().to(user.name(), Caller.Kind.USER, partners.get());
    }

    private void tidy() {
        try {
            sessions.tidy();
        } catch (IOException e) {
            LOG.debug("The last use of sessions is not stored, so they may end early", e);
        }
    }
}
