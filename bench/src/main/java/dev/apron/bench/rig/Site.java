package dev.apron.bench.rig;

import dev.apron.core.store.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** The directory and the servers of one run. However the run ends, the servers stop and only the logs remain. */
public final class Site implements Closeable {
    /** The checkout. */
    public static final Path ROOT = Path.of(System.getProperty("apron.root", "."));

    private final Path directory;
    private final Path javaHome;
    private final Deque<Closeable> opened = new ConcurrentLinkedDeque<>();

    public Site(Path parent, Path javaHome) throws IOException {
        if (Files.getFileStore(Files.createDirectories(parent)).type().equals("tmpfs")) {
            throw new Spoiled(parent + " is in memory, where a sync costs nothing; name a disk with --directory.");
        }
        this.directory = Files.createTempDirectory(parent.toAbsolutePath(), "run-");
        this.javaHome = javaHome;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** Where logs and results are kept. */
    public Path directory() {
        return directory;
    }

    /** The JVM of every candidate. */
    public Path java() {
        return javaHome.resolve("bin/java");
    }

    /** A new directory that is deleted when the run ends. */
    public Path scratch(String name) throws IOException {
        Path scratch = Files.createDirectory(directory.resolve(name));
        opened.push(() -> Folders.delete(scratch));
        return scratch;
    }

    /** Starts a process, with its output in {@code name.log}. */
    public Server start(String name, ProcessBuilder command) throws IOException {
        command.environment().put("JAVA_HOME", javaHome.toString());
        return keep(new Server(command, directory.resolve(name + ".log")));
    }

    /** Closes {@code resource} when the run ends, before anything that was opened earlier. */
    public <T extends Closeable> T keep(T resource) {
        opened.push(resource);
        return resource;
    }

    @Override
    public synchronized void close() {
        try {
            while (!opened.isEmpty()) {
                opened.pop().close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
