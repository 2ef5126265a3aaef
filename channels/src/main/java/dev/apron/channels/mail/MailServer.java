package dev.apron.channels.mail;

import dev.apron.channels.Causes;
import dev.apron.channels.calling.LoginRefused;
import dev.apron.channels.calling.Servers;
import dev.apron.channels.calling.Tls;
import dev.apron.channels.http.OAuth2;
import dev.apron.config.SecretRef;
import dev.apron.config.Secrets;
import dev.apron.core.channel.Premises;
import dev.apron.core.channel.Trial;
import dev.apron.core.channel.Trial.Step;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.Service;
import jakarta.mail.Session;
import jakarta.mail.util.StreamProvider;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.apache.commons.net.DefaultSocketFactory;
import org.eclipse.angus.mail.util.MailStreamProvider;
import org.jspecify.annotations.Nullable;

/** What reading and sending mail share: the server, its encryption and the login. */
record MailServer(
        String host,
        int port,
        Tls tls,
        @Nullable String trust,
        @Nullable String user,
        @Nullable SecretRef password,
        @Nullable OAuth2 oauth2,
        Premises premises,
        Duration timeout) {

    /** One thread for all sockets. Without it the library starts one for each. */
    private static final ScheduledThreadPoolExecutor WRITE_LIMITS = writeLimits();

    static {
        // Otherwise the library searches the class path for it, several times for each mail.
        System.setProperty(StreamProvider.class.getName(), MailStreamProvider.class.getName());
    }

    /** With Nagle's algorithm, the end of a long mail would wait for the server's delayed acknowledgement. */
    private static final class PromptSockets extends DefaultSocketFactory {
        @Override
        public Socket createSocket() throws IOException {
            Socket socket = super.createSocket();
            socket.setTcpNoDelay(true);
            return socket;
        }
    }

    /** For the constructor of settings. */
    static void checkLogin(@Nullable String user, @Nullable SecretRef password, @Nullable OAuth2 oauth2) {
        if (user == null ? password != null || oauth2 != null : (password == null) == (oauth2 == null)) {
            throw new IllegalArgumentException(
                    "a login is a `user` with either `password` or `oauth2`; give just those");
        }
        if (user != null) {
            Servers.checkLine(user, "the user");
        }
    }

    List<SecretRef> credentials() {
        return Stream.ofNullable(oauth2 == null ? password : oauth2.clientSecret())
                .toList();
    }

    /** The settings are the library's, without their prefix. */
    Session session(String protocol, Map<String, Object> more) throws IOException {
        Map<String, Object> settings = new HashMap<>(more);
        Stream.of("connectiontimeout", "timeout", "writetimeout")
                .forEach(limit -> settings.put(limit, String.valueOf(timeout.toMillis())));
        settings.put("executor.writetimeout", WRITE_LIMITS);
        settings.put("socketFactory", new PromptSockets());
        // Otherwise a failed connection is tried again, and a certificate that `trust` refuses gets a second chance.
        settings.put("socketFactory.fallback", false);
        if (oauth2 != null) {
            settings.put("auth.mechanisms", "XOAUTH2");
        }
        if (tls != Tls.NONE) {
            settings.put("ssl.enable", tls == Tls.IMPLICIT);
            settings.put("starttls.enable", tls == Tls.STARTTLS);
            settings.put("starttls.required", tls == Tls.STARTTLS);
            settings.put("ssl.checkserveridentity", true);
            settings.put("ssl.socketFactory", Tls.context(trust).getSocketFactory());
        }
        Properties properties = new Properties();
        settings.forEach((name, value) -> properties.put("mail." + protocol + "." + name, value));
        return Session.getInstance(properties);
    }

    /** @param isFinal whether a failed login was refused for good, which only the protocol can tell */
    void connect(Service service, Trial trial, Secrets secrets, Predicate<String> isFinal) throws IOException {
        String proof = password == null ? null : Servers.checkLine(secrets.reveal(password), "the password");
        if (oauth2 != null) {
            trial.begin(Step.LOGIN);
            trial.note("a token from " + oauth2.tokenUrl().getHost());
            proof = oauth2.fetchToken(premises, timeout, trust);
        }
        trial.lookUp(host, port);
        try {
            service.connect(host, port, user, proof);
        } catch (AuthenticationFailedException e) {
            trial.begin(Step.LOGIN);
            String reply = String.valueOf(e.getMessage());
            throw isFinal.test(reply) ? new LoginRefused(reply) : new IOException(e);
        } catch (MessagingException e) {
            if (Causes.includes(e, SSLException.class) || Causes.of(e).contains("STARTTLS")) {
                trial.begin(Step.CERTIFICATE);
            }
            throw new IOException(e);
        }
        if (user != null) {
            trial.begin(Step.LOGIN);
        }
    }

    private static ScheduledThreadPoolExecutor writeLimits() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, task -> {
            Thread thread = new Thread(task, "mail-timer");
            thread.setDaemon(true);
            return thread;
        });
        timer.setRemoveOnCancelPolicy(true);
        return timer;
    }
}
