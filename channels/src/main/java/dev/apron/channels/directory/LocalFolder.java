package dev.apron.channels.directory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.apron.channels.files.Folder;
import dev.apron.channels.files.Hands;
import dev.apron.core.store.Disk;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A folder in the spool. Links in it are never followed, since a partner could point one at the hub's own files. */
final class LocalFolder implements Folder {
    private static final Path PROCESSES = Path.of("/proc");

    /** Syncs and removals wait for the disk. Those under way together share that, which is several times as fast. */
    private static final int AT_ONCE = 64;

    private static final Hands HANDS = new Hands("files", 4 * AT_ONCE);

    /** Syncing the whole file system also waits for what other programs have written, so a few files are synced one by one. */
    private static final int MANY = 32;

    private final Path path;
    private @Nullable Mount mount;

    LocalFolder(Path path) {
        this.path = path;
    }

    @Override
    public String locate(String name) {
        return name;
    }

    @Override
    public boolean hasExactVersions() {
        return true;
    }

    @Override
    public List<Entry> list() throws IOException {
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(path)) {
            for (Path file : files) {
                Entry entry = describe(file);
                if (entry != null) {
                    entries.add(entry);
                }
                if (entries.size() == MOST_LISTED) {
                    break;
                }
            }
        }
        return entries;
    }

    @Override
    public @Nullable Entry find(String name) throws IOException {
        return describe(file(name));
    }

    /** Asked before each delivery, and the old API says no without the cost of an exception. */
    @Override
    public boolean has(String name) throws IOException {
        return file(name).toFile().exists();
    }

    /** Linux shows a process's open files as links, to those who may see them. Elsewhere this finds none. */
    @Override
    public Set<String> beingWritten() {
        Set<String> names = new HashSet<>();
        for (File process :
                requireNonNullElse(PROCESSES.toFile().listFiles((proc, name) -> name.matches("\\d+")), new File[0])) {
            for (File descriptor : requireNonNullElse(new File(process, "fd").listFiles(), new File[0])) {
                String name = writtenThrough(descriptor.toPath());
                if (name != null) {
                    names.add(name);
                }
            }
        }
        return names;
    }

    @Override
    public byte[] read(String name, int most) throws IOException {
        try (InputStream in = Files.newInputStream(file(name), LinkOption.NOFOLLOW_LINKS)) {
            return in.readNBytes(most);
        }
    }

    @Override
    public void remove(String name) throws IOException {
        Files.deleteIfExists(file(name));
    }

    @Override
    public void write(String name, byte[] bytes) throws IOException {
        Files.write(
                file(name),
                bytes,
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                LinkOption.NOFOLLOW_LINKS);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(file(from), file(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public synchronized void makeFolder(String name) throws IOException {
        if (!Files.isDirectory(file(name), LinkOption.NOFOLLOW_LINKS)) {
            Files.createDirectory(file(name));
        }
    }

    @Override
    public void expect(int files) throws IOException {
        if (files >= MANY && mount == null) {
            mount = Mount.of(path);
        }
    }

    @Override
    public void flush(List<String> names) throws IOException {
        if (mount != null) {
            mount.sync();
        } else {
            forEach(names, name -> Disk.sync(file(name)));
        }
    }

    @Override
    public <T> void forEach(List<T> files, Chore<T> chore) throws IOException {
        HANDS.forEach(files, Math.min(AT_ONCE, files.size() / 2) + 1, chore);
    }

    @Override
    public void sync() throws IOException {
        Disk.sync(path);
    }

    @Override
    public void close() {
        if (mount != null) {
            mount.close();
            mount = null;
        }
    }

    private Path file(String name) throws FileSystemException {
        try {
            return path.resolve(name);
        } catch (InvalidPathException e) {
            throw new FileSystemException(
                    name, null, "its name is not in the hub's locale; rename it, or set LANG to C.UTF-8");
        }
    }

    private @Nullable String writtenThrough(Path descriptor) {
        try {
            Path file = Files.readSymbolicLink(descriptor);
            boolean written = path.equals(file.getParent())
                    && Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
                            .contains(PosixFilePermission.OWNER_WRITE);
            return written ? String.valueOf(file.getFileName()) : null;
        } catch (IOException closedMeanwhile) {
            return null;
        }
    }

    /** The time of the last change to the inode tells a copy from its original, even if their other times are the same. */
    private static @Nullable Entry describe(Path file) throws IOException {
        try {
            Map<String, Object> stat = Files.readAttributes(
                    file, "unix:isRegularFile,size,lastModifiedTime,ctime,ino", LinkOption.NOFOLLOW_LINKS);
            if (!Objects.equals(stat.get("isRegularFile"), true)) {
                return null;
            }
            long size = (Long) requireNonNull(stat.get("size"));
            Instant modified = ((FileTime) requireNonNull(stat.get("lastModifiedTime"))).toInstant();
            long changed = ((FileTime) requireNonNull(stat.get("ctime"))).to(TimeUnit.NANOSECONDS);
            return new Entry(
                    String.valueOf(file.getFileName()), size, modified, stat.get("ino") + " " + size + " " + changed);
        } catch (NoSuchFileException e) {
            return null;
        }
    }
}
