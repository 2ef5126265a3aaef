package dev.apron.channels.sftp.server;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.sshd.common.AttributeRepository.AttributeKey;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.session.SessionDisconnectHandler;
import org.apache.sshd.common.session.SessionListener;
import org.apache.sshd.common.session.helpers.TimeoutIndicator;

/**
 * The library's time limits go by the wall clock, so setting it ahead would cut every session. A partner that loses the
 * answer to an upload sends it again, and that is a second message.
 */
final class ClockJumps implements SessionListener, SessionDisconnectHandler {
    private static final AttributeKey<Long> SKEW = new AttributeKey<>();
    private static final long LEAST_JUMP_MILLIS = 5_000;

    private final LongSupplier wallMillis;

    ClockJumps(LongSupplier wallMillis) {
        this.wallMillis = wallMillis;
    }

    @Override
    public void sessionCreated(Session session) {
        session.setAttribute(SKEW, skew());
    }

    /** True spares the session. */
    @Override
    public boolean handleTimeoutDisconnectReason(Session session, TimeoutIndicator status) {
        long now = skew();
        Long before = session.setAttribute(SKEW, now);
        boolean jumped = before == null || now - before > LEAST_JUMP_MILLIS;
        if (jumped) {
            session.resetAuthTimeout();
            session.resetIdleTimeout();
        }
        return jumped;
    }

    private long skew() {
        return wallMillis.getAsLong() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
