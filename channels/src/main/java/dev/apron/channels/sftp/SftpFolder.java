package dev.apron.channels.sftp;

import dev.apron.channels.files.Folder;
import dev.apron.channels.files.Hands;
import dev.apron.channels.files.Names;
import dev.apron.config.history.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClient.Attributes;
import org.apache.sshd.sftp.client.SftpClient.CloseableHandle;
import org.apache.sshd.sftp.client.SftpClient.DirEntry;
import org.apache.sshd.sftp.client.SftpClient.OpenMode;
import org.apache.sshd.sftp.client.extensions.openssh.OpenSSHFsyncExtension;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.common.SftpException;
import org.jspecify.annotations.Nullable;

/** A folder in an SFTP session, which ends with it. */
final class SftpFolder implements Folder {
    /** The library's client takes requests from several threads, which then share their round trips. */
    private static final Hands HANDS = new Hands("sftp", 64);

    private interface Request<T> {
        T on(String path) throws IOException;
    }

    private final SftpClient sftp;
    private final SftpAccount account;
    private final String place;
    private final OpenSSHFsyncExtension fsync;

    SftpFolder(SftpClient sftp, SftpAccount account) throws IOException {
        this.sftp = sftp;
        this.account = account;
        this.place = account.place();
        this.fsync = sftp.getExtension(OpenSSHFsyncExtension.class);
        if (!ask("", path -> sftp.stat(account.path())).isDirectory()) {
            throw new IOException(account.path() + " is no folder; correct the path");
        }
    }

    @Override
    public <T> void overlap(List<T> files, Chore<T> chore) throws IOException {
        HANDS.forEach(files, account.filesAtOnce(), chore);
    }

    @Override
    public String locate(String name) {
        return place + "/" + name;
    }

    @Override
    public List<Entry> list() throws IOException {
        List<Entry> entries = new ArrayList<>();
        try (CloseableHandle folder = sftp.openDir(account.path())) {
            for (List<DirEntry> page; entries.size() < MOST_LISTED && (page = sftp.readDir(folder)) != null; ) {
                for (DirEntry file : page) {
                    if (file.getAttributes().isRegularFile() && Names.isPlain(file.getFilename())) {
                        entries.add(entry(file.getFilename(), file.getAttributes()));
                    }
                }
            }
        }
        return entries;
    }

    @Override
    public @Nullable Entry find(String name) throws IOException {
        try {
            return entry(name, ask(name, sftp::lstat));
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    @Override
    public byte[] read(String name, int most) throws IOException {
        return ask(name, path -> {
            try (InputStream in = sftp.read(path)) {
                return in.readNBytes(most);
            }
        });
    }

    @Override
    public void remove(String name) throws IOException {
        try {
            ask(name, path -> {
                sftp.remove(path);
                return true;
            });
        } catch (NoSuchFileException gone) {
            // That is what was wanted.
        }
    }

    @Override
    public void write(String name, byte[] bytes) throws IOException {
        long size = ask(name, path -> {
            try (CloseableHandle file = sftp.open(path, OpenMode.Write, OpenMode.Create, OpenMode.Truncate)) {
                if (bytes.length > 0) {
                    sftp.write(file, 0, bytes);
                }
                if (fsync.isSupported()) {
                    fsync.fsync(file);
                }
            }
            // A marker may be taken away at once.
            return bytes.length == 0 ? 0 : sftp.stat(path).getSize();
        });
        Folder.checkSize(name, size, bytes);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        ask(from, path -> {
            sftp.rename(path, path(to));
            return true;
        });
    }

    @Override
    public void makeFolder(String name) throws IOException {
        try {
            if (!has(name)) {
                ask(name, path -> {
                    sftp.mkdir(path);
                    return true;
                });
            }
        } catch (FileSystemException e) {
            // Another thread may have been quicker.
            if (!has(name)) {
                throw e;
            }
        }
    }

    /** At once, since a polite end needs a server that answers. */
    @Override
    public void close() {
        sftp.getClientSession().close(true);
    }

    private static Entry entry(String name, Attributes attributes) {
        FileTime modified = attributes.getModifyTime();
        return Entry.of(name, attributes.getSize(), modified == null ? Instant.EPOCH : modified.toInstant());
    }

    private String path(String name) {
        return account.path().endsWith("/") ? account.path() + name : account.path() + "/" + name;
    }

    /** A status that the server has sent is about the file; all else is about the connection. */
    private <T> T ask(String name, Request<T> request) throws IOException {
        try {
            return request.on(path(name));
        } catch (SftpException e) {
            throw switch (e.getStatus()) {
                case SftpConstants.SSH_FX_NO_CONNECTION, SftpConstants.SSH_FX_CONNECTION_LOST -> e;
                case SftpConstants.SSH_FX_NO_SUCH_FILE, SftpConstants.SSH_FX_NO_SUCH_PATH ->
                    new NoSuchFileException(path(name));
                default -> new FileSystemException(path(name), null, e.getMessage());
            };
        }
    }
}
