package dev.apron.bench.transports;

import static java.util.Objects.requireNonNull;

import dev.apron.bench.rig.Loopback;
import dev.apron.config.model.Setting;
import dev.apron.testkit.channel.OpenSsh;
import dev.apron.testkit.channel.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** OpenSSH's {@code sftp} in one session, against the hub's own server. Its login is timed too. */
record SftpServerTransport(Path folder, Path waiting, int port, List<String> removals) implements Transport {
    static Transport start(Setting setting) throws Exception {
        Path folder = setting.site().scratch("sftp-server");
        Files.createDirectory(folder.resolve("pile"));
        Files.createDirectory(folder.resolve("fetched"));
        OpenSsh.makeKey(folder.resolve("key"));
        return new SftpServerTransport(
                folder, setting.spool().resolve("sftp/sftp-server/out"), Loopback.freePort(), new ArrayList<>());
    }

    @Override
    public String inbound() {
        try {
            return "type: sftp-server, user: partner, port: %d, publicKeys: \"%s\""
                    .formatted(port, Files.readString(folder.resolve("key.pub")).strip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String outbound() {
        return "type: sftp-server";
    }

    @Override
    public Sending prepare(List<byte[]> messages) throws IOException {
        Trays.empty(folder.resolve("pile"));
        String[] uploads = Trays.fill(folder.resolve("pile"), messages).stream()
                .map(file -> "put " + file + " in/")
                .toArray(String[]::new);
        return () -> {
            Programs.Exit exit = Programs.run(sftp(uploads));
            if (exit.code() != 0) {
                // It echoes each command, and stops at the first that fails.
                long begun = exit.output()
                        .lines()
                        .filter(line -> line.startsWith("sftp> put"))
                        .count();
                throw new Refused((int) Math.max(0, begun - 1), exit.output());
            }
        };
    }

    @Override
    public boolean callsTheChannel() {
        return true;
    }

    @Override
    public void fetch(int count) throws Exception {
        while (requireNonNull(waiting.toFile().list((parent, name) -> !name.startsWith("."))).length < count) {
            Thread.sleep(20);
        }
        Programs.succeed(sftp("get out/* " + folder + "/fetched", "rm out/*"));
    }

    /** Removes what the last call has fetched, by name, since more may have come. A session that breaks counts for nothing. */
    @Override
    public List<byte[]> collect() throws IOException, InterruptedException {
        List<String> commands = new ArrayList<>(removals);
        commands.addAll(List.of("-get out/* " + folder + "/fetched", "cd out"));
        if (Programs.run(sftp(commands.toArray(String[]::new))).code() != 0) {
            take();
            return List.of();
        }
        removals.clear();
        for (String name : requireNonNull(folder.resolve("fetched").toFile().list())) {
            removals.add("-rm out/" + name);
        }
        return take();
    }

    @Override
    public List<byte[]> take() throws IOException {
        return Trays.empty(folder.resolve("fetched"));
    }

    private String[] sftp(String... commands) throws IOException {
        return OpenSsh.sftp(folder.resolve("key"), folder.resolve("known"), "accept-new", "partner", port, commands);
    }
}
