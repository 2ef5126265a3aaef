package dev.apron.channels.sftp.server;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.apron.channels.calling.Servers;
import dev.apron.channels.sftp.Keys;
import dev.apron.config.Default;
import dev.apron.config.Doc;
import dev.apron.config.SecretRef;
import dev.apron.core.channel.Inlet;
import dev.apron.core.channel.LeavesTraces;
import dev.apron.core.channel.Premises;
import dev.apron.core.channel.Source;
import dev.apron.core.channel.SourceSettings;
import dev.apron.core.channel.Trial;
import dev.apron.core.journal.ChannelId;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of a partner's login to the hub's SFTP server. */
@JsonTypeName("sftp-server")
@Doc("The partner logs in to the hub by SFTP, puts files into `in`, and takes its deliveries from `out`.")
public record SftpServerIn(
        @Doc("The address to listen on. `0.0.0.0` is every one.") @Default("127.0.0.1")
        String host,

        @Doc("The port, which partners can share.") @Default("2222")
        int port,

        @Doc("Whom the partner logs in as.") String user,
        @Doc("Its password.") @Nullable SecretRef password,

        @Doc("The public keys that it may log in with, or their `SHA256:` fingerprints.")
        List<String> publicKeys)
        implements SourceSettings, LeavesTraces {

    public SftpServerIn {
        Servers.checkHost(host);
        Servers.checkPort(port);
        Servers.checkLine(user, "the user");
        publicKeys.forEach(Keys::fingerprint);
        if (password == null && publicKeys.isEmpty()) {
            throw new IllegalArgumentException("the partner could not log in; add `password` or `publicKeys`");
        }
    }

    @Override
    public Source open(Premises premises, Inlet inlet) throws IOException {
        requirePassword(premises);
        Home home = Home.of(premises, inlet.id().partner());
        HostKey.of(premises).get();
        return new Login(this, home, Listener.on(port, premises), inlet);
    }

    @Override
    public @Nullable List<Trial.Result> foresee(Premises premises, ChannelId id) throws IOException {
        List<Trial.Result> foreseen = Home.foresee(premises, id.partner(), "in");
        if (foreseen != null) {
            requirePassword(premises);
            Listener.on(port, premises).probe(InetAddress.getByName(host));
        }
        return foreseen;
    }

    private void requirePassword(Premises premises) {
        if (password != null) {
            var unused = premises.secrets().accepted(password);
        }
    }

    @Override
    public List<String> claims() {
        return List.of("the SFTP user " + user + " on port " + port);
    }
}
