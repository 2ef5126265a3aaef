package dev.apron.channels.ftp;

import dev.apron.channels.calling.Tls;
import dev.apron.channels.files.FileServer;
import dev.apron.testkit.channel.Peer;
import dev.apron.testkit.channel.SelfSigned;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.ftpserver.ConnectionConfigFactory;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.Authentication;
import org.apache.ftpserver.ftplet.AuthenticationFailedException;
import org.apache.ftpserver.ftplet.DefaultFtplet;
import org.apache.ftpserver.ftplet.FtpRequest;
import org.apache.ftpserver.ftplet.FtpletResult;
import org.apache.ftpserver.ftplet.User;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.ssl.SslConfigurationFactory;
import org.apache.ftpserver.usermanager.ClearTextPasswordEncryptor;
import org.apache.ftpserver.usermanager.UsernamePasswordAuthentication;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.ConcurrentLoginPermission;
import org.apache.ftpserver.usermanager.impl.PropertiesUserManager;
import org.apache.ftpserver.usermanager.impl.WritePermission;

/** Apache FtpServer, which lists by MLSD. */
final class ApacheServer implements FileServer {
    /** Whether it keeps only the start of what is uploaded, as a server over its quota may. */
    volatile boolean cuts;

    private final Tls tls;
    private final Listener listener;
    private final FtpServer server;

    ApacheServer(Path root, Peer peer, Tls tls) throws Exception {
        this.tls = tls;
        ListenerFactory listening = new ListenerFactory();
        listening.setServerAddress("127.0.0.1");
        listening.setPort(0);
        if (tls != Tls.NONE) {
            SslConfigurationFactory ssl = new SslConfigurationFactory();
            ssl.setKeystoreFile(SelfSigned.STORE.toFile());
            ssl.setKeystorePassword(SelfSigned.PASSWORD);
            listening.setSslConfiguration(ssl.createSslConfiguration());
            listening.setImplicitSsl(tls == Tls.IMPLICIT);
        }
        listener = listening.createListener();
        BaseUser user = new BaseUser();
        user.setName("hub");
        user.setHomeDirectory(root.toString());
        user.setAuthorities(List.of(new WritePermission(), new ConcurrentLoginPermission(0, 0)));
        ConnectionConfigFactory connections = new ConnectionConfigFactory();
        connections.setLoginFailureDelay(0);
        connections.setMaxLogins(0);
        FtpServerFactory factory = new FtpServerFactory();
        factory.addListener("default", listener);
        factory.setConnectionConfig(connections.createConnectionConfig());
        factory.setUserManager(new PropertiesUserManager(new ClearTextPasswordEncryptor(), (File) null, "admin") {
            @Override
            public User authenticate(Authentication login) throws AuthenticationFailedException {
                if (!peer.admits(((UsernamePasswordAuthentication) login).getPassword())) {
                    throw new AuthenticationFailedException();
                }
                return user;
            }
        });
        factory.setFtplets(new HashMap<>(Map.of("cut", new DefaultFtplet() {
            @Override
            public FtpletResult onUploadEnd(org.apache.ftpserver.ftplet.FtpSession session, FtpRequest request)
                    throws IOException {
                if (cuts) {
                    try (FileChannel file =
                            FileChannel.open(root.resolve(request.getArgument()), StandardOpenOption.WRITE)) {
                        file.truncate(10);
                    }
                }
                return FtpletResult.DEFAULT;
            }
        })));
        server = factory.createServer();
        server.start();
    }

    @Override
    public int port() {
        return listener.getPort();
    }

    @Override
    public String settings() {
        return "type: ftp, host: 127.0.0.1, user: hub, tls: " + tls.name().toLowerCase(Locale.ROOT)
                + SelfSigned.trust();
    }

    @Override
    public void close() {
        server.stop();
    }
}
