package dev.apron.channels.sftp.server;

import static dev.apron.testkit.hub.Rig.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.apron.channels.Sources;
import dev.apron.channels.files.Shelf;
import dev.apron.channels.sftp.Keys;
import dev.apron.core.channel.Ports;
import dev.apron.core.channel.Submission;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.MessageState;
import dev.apron.testkit.channel.CallingPeer;
import dev.apron.testkit.channel.OpenSsh;
import dev.apron.testkit.channel.Peer;
import dev.apron.testkit.channel.Programs;
import dev.apron.testkit.channel.SendingPeer;
import dev.apron.testkit.hub.Rig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.session.helpers.TimeoutIndicator;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClient.OpenMode;
import org.apache.sshd.sftp.client.SftpClientFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SftpServerSourceTest extends Sources {
    private static SshClient client;
    private final int port = Ports.free();

    @BeforeAll
    static void startClient() {
        client = SshClient.setUpDefaultClient();
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        client.setServerKeyVerifier((session, address, key) -> true);
        client.start();
    }

    @AfterAll
    static void stopClient() {
        client.stop();
    }

    @Override
    protected SendingPeer peer() throws IOException {
        return new CallingPeer() {
            {
                relay.leadTo(port);
            }

            @Override
            public String settings(Duration timeout) {
                // A key that nobody has, which makes these settings differ from those with another time limit.
                return "type: sftp-server, port: %d, user: acme, password: %s, publicKeys: \"SHA256:%043d\""
                        .formatted(port, SECRET, timeout.toMillis());
            }

            @Override
            public boolean identifiesMessages() {
                return false;
            }

            @Override
            protected boolean attempt(byte[] message, String key) throws IOException {
                try (ClientSession session = client.connect("acme", "127.0.0.1", relay.port())
                        .verify(PATIENT)
                        .getSession()) {
                    session.addPasswordIdentity(password());
                    if (!session.auth().addListener(done -> {}).await(PATIENT) || !session.isAuthenticated()) {
                        refusedLogins.incrementAndGet();
                        throw new IOException("no login");
                    }
                    put(SftpClientFactory.instance().createSftpClient(session), "in/" + key, message);
                    return true;
                } catch (IOException e) {
                    if (String.valueOf(e.getMessage()).contains("8 MiB")) {
                        return false;
                    }
                    throw e;
                }
            }
        };
    }

    @Test
    void anUploadWhoseConnectionBreaksIsNotTaken() throws Exception {
        open();
        SftpClient broken = connect();
        broken.write(
                broken.open("in/cut.txt", OpenMode.Write, OpenMode.Create),
                0,
                Rig.waybill(5, "CUT OFF").getBytes(UTF_8));

        broken.getClientSession().close(true);
        send(versions(0, 1));

        awaitTaken(versions(0, 1));
        assertThat(spool().resolve("sftp/acme/in")).isEmptyDirectory();
    }

    @Test
    void aFileWithATemporaryNameIsTakenWhenItIsRenamedEvenAfterARestart() throws Exception {
        open();
        put(connect(), "in/a.txt.filepart", versions(0, 1).get(0).getBytes(UTF_8));
        assertThat(count(MessageState.ROUTED)).isZero();

        crashHub();
        connect().rename("in/a.txt.filepart", "in/a.txt");

        assertThat(count(MessageState.ROUTED)).isEqualTo(1);
        assertThat(spool().resolve("sftp/acme/in")).isEmptyDirectory();
    }

    @Test
    void aFileThatIsLookedAtAndRenamedAfterItsUploadIsTakenOnce() throws Exception {
        open();
        SftpClient sftp = connect();
        byte[] message = versions(0, 1).get(0).getBytes(UTF_8);

        put(sftp, "in/a.uploading", message);
        assertThat(sftp.stat("in/a.uploading").getSize()).isEqualTo(message.length);
        sftp.rename("in/a.uploading", "in/a.txt");

        assertThat(count(MessageState.ROUTED)).isEqualTo(1);
    }

    @Test
    void changingTheLoginRefusesNoConnectionAndEndsNoSession() throws Exception {
        open();
        SftpClient sftp = connect();
        AtomicBoolean changing = new AtomicBoolean(true);
        CompletableFuture<Void> knocking = CompletableFuture.runAsync(
                () -> {
                    do {
                        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                            assertThat(socket.getInputStream().read()).isEqualTo('S');
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    } while (changing.get());
                },
                task -> new Thread(task).start());

        for (int change = 0; change < 10; change++) {
            open(peer.settings(Duration.ofSeconds(change)));
            put(sftp, "in/same-name.txt", versions(change, change + 1).get(0).getBytes(UTF_8));
        }
        changing.set(false);

        knocking.join();
        awaitTaken(versions(0, 10));
    }

    @Test
    void aLoginMovesToAnotherAddressOfItsPort() throws Exception {
        open(peer.settings(PATIENT) + ", host: 127.0.0.2");
        assertThatThrownBy(this::connect).isInstanceOf(IOException.class);

        open();

        connect();
        assertThatThrownBy(() -> new Socket("127.0.0.2", port)).isInstanceOf(IOException.class);
    }

    @Test
    void passwordsCannotBeGuessedOverManyConnections() throws Exception {
        open();
        connect();

        for (int guess = 0; guess < Guesses.MOST; guess++) {
            String wrong = "guess " + guess;
            assertThatThrownBy(() -> connect(wrong)).hasMessageContaining("No more authentication methods");
        }

        assertThatThrownBy(this::connect).hasMessageContaining("No more authentication methods");
    }

    @Test
    void connectionsThatNeverLogInAreLimitedInNumberAndDisturbNoSession() throws Exception {
        open();
        SftpClient sftp = connect();
        for (int i = 0; i < 256; i++) {
            assertThat(firstByteOfAStranger()).isEqualTo('S');
        }
        assertThat(firstByteOfAStranger()).isEqualTo(-1);
        put(sftp, "in/a.txt", versions(0, 1).get(0).getBytes(UTF_8));
        awaitTaken(versions(0, 1));
    }

    @Test
    void uploadsThatStallHoldOnlySoMuchMemoryForEachPartnerAndForAll() throws Exception {
        rig.configure("partners:\n"
                + Stream.of("acme", "air", "sea")
                        .map(user ->
                                "  %1$s: {inbound: {in: {type: sftp-server, port: %2$d, user: %1$s, password: %3$s}}}\n"
                                        .formatted(user, port, Peer.SECRET))
                        .collect(Collectors.joining()));
        SftpClient acme = connect();
        for (SftpClient partner : List.of(acme, connect("air", Peer.PASSWORD))) {
            for (int i = 0; i < 4; i++) {
                stall(partner);
            }
            assertThatThrownBy(() -> stall(partner)).hasMessageContaining("Too much is being uploaded");
        }
        SftpClient third = connect("sea", Peer.PASSWORD);
        assertThatThrownBy(() -> stall(third)).hasMessageContaining("Too much is being uploaded");

        acme.getClientSession().close(true);
        await().ignoreExceptions().untilAsserted(() -> stall(third));
    }

    @Test
    void openFilesUnfinishedFilesAndSessionsAreLimitedInNumber() throws Exception {
        for (int i = 0; i < 200; i++) {
            Files.createFile(
                    Files.createDirectories(spool().resolve("sftp/acme/in")).resolve(i + ".part"));
        }
        open();
        SftpClient sftp = connect();
        assertThatThrownBy(() -> put(sftp, "in/more.part", new byte[1]))
                .hasMessageContaining("wait for their final names");

        for (int i = 0; i < 64; i++) {
            sftp.open("in/open.txt", OpenMode.Write);
        }
        assertThatThrownBy(() -> sftp.open("in/open.txt", OpenMode.Write))
                .hasMessageContaining("Too many files are open");

        for (int i = 1; i < 20; i++) {
            connect();
        }
        assertThatThrownBy(this::connect).isInstanceOf(IOException.class);
    }

    @Test
    void aSessionHasAtMostEightChannels() throws Exception {
        open();
        SftpClient first = connect();
        for (int i = 1; i < 8; i++) {
            SftpClientFactory.instance().createSftpClient(first.getClientSession());
        }
        assertThatThrownBy(() -> SftpClientFactory.instance().createSftpClient(first.getClientSession()))
                .isInstanceOf(IOException.class);
        put(connect(), "in/a.txt", versions(0, 1).get(0).getBytes(UTF_8));
        awaitTaken(versions(0, 1));
    }

    @Test
    void aCallerThatDoesNotLogInIsDisconnected() throws Exception {
        openWith(new Listener.Patience(Duration.ofMillis(100), Duration.ofHours(1)));
        Socket stranger = closing(new Socket(InetAddress.getLoopbackAddress(), port));
        stranger.setSoTimeout(Math.toIntExact(Rig.PATIENCE.toMillis()));
        assertThat(new String(stranger.getInputStream().readAllBytes(), UTF_8)).startsWith("SSH-2.0-Apron");
    }

    @Test
    void soIsASilentSession() throws Exception {
        openWith(new Listener.Patience(Duration.ofHours(1), Duration.ofSeconds(1)));
        // On a busy machine the login itself can be silent for that long.
        SftpClient sftp = await().atMost(Rig.PATIENCE).ignoreExceptions().until(this::connect, Objects::nonNull);
        eventually(() -> assertThat(sftp.getClientSession().isOpen()).isFalse());
    }

    @Test
    void aClockThatIsSetAheadIsNoSilence() throws Exception {
        open();
        ClientSession session = connect().getClientSession();
        AtomicLong wall = new AtomicLong();
        ClockJumps jumps = new ClockJumps(wall::get);
        jumps.sessionCreated(session);

        wall.addAndGet(Duration.ofDays(1).toMillis());
        assertThat(jumps.handleTimeoutDisconnectReason(session, TimeoutIndicator.NONE))
                .isTrue();
        assertThat(jumps.handleTimeoutDisconnectReason(session, TimeoutIndicator.NONE))
                .isFalse();
    }

    @Test
    void aRemovedLoginLosesItsSession() throws Exception {
        open();
        SftpClient sftp = connect();

        open(peer.settings(PATIENT).replace("user: acme", "user: other"));

        eventually(() -> assertThat(sftp.getClientSession().isOpen()).isFalse());
    }

    @Test
    void openSshSendsAndFetchesAndCanLeaveNeitherItsFolderNorALink() throws Exception {
        OpenSsh.makeKey(folder.resolve("key"));
        setSecret("sftp-host-key", OpenSsh.makeKey(folder.resolve("host")));
        Files.writeString(
                folder.resolve("known"), "[127.0.0.1]:" + port + " " + Files.readString(folder.resolve("host.pub")));
        rig.configure(
                """
                partners:
                  acme:
                    awbPrefixes: ["176"]
                    inbound: {in: {type: sftp-server, port: %d, user: acme, publicKeys: "%s"}}
                    outbound: {out: {type: sftp-server}}
                  air:
                    awbPrefixes: ["020"]
                    inbound: {in: {type: sftp-server, port: %d, user: air, password: "secret:password"}}
                    outbound: {out: {type: sftp-server}}
                """.formatted(port, Files.readString(folder.resolve("key.pub")).strip(), port));
        Path message = Files.writeString(folder.resolve("fwb.txt"), large(1 << 20));
        Path answer = Files.writeString(
                folder.resolve("answer.txt"), versions(0, 1).get(0).replace("020-", "176-"));
        Path fetched = Files.createDirectory(folder.resolve("fetched"));

        assertThat(sftp("put -p " + message + " in/", "put " + message + " in/b.part", "rename in/b.part in/b.txt")
                        .code())
                .isZero();
        String curl = Programs.need("curl");
        Programs.succeed(
                curl,
                "-sS",
                "--noproxy",
                "*",
                "--hostpubsha256",
                Keys.fingerprint(Files.readString(folder.resolve("host.pub"))).substring(7),
                "-k",
                "-u",
                "air:" + Peer.PASSWORD,
                "-T",
                answer.toString(),
                "sftp://127.0.0.1:" + port + "/in/");

        rig.awaitCount(DeliveryState.DELIVERED, 3);
        Shelf others = new Shelf(spool().resolve("sftp/air/out"));
        assertThat(texts(others.contents())).containsExactly(large(1 << 20), large(1 << 20));
        Files.writeString(spool().resolve("sftp/acme/out/.draft"), "half");
        assertThat(sftp("ls -a out").output()).contains(".msg").doesNotContain(".draft");
        assertThat(sftp("get out/* " + fetched, "rm out/*").code()).isZero();
        assertThat(new Shelf(fetched).contents()).containsExactly(Files.readAllBytes(answer));
        for (String command : List.of(
                "ls ../air",
                "get ../air/out/" + others.names().get(0) + " " + fetched,
                "get ../.host-key " + fetched,
                "get out/.draft " + fetched,
                "put " + message + " out/",
                "put " + message + " in/../x",
                "ln -s / in/link",
                "mkdir in/more",
                "rmdir in")) {
            assertThat(sftp(command).code()).as(command).isNotZero();
        }
    }

    private Programs.Exit sftp(String... commands) throws Exception {
        return Programs.run(
                OpenSsh.sftp(folder.resolve("key"), folder.resolve("known"), "yes", "acme", port, commands));
    }

    private void openWith(Listener.Patience patience) throws Exception {
        rig.premises().shared(Listener.Patience.class, () -> patience);
        open();
    }

    private int firstByteOfAStranger() throws IOException {
        return closing(new Socket(InetAddress.getLoopbackAddress(), port))
                .getInputStream()
                .read();
    }

    /** Leaves a file of the largest size open. */
    private static void stall(SftpClient sftp) throws IOException {
        sftp.write(sftp.open("in/stalled.txt", OpenMode.Write, OpenMode.Create), Submission.LIMIT - 1, new byte[1]);
    }

    private SftpClient connect() throws IOException {
        return connect(Peer.PASSWORD);
    }

    private SftpClient connect(String password) throws IOException {
        return connect("acme", password);
    }

    private SftpClient connect(String user, String password) throws IOException {
        ClientSession session =
                closing(client.connect(user, "127.0.0.1", port).verify(PATIENT).getSession());
        session.addPasswordIdentity(password);
        session.auth().verify(PATIENT);
        return SftpClientFactory.instance().createSftpClient(session);
    }

    private static void put(SftpClient sftp, String path, byte[] bytes) throws IOException {
        try (SftpClient.CloseableHandle file = sftp.open(path, OpenMode.Write, OpenMode.Create, OpenMode.Truncate)) {
            sftp.write(file, 0, bytes);
        }
    }
}
