package dev.apron.bench.transports;

import dev.apron.config.model.Setting;
import dev.apron.testkit.channel.OpenSsh;
import dev.apron.testkit.channel.Vsftpd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** A folder each way, on the hub's own disk or behind a stock server. */
record FileTransport(String inbound, String outbound, Path pile, Path in, Path out) implements Transport {
    static Transport directory(Setting setting) throws IOException {
        return of("type: directory", setting.spool().resolve("directory"), "directory/");
    }

    static Transport sftp(Setting setting) throws Exception {
        OpenSsh sshd = setting.site().keep(new OpenSsh(setting.site().scratch("sftp")));
        setting.environment().put("SFTP_KEY", sshd.privateKey());
        return of(sshd.settings("env:SFTP_KEY"), sshd.files(), "");
    }

    static Transport ftps(Setting setting) throws IOException {
        Vsftpd vsftpd = setting.site().keep(Vsftpd.start(setting.site().scratch("ftp")));
        return of(vsftpd.settings("env:PASSWORD"), vsftpd.files(), "");
    }

    private static Transport of(String settings, Path root, String prefix) throws IOException {
        return new FileTransport(
                settings + ", path: \"" + prefix + "in\", interval: 50ms, settle: 0s",
                settings + ", path: \"" + prefix + "out\"",
                Files.createDirectories(root.resolve("pile")),
                Files.createDirectories(root.resolve("in")),
                Files.createDirectories(root.resolve("out")));
    }

    @Override
    public Sending prepare(List<byte[]> messages) throws IOException {
        List<Path> files = Trays.fill(pile, messages);
        return () -> {
            for (Path file : files) {
                Files.move(file, in.resolve(pile.relativize(file)), StandardCopyOption.ATOMIC_MOVE);
            }
        };
    }

    @Override
    public List<byte[]> take() throws IOException {
        return Trays.empty(out);
    }
}
