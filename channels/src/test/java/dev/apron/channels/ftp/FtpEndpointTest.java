package dev.apron.channels.ftp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.apron.channels.Endpoints;
import dev.apron.channels.calling.Tls;
import dev.apron.channels.files.FileServer;
import dev.apron.channels.files.Shelf;
import dev.apron.config.SecretRef;
import dev.apron.core.channel.Trial;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.Position;
import dev.apron.testkit.channel.ReceivingPeer;
import dev.apron.testkit.channel.SelfSigned;
import dev.apron.testkit.channel.Vsftpd;
import dev.apron.testkit.hub.Rig;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class FtpEndpointTest extends Endpoints {
    private Tls tls = Tls.STARTTLS;
    private ApacheServer server;

    @Override
    protected ReceivingPeer peer() throws Exception {
        return FileServer.receiving(
                (root, judge) -> server = new ApacheServer(root, judge, tls),
                Files.createTempDirectory(folder, "server"));
    }

    @Test
    void aCertificateThatIsUnknownOrForAnotherNameGetsNoPassword() throws Exception {
        peer.changePassword("would count as refused if one were sent");

        open(peer.settings(PATIENT).replace(SelfSigned.trust(), ""));
        assertThat(test())
                .extracting(Trial.Result::step, Trial.Result::passed)
                .containsExactly(Trial.Step.CERTIFICATE, false);
        open(peer.settings(PATIENT).replace("host: 127.0.0.1", "host: localhost"));
        assertThat(test())
                .extracting(Trial.Result::step, Trial.Result::passed)
                .containsExactly(Trial.Step.CERTIFICATE, false);

        assertThat(peer.refusedLogins()).isZero();
    }

    @Test
    void aFileThatHasArrivedOnlyInPartIsNotRenamedIntoPlace() throws Exception {
        server.cuts = true;
        open();

        Position id = rig.send(Rig.waybill(1, "WHOLE"));

        Rig.eventually(() -> assertThat(
                        rig.hub().outcomes().of(id, rig.hub().message(id)).steps())
                .anyMatch(step -> step.note().contains("only 10 of")));
        server.cuts = false;
        awaitReceived(peer, List.of(Rig.waybill(1, "WHOLE")));
    }

    @Test
    void aServerWithoutTlsIsRefusedByDefault() throws Exception {
        tls = Tls.NONE;
        open(another().settings(PATIENT).replace(", tls: none", ""));

        assertThat(test().note()).contains("offers no TLS");
    }

    @Test
    void deliversWithImplicitTls() throws Exception {
        tls = Tls.IMPLICIT;
        ReceivingPeer implicit = another();
        open(implicit.settings(PATIENT));

        rig.send(versions(0, 2));

        awaitReceived(implicit, versions(0, 2));
    }

    @Test
    void deliversToVsftpdWhichDemandsThatTheTlsSessionIsResumed() throws Exception {
        Vsftpd vsftpd = closing(Vsftpd.start(folder));
        open(vsftpd.settings("secret:password"));
        assertThat(test().passed()).as("%s", test()).isTrue();

        rig.send(versions(0, 10));
        Position last = rig.send(large(1 << 20));

        rig.awaitCount(DeliveryState.DELIVERED, 11);
        assertThat(texts(new Shelf(vsftpd.files()).contents()))
                .hasSize(11)
                .containsSubsequence(versions(0, 10))
                .endsWith(large(1 << 20));
        assertThat(rig.hub().outcomes().of(last, rig.hub().message(last)).steps())
                .hasSize(1);
    }

    @Test
    void aWriteToAServerThatHasStoppedReadingEnds() throws Exception {
        FtpAccount account = new FtpAccount(
                "127.0.0.1",
                null,
                Tls.NONE,
                null,
                "hub",
                SecretRef.parse("secret:password"),
                ".",
                Duration.ofMillis(200));
        try (ServerSocket deaf = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket socket = FtpSocket.factory(account).createSocket()) {
            socket.connect(deaf.getLocalSocketAddress());

            assertThatThrownBy(() -> socket.getOutputStream().write(new byte[32 << 20]))
                    .hasMessage("the server has stopped reading");
        }
    }
}
