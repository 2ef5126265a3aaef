package dev.apron.app.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.view.Json;
import dev.apron.channels.Causes;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Calls the API. It uses the JDK's old client, which is ready in a fraction of the time of the new one. */
public final class HubClient {
    private static final int CONNECT_MILLIS = 10_000;
    private static final int READ_MILLIS = 300_000;

    /** What the hub said. */
    public record Answer(int status, byte[] body) {
        public JsonNode json() {
            try {
                return Json.MAPPER.readTree(body);
            } catch (JacksonException e) {
                throw new Failure("the answer (HTTP " + status + ") is not a hub's; check the address");
            }
        }

        /** Ends the command with the hub's own words, unless the call succeeded. */
        public Answer orFail() {
            if (status / 100 != 2) {
                boolean negative = status == 404 || status == 409 || status == 410 || status == 422;
                throw new Failure(
                        negative ? Exit.NEGATIVE : Exit.FAILED,
                        json().path("detail").asString("HTTP " + status));
            }
            return this;
        }
    }

    private final String url;
    private final String token;
    private final @Nullable SSLSocketFactory tls;
    private final boolean local;

    /** A local hub is known by its very certificate, so the name in that need not be this machine's. */
    public HubClient(String url, String token, @Nullable Path trust, boolean local) throws IOException {
        if (!url.matches("https?://[^\\s/]+(/\\S*)?")) {
            throw new Failure("--url is no address; write it like http://127.0.0.1:8080");
        }
        // It would send a message twice, unasked.
        System.setProperty("sun.net.http.retryPost", "false");
        this.url = url.replaceAll("/+$", "");
        this.token = token;
        this.tls = trust == null ? null : trusting(trust);
        this.local = local;
    }

    /** For a path or a query. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public JsonNode get(String path) {
        return call("GET", path, null, Map.of()).orFail().json();
    }

    /** Sends a value as JSON. */
    public JsonNode post(String path, Object body) {
        return call("POST", path, Json.MAPPER.writeValueAsBytes(body), Map.of())
                .orFail()
                .json();
    }

    public JsonNode put(String path, Object body) {
        return call("PUT", path, Json.MAPPER.writeValueAsBytes(body), Map.of())
                .orFail()
                .json();
    }

    public JsonNode delete(String path) {
        return call("DELETE", path, null, Map.of()).orFail().json();
    }

    public Answer call(String method, String path, byte @Nullable [] body, Map<String, String> headers) {
        try {
            return answer(open(method, path, body, headers));
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    /** For an answer of any length. The caller closes it. */
    public InputStream stream(String method, String path, byte @Nullable [] body) {
        try {
            HttpURLConnection connection = open(method, path, body, Map.of());
            if (connection.getResponseCode() / 100 != 2) {
                answer(connection).orFail();
            }
            return connection.getInputStream();
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    private HttpURLConnection open(String method, String path, byte @Nullable [] body, Map<String, String> headers)
            throws IOException {
        URL target = URI.create(url + path).toURL();
        HttpURLConnection connection =
                (HttpURLConnection) (local ? target.openConnection(Proxy.NO_PROXY) : target.openConnection());
        if (connection instanceof HttpsURLConnection secure && tls != null) {
            secure.setSSLSocketFactory(tls);
            if (local) {
                secure.setHostnameVerifier(this::isLocal);
            }
        }
        connection.setRequestMethod(method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(CONNECT_MILLIS);
        connection.setReadTimeout(READ_MILLIS);
        connection.setRequestProperty("Authorization", "Bearer " + token);
        headers.forEach(connection::setRequestProperty);
        if (body != null) {
            connection.setRequestProperty("Content-Type", "application/octet-stream");
            connection.setDoOutput(true);
            connection.getOutputStream().write(body);
        }
        return connection;
    }

    private boolean isLocal(String host, SSLSession session) {
        return local;
    }

    private static Answer answer(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        try (InputStream in = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
            return new Answer(status, in == null ? new byte[0] : in.readAllBytes());
        }
    }

    private Failure unreachable(IOException cause) {
        return new Failure(
                "the hub at " + url + " does not answer (" + Causes.of(cause) + "); check that it is running");
    }

    private static SSLSocketFactory trusting(Path pem) throws IOException {
        try (InputStream in = Files.newInputStream(pem)) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                trusted.setCertificateEntry(Integer.toString(trusted.size()), certificate);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw new IOException(pem + " holds no certificates; give a PEM file", e);
        }
    }
}
