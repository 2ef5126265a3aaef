package dev.apron.bench.transports;

import dev.apron.bench.rig.Loopback;
import dev.apron.config.model.Setting;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** A partner that calls the hub, with one session for both directions. */
final class MatipTransport implements Transport {
    private static final byte[] OPEN = HexFormat.of().parseHex("01fe00060400");
    private static final int DATA = 0x0100;
    private static final int HEADER = 4;

    private final InetSocketAddress hub = new InetSocketAddress(Loopback.HOST, Loopback.freePort());
    private final List<byte[]> received = new ArrayList<>();
    private Socket socket = new Socket();
    private DataInputStream in = new DataInputStream(InputStream.nullInputStream());

    MatipTransport(Setting setting) {
        setting.site().<Closeable>keep(() -> socket.close());
    }

    @Override
    public String inbound() {
        return "type: matip, role: listener, host: %1$s, allow: %1$s, port: %2$d"
                .formatted(Loopback.HOST.getHostAddress(), hub.getPort());
    }

    @Override
    public String outbound() {
        return inbound();
    }

    @Override
    public boolean callsTheChannel() {
        return true;
    }

    @Override
    public int largest() {
        return 0xFFFF - HEADER;
    }

    @Override
    public Sending prepare(List<byte[]> messages) throws IOException {
        call();
        ByteArrayOutputStream packets = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(packets);
        for (byte[] message : messages) {
            out.writeShort(DATA);
            out.writeShort(HEADER + message.length);
            out.write(message);
        }
        return () -> packets.writeTo(socket.getOutputStream());
    }

    @Override
    public void fetch(int count) throws IOException {
        while (received.size() < count) {
            received.add(body());
        }
    }

    @Override
    public List<byte[]> take() {
        List<byte[]> taken = List.copyOf(received);
        received.clear();
        return taken;
    }

    @Override
    public List<byte[]> collect() throws IOException {
        while (in.available() >= HEADER) {
            received.add(body());
        }
        return take();
    }

    /** Reads on until the hub has closed its side, since all that it wrote counts as delivered. */
    @Override
    public void hangUp() throws IOException {
        try (Socket ended = socket) {
            if (ended.isConnected()) {
                ended.shutdownOutput();
                fetch(Integer.MAX_VALUE);
            }
        } catch (EOFException | SocketException end) {
            // It has closed, or was killed.
        }
        socket = new Socket();
        in = new DataInputStream(InputStream.nullInputStream());
    }

    private void call() throws IOException {
        if (socket.isConnected()) {
            return;
        }
        try {
            socket.setSoTimeout(120_000);
            socket.connect(hub);
        } catch (ConnectException e) {
            hangUp();
            throw new Refused(0, e.toString());
        }
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream(), 1 << 16));
        socket.getOutputStream().write(OPEN);
        body();
    }

    private byte[] body() throws IOException {
        return in.readNBytes((in.readInt() & 0xFFFF) - HEADER);
    }
}
