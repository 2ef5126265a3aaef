package dev.apron.app.cli.client;

import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.server.DataFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a command finds a running hub. */
public final class HubOptions {
    private static final String TOKEN = "APRON_TOKEN";

    @Option(names = "--data", paramLabel = "DIR", description = "The hub's data folder (default: ./apron-data).")
    public Path data = Path.of("apron-data");

    @Option(names = "--url", paramLabel = "URL", description = "The hub's address, with the token in " + TOKEN + ".")
    public @Nullable String url;

    @Option(names = "--trust", paramLabel = "FILE", description = "With --url: the certificates to trust, as PEM.")
    @Nullable
    Path trust;

    /** With {@code --data}, as the administrator. */
    public HubClient connect() throws IOException {
        return connect(url == null ? Files.readString(running().adminToken()).strip() : givenToken());
    }

    /** Always with the token in the environment. */
    public HubClient connectAsPartner() throws IOException {
        return connect(givenToken());
    }

    private HubClient connect(String token) throws IOException {
        if (url != null) {
            return new HubClient(url, token, trust, false);
        }
        String local = Files.readString(running().url()).strip();
        return new HubClient(
                local, token, local.startsWith("https:") ? running().certificate() : null, true);
    }

    private DataFolder running() {
        DataFolder folder = new DataFolder(data);
        if (!Files.exists(folder.url())) {
            throw new Failure("no hub is running on " + data
                    + "; start one with `apron serve`, or name another with --data or --url");
        }
        return folder;
    }

    private static String givenToken() {
        String token = System.getenv(TOKEN);
        if (token == null || !token.strip().matches("\\p{Print}+")) {
            throw new Failure(TOKEN + " holds no token; set it to the one to call the hub with");
        }
        return token.strip();
    }
}
