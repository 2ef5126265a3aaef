package dev.apron.app.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.apron.app.access.Users.User;
import dev.apron.app.api.Role;
import dev.apron.store.embedded.EmbeddedStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What ends or comes back with time, on a clock of the test's own. */
class ExpiryTest {
    private static final Grant OPERATOR = new Grant(List.of(Role.OPERATOR), null);

    private Instant now = Instant.parse("2027-01-04T08:00:00Z");
    private final Attempts attempts = new Attempts(() -> now);
    private EmbeddedStore store;
    private Users users;
    private User user;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        store = new EmbeddedStore(folder);
        users = new Users(store.registry(), () -> now);
        user = users.add("night-shift", OPERATOR, Password.NOBODYS, "admin");
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void aSessionEndsAfterAnIdleHourOrTwelveBusyOnesEvenAcrossRestarts() throws IOException {
        Sessions sessions = sessions();
        String idle = sessions.begin(user);
        String busy = sessions.begin(user);
        for (int minutes = 50; minutes < 12 * 60; minutes += 50) {
            now = now.plus(Duration.ofMinutes(50));
            assertThat(sessions.use(busy)).isEqualTo(user);
            sessions.tidy();
            sessions = sessions();
        }
        assertThat(sessions.use(idle)).isNull();

        now = now.plus(Duration.ofMinutes(20));

        assertThat(sessions.use(busy)).isNull();
        sessions.tidy();
        assertThat(store.registry().list("access/sessions/")).isEmpty();
    }

    @Test
    void aSessionThatIsOnlyLookedUpEndsAfterTheIdleHour() throws IOException {
        Sessions sessions = sessions();
        String polling = sessions.begin(user);
        now = now.plus(Duration.ofMinutes(50));
        assertThat(sessions.find(polling)).isEqualTo(user);

        now = now.plus(Duration.ofMinutes(11));

        assertThat(sessions.use(polling)).isNull();
    }

    @Test
    void aUserKeepsOnlyItsTwentyLatestSessions() throws IOException {
        Sessions sessions = sessions();
        String first = sessions.begin(user);
        for (int i = 0; i < 20; i++) {
            now = now.plusSeconds(1);
            sessions.begin(user);
        }

        assertThat(sessions.use(first)).isNull();
        assertThat(store.registry().list("access/sessions/")).hasSize(20);
    }

    @Test
    void aTokenEndsWithItsLifeOrItsPartner() throws IOException {
        String secret = Tokens.newSecret();
        new Tokens(store.registry(), () -> now)
                .add("erp", secret, new Grant(List.of(Role.PARTNER), "acme"), Duration.ofDays(30), "admin");
        Set<String> partners = new HashSet<>(Set.of("acme"));
        try (Accounts accounts = new Accounts(store.registry(), () -> partners, () -> now)) {
            assertThat(accounts.byToken(secret).partner()).isEqualTo("acme");

            partners.clear();
            assertThat(accounts.byToken(secret)).isNull();

            partners.add("acme");
            now = now.plus(Duration.ofDays(30));
            assertThat(accounts.byToken(secret)).isNull();
        }
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        store.registry().write(Map.of("access/users/next", "{\"version\":2}".getBytes(UTF_8)), Set.of());

        assertThatThrownBy(() -> new Users(store.registry(), () -> now)).hasMessageContaining("newer Apron");
    }

    @Test
    void guessesAreLimitedByAccountByNetworkAndAltogetherButNeverForGood() {
        assertThat(granted(i -> Attempts.ofStranger("one", "192.0.2." + i))).isEqualTo(20);
        assertThat(granted(i -> Attempts.ofStranger("user" + i, "2001:db8:0:0:0:0:0:" + i)))
                .isEqualTo(20);
        assertThat(granted(i -> Attempts.ofStranger("user" + i, "198.51.100." + i)))
                .isEqualTo(60 - 40);
        assertThat(granted(i -> Attempts.ofAcquaintance("one"))).isEqualTo(10);

        now = now.plus(Duration.ofMinutes(1));

        assertThat(granted(i -> Attempts.ofStranger("one", "203.0.113." + i))).isEqualTo(1);
    }

    @Test
    void rightPasswordsUseNothingUp() {
        List<Attempts.Allowance> allowances = Attempts.ofStranger("one", "192.0.2.1");
        for (int i = 0; i < 100; i++) {
            assertThat(attempts.charge(allowances)).isZero();
            attempts.refund(allowances);
        }
    }

    private long granted(IntFunction<List<Attempts.Allowance>> attempt) {
        return IntStream.range(0, 100)
                .filter(i -> attempts.charge(attempt.apply(i)).isZero())
                .count();
    }

    private Sessions sessions() throws IOException {
        return new Sessions(store.registry(), users, () -> now);
    }
}
