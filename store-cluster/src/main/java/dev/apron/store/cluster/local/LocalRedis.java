package dev.apron.store.cluster.local;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The machine's own Redis or Valkey on loopback, saving nothing. It keeps its port, and so can be started again. */
public final class LocalRedis implements Companion {
    @Override
    public String name() {
        return "redis";
    }

    /** Empty if neither is installed. */
    public static Optional<Path> program() {
        return Stream.of("redis-server", "valkey-server")
                .flatMap(name -> Stream.of(
                                requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    @Override
    public Started start(Path folder) throws IOException {
        Path program = program()
                .orElseThrow(
                        () -> new IOException(
                                "neither redis-server nor valkey-server is on the PATH; install one, as with apt-get install redis-server"));
        String port = Integer.toString(ServerProcess.portKeptIn(folder));
        ProcessBuilder command = new ProcessBuilder(
                        program.toAbsolutePath().toString(), "--bind", "127.0.0.1", "--port", port, "--save", "")
                .directory(folder.toFile());
        ServerProcess server =
                new ServerProcess("Redis", command, folder.resolve("redis.log")).readyAt("Ready to accept connections");
        return new Started("redis://127.0.0.1:" + port, Map.of("127.0.0.1:" + port, server));
    }
}
