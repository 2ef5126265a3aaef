package dev.apron.app.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.api.Access;
import dev.apron.app.api.Browsers;
import dev.apron.app.api.Caller;
import dev.apron.app.api.Keyring;
import dev.apron.app.api.Refusal;
import dev.apron.channels.http.Doors;
import dev.apron.core.channel.Inlet;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Tells from a request's token or cookie who is calling. */
public final class Gate {
    public static final String SESSION_COOKIE = "apron-session";

    private static final String BEARER = "Bearer ";

    /** The console sends it while nobody touches the page. */
    private static final String UNATTENDED = "Apron-Unattended";

    /** The other hubs of a cluster. */
    public interface Peers {
        Peers NONE = token -> false;

        /** The administrator of each hub is that of all. */
        boolean vouchFor(String token);

        /** Whether a request's {@link Forwarder#VIA} names one of them. Only they know their ids. */
        default boolean include(String id) {
            return false;
        }
    }

    private final byte[] adminToken;
    private final Peers peers;
    private final Doors doors;
    private final Keyring keyring;

    public Gate(String adminToken, Peers peers, Doors doors, Keyring keyring) {
        this.adminToken = adminToken.getBytes(UTF_8);
        this.peers = peers;
        this.doors = doors;
        this.keyring = keyring;
    }

    /** Null for an open operation. Throws a {@link Refusal} if the caller is not known. */
    @Nullable
    Caller identify(HttpServerRequest request, Access access) {
        if (access != Access.OPEN) {
            return identify(request);
        }
        if (!request.method().equals(HttpMethod.GET)) {
            Browsers.refuseOtherSites(request);
        }
        return null;
    }

    Caller identify(HttpServerRequest request) {
        return caller(request, true);
    }

    /** For an answer that stays open, which is no sign of a person. */
    Caller identifyAgain(HttpServerRequest request) {
        return caller(request, false);
    }

    private Caller caller(HttpServerRequest request, boolean fresh) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? byToken(header.substring(BEARER.length()).strip())
                : bySession(request, fresh && !request.headers().contains(UNATTENDED));
    }

    /** Where the request comes from, even by way of a standby. */
    String address(HttpServerRequest request) {
        String via = request.getHeader(Forwarder.VIA);
        String forwarded = request.getHeader(Forwarder.FOR);
        return via != null && forwarded != null && peers.include(via)
                ? forwarded
                : request.connection().remoteAddress().hostAddress();
    }

    private Caller byToken(String token) {
        if (MessageDigest.isEqual(token.getBytes(UTF_8), adminToken)) {
            return Caller.ADMIN;
        }
        Caller holder = keyring.byToken(token);
        if (holder != null) {
            return holder;
        }
        Inlet inlet = doors.find(token);
        if (inlet != null) {
            return Caller.through(inlet);
        }
        if (peers.vouchFor(token)) {
            return Caller.ADMIN;
        }
        throw new Refusal(401, "The token is not known, or has expired; ask the hub's operator for the right one.");
    }

    private Caller bySession(HttpServerRequest request, boolean attended) {
        Cookie cookie = request.getCookie(SESSION_COOKIE);
        if (cookie == null) {
            throw new Refusal(401, "The request has no token; send the header Authorization: Bearer TOKEN.");
        }
        Browsers.refuseOtherSites(request);
        Caller user = keyring.bySession(cookie.getValue(), attended);
        if (user == null) {
            throw new Refusal(401, "The session has ended; sign in again.");
        }
        return user;
    }
}
