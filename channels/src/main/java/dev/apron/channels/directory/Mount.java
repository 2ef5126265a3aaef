package dev.apron.channels.directory;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import jnr.ffi.LastError;
import jnr.ffi.LibraryLoader;
import jnr.ffi.Runtime;
import org.jspecify.annotations.Nullable;

/**
 * A local file system of Linux, which one call syncs as a whole. That writes a thousand small files in a few requests to
 * the disk, where syncing each takes two requests a file. It reports the failures of writes made since it was opened.
 */
final class Mount implements Closeable {
    /** Network and user-space file systems may not pass the call on to where the files are. */
    private static final Set<String> LOCAL = Set.of("ext4", "xfs", "btrfs");

    /** Before 5.8, the call kept quiet about a failed write. */
    private static final boolean OLD_LINUX = System.getProperty("os.version").matches("([1-4]|5\\.[0-7])\\..*");

    private static final int READ_ONLY = 0;

    /** The C library. Public, since the binding is generated. */
    public interface Calls {
        Calls LINUX = LibraryLoader.create(Calls.class).load("c");

        int open(String path, int flags);

        int syncfs(int descriptor);

        int close(int descriptor);
    }

    private final int descriptor;

    private Mount(int descriptor) {
        this.descriptor = descriptor;
    }

    /** Null unless the folder is on such a file system, and the call can be made. */
    static @Nullable Mount of(Path folder) throws IOException {
        if (OLD_LINUX || !LOCAL.contains(Files.getFileStore(folder).type())) {
            return null;
        }
        try {
            return new Mount(checked(Calls.LINUX.open(folder.toString(), READ_ONLY), folder + " cannot be opened"));
        } catch (LinkageError unbound) {
            return null;
        }
    }

    void sync() throws IOException {
        checked(Calls.LINUX.syncfs(descriptor), "the disk has not taken all files");
    }

    @Override
    public void close() {
        Calls.LINUX.close(descriptor);
    }

    private static int checked(int result, String failure) throws IOException {
        if (result < 0) {
            throw new IOException(failure + " (error " + LastError.getLastError(Runtime.getSystemRuntime()) + ")");
        }
        return result;
    }
}
