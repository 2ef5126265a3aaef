package dev.apron.app.api.billing;

import dev.apron.app.api.Refusal;
import dev.apron.core.follower.Following;
import dev.apron.core.ledger.Ledger;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The ledger, for queries that must see all that was acknowledged before they began. One that has no following is current as it is. */
public record CurrentLedger(Ledger ledger, @Nullable Following following) {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    /** How many records it is still behind, after a fair wait. */
    long catchUp() throws InterruptedException {
        return following == null || following.lag() == 0 ? 0 : following.catchUp(PATIENCE);
    }

    /** Waits for the ledger, and gives a check to run after the query, which fails if a rebuild came between. */
    Runnable require() throws InterruptedException {
        long behind = catchUp();
        long clearings = ledger.clearings();
        // Asked again, so that a rebuild from just before the count was taken is noticed too.
        behind = behind > 0 ? behind : catchUp();
        if (behind > 0) {
            throw Refusal.unavailable("the ledger is " + behind + " records behind")
                    .with("lag", behind);
        }
        return () -> {
            if (ledger.clearings() != clearings) {
                throw Refusal.unavailable("the ledger is being rebuilt");
            }
        };
    }
}
