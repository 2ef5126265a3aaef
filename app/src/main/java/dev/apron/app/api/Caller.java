package dev.apron.app.api;

import dev.apron.core.channel.Inlet;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling.
 *
 * @param name as records of actions show it
 * @param partner null for staff, who see everyone's traffic
 * @param inlet the source whose token was presented, if any
 */
public record Caller(
        String name,
        Kind kind,
        Set<Role> roles,
        @Nullable String partner,
        @Nullable Inlet inlet) {
    /** The holder of a hub's {@code admin.token}. */
    public static final Caller ADMIN = new Caller("admin", Kind.TOKEN, Set.of(Role.ADMIN), null, null);

    private static final Set<Role> PARTNER = Set.of(Role.PARTNER);

    /** How the caller has proved who it is. */
    public enum Kind {
        USER,
        TOKEN,
        CHANNEL
    }

    public static Caller through(Inlet inlet) {
        String partner = inlet.id().partner();
        return new Caller(partner, Kind.CHANNEL, PARTNER, partner, inlet);
    }

    public boolean may(Access access) {
        return !Collections.disjoint(roles, access.roles());
    }
}
