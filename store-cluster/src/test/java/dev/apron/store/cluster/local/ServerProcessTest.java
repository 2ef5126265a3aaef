package dev.apron.store.cluster.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerProcessTest {
    @Test
    void theLastWordsOfAProcessAreFound(@TempDir Path folder) throws Exception {
        ProcessBuilder brief = new ProcessBuilder("sh", "-c", "sleep 0.1; echo done");

        try (ServerProcess process = new ServerProcess("It", brief, folder.resolve("log"))) {
            assertThat(process.awaitLog("done")).isEqualTo("done\n");
        }
    }
}
