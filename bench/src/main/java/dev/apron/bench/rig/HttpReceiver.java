package dev.apron.bench.rig;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/**
 * The partner that deliveries go to: tallies the body of each request and answers 202. It shares the processors with
 * the candidates, so it is a bare selector loop, with one read and one write a message. Requests need a Content-Length.
 */
public final class HttpReceiver implements Closeable {
    private static final int MAX_REQUEST_BYTES = 16 * 1024;
    private static final int BEFORE_RECIPIENT = "POST /out".length();
    private static final byte[] CONTENT_LENGTH = "content-length:".getBytes(US_ASCII);
    private static final byte[] ACCEPTED = "HTTP/1.1 202 Accepted\r\nContent-Length: 0\r\n\r\n".getBytes(US_ASCII);

    private final Tally tally;
    private final Selector selector = Selector.open();
    private final ServerSocketChannel listener = ServerSocketChannel.open();
    private final ByteBuffer answer = ByteBuffer.allocateDirect(ACCEPTED.length).put(ACCEPTED);
    private volatile boolean closed;

    public HttpReceiver(Tally tally) throws IOException {
        this(tally, 0);
    }

    public HttpReceiver(Tally tally, int port) throws IOException {
        this.tally = tally;
        listener.bind(new InetSocketAddress(Loopback.HOST, port), 4096).configureBlocking(false);
        listener.register(selector, SelectionKey.OP_ACCEPT);
        Thread thread = new Thread(this::serve, "receiver");
        thread.setDaemon(true);
        thread.start();
    }

    /** That of the recipient 0. Another one's has its number appended. */
    public URI url() {
        return Loopback.url(listener.socket().getLocalPort(), "/out");
    }

    @Override
    public void close() {
        closed = true;
        selector.wakeup();
    }

    private void serve() {
        try (selector) {
            while (!closed) {
                selector.select(this::handle);
            }
            for (SelectionKey key : selector.keys()) {
                key.channel().close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void handle(SelectionKey key) {
        try {
            if (key.isAcceptable()) {
                accept();
            } else if (!read((SocketChannel) key.channel(), (ByteBuffer) key.attachment())) {
                key.channel().close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void accept() throws IOException {
        for (SocketChannel connection = listener.accept(); connection != null; connection = listener.accept()) {
            connection
                    .setOption(StandardSocketOptions.TCP_NODELAY, true)
                    .configureBlocking(false)
                    .register(selector, SelectionKey.OP_READ, ByteBuffer.allocate(MAX_REQUEST_BYTES));
        }
    }

    /** Returns whether the connection can go on. If it cannot, the tally will show what that cost. */
    private boolean read(SocketChannel connection, ByteBuffer input) {
        try {
            if (connection.read(input) < 0) {
                return false;
            }
            input.flip();
            while (takeRequest(input)) {
                if (connection.write(answer.rewind()) < ACCEPTED.length) {
                    return false;
                }
            }
            return input.compact().hasRemaining();
        } catch (IOException reset) {
            return false;
        }
    }

    /** Consumes the first request, if all of it is there. */
    @SuppressWarnings("ByteBufferBackingArray") // The buffers come from allocate().
    private boolean takeRequest(ByteBuffer input) {
        byte[] bytes = input.array();
        int line = input.position();
        int length = 0;
        for (int i = line; i < input.limit(); i++) {
            if (bytes[i] != '\n') {
                continue;
            }
            if (i - line > 1) {
                length = Math.max(length, contentLength(bytes, line));
                line = i + 1;
            } else if (length < input.limit() - i) {
                tally.add(number(bytes, input.position() + BEFORE_RECIPIENT), bytes, i + 1, i + 1 + length);
                input.position(i + 1 + length);
                return true;
            } else {
                break;
            }
        }
        return false;
    }

    /** The value of a Content-Length header, and zero for any other line. */
    private static int contentLength(byte[] bytes, int from) {
        for (int i = 0; i < CONTENT_LENGTH.length; i++) {
            if (Character.toLowerCase(bytes[from + i]) != CONTENT_LENGTH[i]) {
                return 0;
            }
        }
        return number(bytes, from + CONTENT_LENGTH.length + (bytes[from + CONTENT_LENGTH.length] == ' ' ? 1 : 0));
    }

    /** Zero if no digit is there. */
    private static int number(byte[] bytes, int from) {
        int number = 0;
        for (int i = from; bytes[i] >= '0' && bytes[i] <= '9'; i++) {
            number = 10 * number + bytes[i] - '0';
        }
        return number;
    }
}
