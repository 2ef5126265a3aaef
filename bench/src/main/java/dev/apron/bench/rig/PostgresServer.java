package dev.apron.bench.rig;

import dev.apron.core.store.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A new PostgreSQL, which stops with its site. */
public final class PostgresServer {
    public static final Path DEBIAN = Path.of("/usr/lib/postgresql/15/bin");

    private PostgresServer() {}

    public static Connection start(Site site, Path programs) throws IOException, InterruptedException, SQLException {
        if (!Files.isExecutable(programs.resolve("initdb"))) {
            throw new Spoiled(
                    programs + " has no initdb; install the package postgresql, or name its folder with --postgres.");
        }
        // It refuses to run as root, and another user may not be able to enter the site.
        boolean root = System.getProperty("user.name").equals("root");
        Path data = root ? Files.createTempDirectory(Path.of("/var/tmp"), "apron-postgres") : site.scratch("postgres");
        List<String> as =
                root ? List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups") : List.of();
        if (root) {
            site.keep(() -> Folders.delete(data));
            Files.setOwner(
                    data, data.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
        }
        site.start(
                        "initdb",
                        command(
                                as,
                                data,
                                programs.resolve("initdb"),
                                "--username=bench",
                                "--auth=trust",
                                "--locale=C",
                                "--encoding=UTF8"))
                .awaitLine("Success");
        int port = Loopback.freePort();
        Server server = site.start(
                "postgres",
                command(
                        as,
                        data,
                        programs.resolve("postgres"),
                        "--port=" + port,
                        "--listen_addresses=" + Loopback.HOST.getHostAddress(),
                        "--unix_socket_directories=",
                        "--shared_buffers=1GB",
                        "--max_wal_size=8GB",
                        "--log_line_prefix="));
        server.awaitLine("LOG:  database system is ready to accept connections");
        return DriverManager.getConnection(
                "jdbc:postgresql://" + Loopback.HOST.getHostAddress() + ":" + port + "/postgres?user=bench");
    }

    private static ProcessBuilder command(List<String> as, Path data, Path program, String... options) {
        ProcessBuilder command = new ProcessBuilder(new ArrayList<>(as)).directory(data.toFile());
        command.command().addAll(List.of(program.toString(), "-D", data.toString()));
        command.command().addAll(List.of(options));
        return command;
    }
}
