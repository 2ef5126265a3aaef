package dev.apron.bench.transports;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.icegreen.greenmail.Managers;
import com.icegreen.greenmail.imap.ImapHandler;
import com.icegreen.greenmail.server.AbstractServer;
import com.icegreen.greenmail.server.ProtocolHandler;
import com.icegreen.greenmail.user.GreenMailUser;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.apron.bench.rig.Spoiled;
import jakarta.mail.Flags;
import jakarta.mail.Multipart;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** GreenMail, which keeps its mail in memory, without TLS. The message is an attachment. */
record MailTransport(GreenMail server, int imapPort, GreenMailUser hub, GreenMailUser partner) implements Transport {
    /** GreenMail writes an answer line by line, which Nagle's algorithm would hold up for 40 ms. */
    private static final class PromptImap extends AbstractServer {
        PromptImap(Managers managers) {
            super(new ServerSetup(0, "127.0.0.1", "imap"), managers);
        }

        @Override
        protected ProtocolHandler createProtocolHandler(Socket socket) {
            try {
                socket.setTcpNoDelay(true);
            } catch (SocketException e) {
                throw new UncheckedIOException(e);
            }
            return new ImapHandler(managers.getUserManager(), managers.getImapHostManager(), socket);
        }
    }

    static Transport start(Setting setting) throws InterruptedException {
        GreenMail server = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp"));
        server.start();
        setting.site().<Closeable>keep(server::stop);
        PromptImap imap = new PromptImap(server.getManagers());
        imap.startService();
        setting.site().<Closeable>keep(imap::stopService);
        if (!imap.waitTillRunning(10_000)) {
            throw new Spoiled("GreenMail did not start.");
        }
        return new MailTransport(
                server,
                imap.getPort(),
                server.setUser("hub@apron.example", "hub", PASSWORD),
                server.setUser("ops@acme.example", PASSWORD));
    }

    @Override
    public String inbound() {
        return "type: mail, host: 127.0.0.1, tls: none, user: hub, password: \"env:PASSWORD\", interval: 50ms, port: "
                + imapPort;
    }

    @Override
    public String outbound() {
        return "type: mail, host: 127.0.0.1, tls: none, to: ops@acme.example, attachment: \"{id}.txt\", port: "
                + server.getSmtp().getPort();
    }

    @Override
    public Sending prepare(List<byte[]> messages) throws Exception {
        List<MimeMessage> mails = new ArrayList<>();
        for (byte[] message : messages) {
            String mail =
                    "From: ops@acme.example\r\nContent-Type: application/octet-stream\r\nContent-Transfer-Encoding: base64\r\n\r\n"
                            + Base64.getMimeEncoder().encodeToString(message) + "\r\n";
            mails.add(new MimeMessage((Session) null, new ByteArrayInputStream(mail.getBytes(ISO_8859_1))));
        }
        return () -> mails.forEach(hub::deliver);
    }

    @Override
    public List<byte[]> take() throws Exception {
        var inbox = server.getManagers().getImapHostManager().getInbox(partner);
        List<byte[]> files = new ArrayList<>();
        for (var mail : inbox.getNonDeletedMessages()) {
            files.add(((Multipart) mail.getMimeMessage().getContent())
                    .getBodyPart(0)
                    .getInputStream()
                    .readAllBytes());
            mail.setFlag(Flags.Flag.DELETED, true);
        }
        inbox.expunge();
        return files;
    }
}
