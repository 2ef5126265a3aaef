package dev.apron.store.cluster.local;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.apron.core.channel.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A server's process, which writes to a log file and does not outlive this one. Thread-safe. */
public final class ServerProcess implements AutoCloseable {
    private static final Duration STARTING = Duration.ofMinutes(4);
    private static final long ENDING_SECONDS = 10;
    private static final long STOPPING_SECONDS = 30;
    /** Ends the server once the pipe from this process closes, which it does even if this process is killed. */
    private static final String WATCH = "trap '' INT TERM; read -r done || kill -9 \"$0\"";

    private final String name;
    private final Path log;
    private final Process process;
    private final Process watcher;

    /** The log of the run before is kept beside the new one. */
    public ServerProcess(String name, ProcessBuilder command, Path log) throws IOException {
        this.name = name;
        this.log = log;
        if (Files.exists(log)) {
            Files.move(log, log.resolveSibling(log.getFileName() + ".1"), StandardCopyOption.REPLACE_EXISTING);
        }
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        watcher = new ProcessBuilder("sh", "-c", WATCH, Long.toString(process.pid())).start();
        var unused = process.onExit().thenRun(watcher::destroyForcibly);
    }

    /** A free port the first time, and the same one for this folder ever after. */
    static int portKeptIn(Path folder) throws IOException {
        Path file = folder.resolve("port");
        if (!Files.exists(file)) {
            Files.writeString(file, Integer.toString(Ports.free()));
        }
        return Integer.parseInt(Files.readString(file).strip());
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Gives a server that is on its way out a moment, and says whether it has ended with this status. */
    public boolean endsWith(int status) throws InterruptedException {
        return process.waitFor(ENDING_SECONDS, TimeUnit.SECONDS) && process.exitValue() == status;
    }

    /** Waits until the server has written this text, and returns all that it has written. */
    public String awaitLog(String text) throws IOException {
        long deadline = System.nanoTime() + STARTING.toNanos();
        try {
            // It may write the text just before it ends, so the log is read once more after that.
            for (boolean over = false;
                    ;
                    over = process.waitFor(200, TimeUnit.MILLISECONDS) || deadline - System.nanoTime() < 0) {
                String written = Files.readString(log, ISO_8859_1);
                if (written.contains(text)) {
                    return written;
                }
                if (over) {
                    break;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new IOException(name + " did not start; see " + log);
    }

    /** Waits for the text that says it serves. If that does not come, it is killed. */
    ServerProcess readyAt(String text) throws IOException {
        try {
            awaitLog(text);
            return this;
        } catch (IOException e) {
            kill();
            throw e;
        }
    }

    /** As a power cut would. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Asks it to stop, and does not wait. */
    public void askToStop() {
        process.destroy();
    }

    @Override
    public void close() {
        askToStop();
        process.onExit()
                .completeOnTimeout(process, STOPPING_SECONDS, TimeUnit.SECONDS)
                .join();
        kill();
    }
}
