package dev.apron.bench.rig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** A connection that posts one message after the other. The JDK's client would take several times the hub's time. */
public final class Poster implements Closeable {
    private static final int PATIENCE_MILLIS = 60_000;
    private static final String LENGTH = "content-length:";

    private final URI url;
    private final Socket socket;
    private final BufferedReader in;

    Poster(URI url) throws IOException {
        this.url = url;
        socket = new Socket(Loopback.HOST, url.getPort());
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(PATIENCE_MILLIS);
        in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
    }

    /** Returns when all are acknowledged. */
    public static void postAll(URI url, String token, List<byte[]> messages, int connections) {
        CompletableFuture.allOf(IntStream.range(0, connections)
                        .mapToObj(first -> CompletableFuture.runAsync(
                                () -> {
                                    try (Poster poster = new Poster(url)) {
                                        for (int i = first; i < messages.size(); i += connections) {
                                            poster.post(token, messages.get(i));
                                        }
                                    } catch (IOException e) {
                                        throw new UncheckedIOException(e);
                                    }
                                },
                                task -> new Thread(task).start()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }

    /** Returns when it is acknowledged. */
    void post(String token, byte[] message) throws IOException {
        byte[] head = HttpLoad.headers(url, token, message.length);
        socket.getOutputStream()
                .write(ByteBuffer.allocate(head.length + message.length)
                        .put(head)
                        .put(message)
                        .array());
        String status = in.readLine();
        if (status == null || !status.startsWith("HTTP/1.1 202")) {
            throw new IOException("the hub answered " + status);
        }
        long length = 0;
        for (String line = in.readLine(); line != null && !line.isEmpty(); line = in.readLine()) {
            if (line.regionMatches(true, 0, LENGTH, 0, LENGTH.length())) {
                length = Long.parseLong(line.substring(LENGTH.length()).strip());
            }
        }
        if (in.skip(length) < length) {
            throw new IOException("the answer was cut short");
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
