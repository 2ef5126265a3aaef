package dev.apron.app.api;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletionException;

/** An answer of any length. It is written no faster than the caller reads it; a failure midway cuts the connection. */
public record Streamed(String contentType, Writer writer) {
    /** Runs on a worker. */
    public interface Writer {
        void write(OutputStream out) throws Exception;
    }

    /** Calls {@code whenLong} before the first byte, if the answer is too long to go in one piece. */
    public void send(HttpServerResponse response, Runnable whenLong) throws Exception {
        Chunks chunks = new Chunks(response, contentType, whenLong);
        writer.write(chunks);
        chunks.end();
    }

    private static final class Chunks extends OutputStream {
        private static final int CHUNK = 64 << 10;

        private final HttpServerResponse response;
        private final String contentType;
        private final Runnable whenLong;
        private Buffer gathered = Buffer.buffer(CHUNK / 4);

        Chunks(HttpServerResponse response, String contentType, Runnable whenLong) {
            this.whenLong = whenLong;
            this.response = response;
            this.contentType = contentType;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {

            gathered.appendBytes(bytes, from, length);
            if (gathered.length() > CHUNK) {
                send();
            }
        }

        void end() throws IOException {
            if (response.headWritten()) {
                send();
                response.end();
            } else {
                // A short answer goes in one piece, which spares it a round trip to the loop.
                response.putHeader(HttpHeaders.CONTENT_TYPE, contentType).end(gathered);
            }
        }

        private void send() throws IOException {
            if (!response.headWritten()) {
                whenLong.run();
                response.setChunked(true).putHeader(HttpHeaders.CONTENT_TYPE, contentType);
            }
            try {
                response.write(gathered)
                        .toCompletionStage()
                        .toCompletableFuture()
                        .join();
                gathered = Buffer.buffer(CHUNK + CHUNK / 4);
            } catch (CompletionException e) {
                throw new IOException("the caller has gone", e);
            }
        }
    }
}
