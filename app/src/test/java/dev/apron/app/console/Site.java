package dev.apron.app.console;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import dev.apron.app.Community;
import dev.apron.app.HubProcess;
import dev.apron.core.store.Folders;
import dev.apron.testkit.partner.Receiver;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The hub and the Chromium that all walks share. */
final class Site implements AutoCloseable {
    private static final String TARIFFS = """
            tariffs:
              standard: {currency: EUR, sent: {perMessage: 0.05}, delivered: {perMessage: 0.02}}
            """;

    final Receiver receiver = new Receiver();
    final HubProcess hub;
    final Browser browser;

    /** The cookies of those who have signed in, since a password is slow to check by design. */
    final Map<String, String> sessions = new HashMap<>();

    private final Path folder = Files.createTempDirectory("apron-console-");
    private final Playwright playwright;

    Site(Path chromium) throws IOException {
        hub = new HubProcess(folder, Community.postingTo(receiver) + TARIFFS);
        CompletableFuture<HubProcess> starting = CompletableFuture.supplyAsync(() -> {
            try {
                return hub.start();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        try {
            playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            browser = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(chromium)
                            .setArgs(List.of("--disable-gpu", "--disable-quic")));
        } catch (RuntimeException e) {
            starting.join().close();
            throw e;
        }
        starting.join();
    }

    static Optional<Path> chromium() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, "chromium"))
                .filter(Files::isExecutable)
                .findFirst();
    }

    @Override
    public void close() throws IOException {
        try (receiver;
                hub) {
            playwright.close();
        }
        Folders.delete(folder);
    }
}
