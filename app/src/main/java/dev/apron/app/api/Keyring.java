package dev.apron.app.api;

import org.jspecify.annotations.Nullable;

/** Knows the API tokens and the sessions. It is asked on the loop, and so never blocks. */
public interface Keyring {
    Keyring NONE = new Keyring() {};

    default @Nullable Caller byToken(String token) {
        return null;
    }

    /** Only a request that a person is behind puts off the session's end. */
    default @Nullable Caller bySession(String cookie, boolean attended) {
        return null;
    }
}
