package dev.apron.app.api;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Who may call an operation, beside an admin, who may call all. Where a partner may, the operation itself keeps it to
 * what is its own.
 */
public enum Access {
    /** Anyone, known or not. */
    OPEN(Role.values()),
    /** Every role, even a partner. */
    PARTNER(Role.values()),
    /** Every role but a partner: figures and states, with no content of messages. */
    STAFF(Role.CONFIGURER, Role.OPERATOR, Role.BILLING),
    /** Finding messages. */
    TRAFFIC(Role.CONFIGURER, Role.OPERATOR, Role.PARTNER),
    /** Reading everyone's traffic, the queues and the configuration. */
    INSPECT(Role.CONFIGURER, Role.OPERATOR),
    OPERATE(Role.OPERATOR),
    MAILBOX(Role.OPERATOR, Role.PARTNER),
    CONFIGURE(Role.CONFIGURER),
    /** Reading statements and usage. */
    STATEMENTS(Role.BILLING, Role.PARTNER),
    BILL(Role.BILLING),
    ADMIN;

    @SuppressWarnings("ImmutableEnumChecker") // Never changed once it is made.
    private final Set<Role> roles;

    Access(Role... roles) {
        this.roles = Collections.unmodifiableSet(EnumSet.of(Role.ADMIN, roles));
    }

    public Set<Role> roles() {
        return roles;
    }

    public Refusal refusal() {
        String needed = roles.stream().map(Role::toString).collect(Collectors.joining(" or "));
        return new Refusal(403, "This takes the role " + needed + "; ask an admin of the hub for it.");
    }
}
