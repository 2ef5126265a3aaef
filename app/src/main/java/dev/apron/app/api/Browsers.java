package dev.apron.app.api;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;

/** Keeps other sites, and the bytes of partners, from acting through a browser that is signed in. */
public final class Browsers {
    /** No form can send it, and no other site's script may without a permission that the hub never gives. */
    private static final String OWN_PAGE = "Apron-Console";

    private static final String POLICY = "Content-Security-Policy";
    private static final String NEVER_A_PAGE = "default-src 'none'; frame-ancestors 'none'; sandbox";
    private static final String CONSOLE = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self';"
            + " frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types lit-html";

    private Browsers() {}

    public static void guard(HttpServerRequest request) {
        guard(request.response());
        if (String.valueOf(request.path()).startsWith("/console/")) {
            request.response().putHeader(POLICY, CONSOLE);
        }
        if (request.isSSL()) {
            request.response().putHeader("Strict-Transport-Security", "max-age=31536000");
        }
    }

    static void guard(HttpServerResponse response) {
        response.putHeader(POLICY, NEVER_A_PAGE)
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("X-Frame-Options", "DENY")
                .putHeader("Referrer-Policy", "same-origin")
                .putHeader("Cross-Origin-Opener-Policy", "same-origin")
                .putHeader("Cross-Origin-Resource-Policy", "same-origin")
                .putHeader("Cache-Control", "no-store");
    }

    /** For a request that a cookie vouches for, or that asks for one. */
    public static void refuseOtherSites(HttpServerRequest request) {
        if (isFromAnotherSite(request)) {
            throw new Refusal(403, "The request comes from another site; make it from the hub's own console.");
        }
        if (!request.method().equals(HttpMethod.GET) && !request.headers().contains(OWN_PAGE)) {
            throw new Refusal(403, "A request without a token needs the header " + OWN_PAGE + ": 1; add it.");
        }
    }

    private static boolean isFromAnotherSite(HttpServerRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin") && !site.equals("none");
        }
        // Browsers leave that header out over plain HTTP, except on loopback.
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        return origin != null
                && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.getHeader(HttpHeaders.HOST));
    }
}
