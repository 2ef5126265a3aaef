package dev.apron.channels.sftp.server;

import dev.apron.channels.Causes;
import dev.apron.channels.sftp.Algorithms;
import dev.apron.channels.sftp.Keys;
import dev.apron.core.channel.Premises;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.apache.sshd.common.AttributeRepository.AttributeKey;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.io.IoAcceptor;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.session.SessionContext;
import org.apache.sshd.common.session.SessionListener;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.ServerBuilder;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.channel.ChannelSessionFactory;
import org.apache.sshd.server.session.ServerSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One port of the SFTP server. It listens as long as it has a login, so that changing one refuses no connection. */
final class Listener {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
    private static final AttributeKey<Home> HOME = new AttributeKey<>();
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final int SESSIONS_OF_A_USER = 20;
    private static final int CHANNELS_OF_A_SESSION = 8;
    private static final int MOST_STRANGERS = 256;

    /** How long a caller may take to log in, and be silent after that. */
    record Patience(Duration login, Duration silence) {
        static final Patience USUAL = new Patience(Duration.ofMinutes(1), Duration.ofMinutes(10));
    }

    private static final class All {
        final Map<Integer, Listener> byPort = new ConcurrentHashMap<>();
    }

    /** The library keeps to itself what can bind further addresses. */
    private static final class Server extends SshServer {
        IoAcceptor sockets() {
            return acceptor;
        }
    }

    private final int port;
    private final Premises premises;
    private final Set<Login> logins = new LinkedHashSet<>();

    /** The latest of each user. Sessions read it without the lock, which a closing server holds while it waits for them. */
    private final Map<String, Login> byUser = new ConcurrentHashMap<>();

    private final Guesses guesses = new Guesses(System::nanoTime);
    private final Set<SocketAddress> bound = new HashSet<>();
    private @Nullable Server server;
    private volatile @Nullable String trouble;

    private Listener(int port, Premises premises) {
        this.port = port;
        this.premises = premises;
    }

    static Listener on(int port, Premises premises) {
        return premises.shared(All.class, All::new).byPort.computeIfAbsent(port, key -> new Listener(port, premises));
    }

    /** Fails if it could not listen. It does not yet, since a partner who came now would be refused the login. */
    synchronized void probe(InetAddress address) throws IOException {
        try {
            new ServerSocket(server == null ? port : 0, 1, address).close();
        } catch (IOException e) {
            throw new IOException("the hub cannot listen on " + address.getHostAddress() + ":" + port + " ("
                    + Causes.of(e) + "); choose another host or port");
        }
    }

    synchronized void add(Login login) {
        logins.add(login);
        byUser.put(login.settings().user(), login);
        listen();
    }

    synchronized void remove(Login login) {
        if (logins.remove(login)) {
            if (byUser.remove(login.settings().user(), login) && server != null) {
                server.getActiveSessions().stream()
                        .filter(session -> login.settings().user().equals(session.getUsername()))
                        .forEach(session -> session.close(true));
            }
            listen();
        }
    }

    @Nullable
    String trouble() {
        return trouble;
    }

    /** Null if the session's user has since been removed, or given to another partner. */
    @Nullable
    Login loginOf(Session session) {
        Login login = byUser.get(session.getUsername());
        return login != null && login.home().equals(session.getAttribute(HOME)) ? login : null;
    }

    private synchronized void listen() {
        List<InetAddress> addresses =
                logins.stream().map(Login::address).distinct().toList();
        List<InetSocketAddress> wanted =
                addresses.stream()
                        .filter(InetAddress::isAnyLocalAddress)
                        .findFirst()
                        .map(List::of)
                        .orElse(addresses)
                        .stream()
                        .map(address -> new InetSocketAddress(address, port))
                        .toList();
        try {
            bind(wanted);
            trouble = null;
        } catch (IOException | RuntimeException e) {
            if (trouble == null) {
                LOG.error("The SFTP server cannot listen on port {}: {}", port, Causes.of(e));
            }
            trouble = "the hub cannot listen on port " + port + " (" + Causes.of(e) + ")";
            logins.stream()
                    .findFirst()
                    .ifPresent(login -> premises.loop()
                            .after(
                                    RETRY,
                                    () -> premises.workers(login.inlet().id()).execute(this::listen)));
        }
    }

    private void bind(List<InetSocketAddress> wanted) throws IOException {
        if (wanted.isEmpty()) {
            Server ending = server;
            server = null;
            bound.clear();
            if (ending != null) {
                ending.stop(true);
            }
            return;
        }
        if (server == null) {
            server = start(wanted.get(0));
            bound.add(wanted.get(0));
        }
        IoAcceptor sockets = server.sockets();
        for (SocketAddress address : List.copyOf(bound)) {
            if (!wanted.contains(address)) {
                sockets.unbind(sockets.getBoundAddresses().stream()
                        .filter(actual -> isSame(actual, address))
                        .toList());
                bound.remove(address);
            }
        }
        for (SocketAddress address : wanted) {
            if (!bound.contains(address)) {
                sockets.bind(address);
                bound.add(address);
            }
        }
    }

    /** The system may report the wildcard of IPv4 as that of IPv6. */
    private static boolean isSame(SocketAddress actual, SocketAddress asked) {
        return actual.equals(asked)
                || (((InetSocketAddress) actual).getAddress().isAnyLocalAddress()
                        && ((InetSocketAddress) asked).getAddress().isAnyLocalAddress());
    }

    /** It has no shell, runs no command and forwards nothing. */
    private Server start(InetSocketAddress address) throws IOException {
        Server ssh = (Server) ServerBuilder.builder().factory(Server::new).build();
        ssh.setHost(address.getAddress().getHostAddress());
        ssh.setPort(port);
        Algorithms.offer(ssh, List.of(), ServerBuilder.DH2KEX);
        ssh.setKeyPairProvider(session -> List.of(HostKey.of(premises).get()));
        ssh.setPasswordAuthenticator((user, password, session) -> admit(
                user,
                session,
                login -> guesses.admits(
                        ((InetSocketAddress) session.getClientAddress()).getAddress(),
                        user,
                        password,
                        given -> login.hasPassword(given, premises.secrets()))));
        ssh.setPublickeyAuthenticator((user, key, session) ->
                admit(user, session, login -> Keys.isAmong(key, login.settings().publicKeys())));
        ssh.setKeyboardInteractiveAuthenticator(null);
        ssh.setChannelFactories(List.of(ChannelSessionFactory.INSTANCE));
        ssh.setSubsystemFactories(List.of(Desk.factory(this)));
        ssh.setFileSystemFactory(new VirtualFileSystemFactory() {
            @Override
            public Path getUserHomeDir(SessionContext session) {
                return session.getAttribute(HOME).root();
            }
        });
        CoreModuleProperties.SERVER_IDENTIFICATION.set(ssh, "Apron");
        CoreModuleProperties.TCP_NODELAY.set(ssh, true);
        CoreModuleProperties.SOCKET_BACKLOG.set(ssh, 256);
        Patience patience = premises.shared(Patience.class, () -> Patience.USUAL);
        CoreModuleProperties.AUTH_TIMEOUT.set(ssh, patience.login());
        CoreModuleProperties.IDLE_TIMEOUT.set(ssh, patience.silence());
        CoreModuleProperties.MAX_AUTH_REQUESTS.set(ssh, 10);
        CoreModuleProperties.MAX_CONCURRENT_SESSIONS.set(ssh, SESSIONS_OF_A_USER);
        // The library allows one more than it is told.
        CoreModuleProperties.MAX_CONCURRENT_CHANNELS.set(ssh, CHANNELS_OF_A_SESSION - 1);
        ssh.addSessionListener(new SessionListener() {
            @Override
            public void sessionCreated(Session session) {
                if (ssh.getActiveSessions().stream()
                                .filter(other -> !other.isAuthenticated())
                                .count()
                        >= MOST_STRANGERS) {
                    throw new IllegalStateException(
                            MOST_STRANGERS + " connections have yet to log in, so no more are taken");
                }
            }
        });
        ClockJumps jumps = new ClockJumps(System::currentTimeMillis);
        ssh.addSessionListener(jumps);
        ssh.setSessionDisconnectHandler(jumps);
        Desk.configure(ssh);
        try {
            ssh.start();
        } catch (IOException | RuntimeException e) {
            ssh.close(true);
            throw e;
        }
        return ssh;
    }

    private boolean admit(String user, ServerSession session, Predicate<Login> proof) {
        Login login = byUser.get(user);
        if (login == null
                || !login.listensOn(((InetSocketAddress) session.getLocalAddress()).getAddress())
                || !proof.test(login)) {
            return false;
        }
        session.setAttribute(HOME, login.home());
        return true;
    }
}
