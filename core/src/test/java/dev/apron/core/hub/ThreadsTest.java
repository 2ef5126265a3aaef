package dev.apron.core.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;

class ThreadsTest {
    @Test
    void aTrickleOfTasksDoesNotKeepTheThreadsOfABurst() {
        ThreadPoolExecutor pool = Threads.pool("test", 8, Duration.ofMillis(300));
        CompletableFuture<Void> burst = new CompletableFuture<>();
        for (int i = 0; i < 9; i++) {
            pool.execute(burst::join);
        }
        assertThat(pool.getPoolSize()).isEqualTo(8);
        burst.complete(null);

        await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(5)).until(() -> {
            pool.submit(() -> {}).get();
            return pool.getPoolSize() <= 2;
        });
        pool.shutdown();
    }
}
