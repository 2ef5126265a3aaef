package dev.apron.channels.sftp;

import dev.apron.channels.calling.Dialer;
import dev.apron.channels.calling.Servers;
import dev.apron.channels.files.Folder;
import dev.apron.config.Default;
import dev.apron.config.Doc;
import dev.apron.config.SecretRef;
import dev.apron.config.Secrets;
import dev.apron.core.channel.Premises;
import dev.apron.core.channel.Trial;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder on an SFTP server, and how to get there. */
public record SftpAccount(
        @Doc("The server's name or address.") String host,
        @Doc("Its port.") @Default("22") int port,

        @Doc(
                "The server's public keys or their `SHA256:` fingerprints. The hub logs in to no other; a connection test shows the one presented.")
        List<String> hostKey,

        @Doc("Whom the hub logs in as.") String user,
        @Doc("The password.") @Nullable SecretRef password,

        @Doc("The private key, as `ssh-keygen` writes it, without a passphrase.") @Nullable
        SecretRef privateKey,

        @Doc("The folder. Without a leading slash it lies in the user's home.") @Default(".")
        String path,

        @Doc("Outdated algorithms to offer this server too, such as `ssh-rsa`.")
        List<String> oldAlgorithms,

        @Doc(
                "How many files the one session works on side by side. Choose 1 for a server that refuses a second open file.")
        @Default("8")
        int filesAtOnce,

        @Doc("How long to wait for each answer.") @Default("30s")
        Duration timeout) {

    public SftpAccount {
        Servers.check(host, port, timeout);
        Servers.checkLine(user, "the user");
        Servers.checkLine(path, "the path");
        hostKey.forEach(Keys::fingerprint);
        Algorithms.check(oldAlgorithms);
        if (filesAtOnce < 1 || filesAtOnce > 16) {
            throw new IllegalArgumentException("`filesAtOnce` is out of range; choose from 1 to 16");
        }
        if (password == null && privateKey == null) {
            throw new IllegalArgumentException("there is nothing to log in with; add `password` or `privateKey`");
        }
    }

    Dialer<Folder> dialer(Premises premises) {
        return new Dialer<>() {
            @Override
            public Folder dial(Trial trial, Secrets secrets) throws IOException {
                return new SshLogin(SftpAccount.this, trial, premises).open();
            }

            @Override
            public List<SecretRef> credentials() {
                return Stream.concat(Stream.ofNullable(privateKey), Stream.ofNullable(password))
                        .toList();
            }
        };
    }

    String place() {
        return Servers.place("sftp", user, host, port, path);
    }
}
