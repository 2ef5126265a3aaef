package dev.apron.channels.files;

import static dev.apron.testkit.hub.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class HandsTest {
    private final Hands hands = new Hands("test", 1);
    private final Queue<String> begun = new ConcurrentLinkedQueue<>();

    @Test
    void aFolderThatHangsHoldsUpNoOther() throws Exception {
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        FutureTask<Boolean> hanging = new FutureTask<>(() -> {
            hands.forEach(List.of("a", "b"), 2, file -> {
                begun.add(file);
                answer.join();
            });
            return true;
        });
        new Thread(hanging).start();
        eventually(() -> assertThat(begun).hasSize(2));

        hands.forEach(List.of("c", "d"), 2, begun::add);

        assertThat(begun).hasSize(4);
        assertThat(hanging).isNotDone();
        answer.complete(true);
        assertThat(hanging.get()).isTrue();
    }

    @Test
    void anErrorInAHelperIsThrownToTheCaller() {
        Thread caller = Thread.currentThread();
        assertThatThrownBy(() -> hands.forEach(List.of("a", "b"), 2, file -> {
                    begun.add(file);
                    if (!Thread.currentThread().equals(caller)) {
                        throw new NoClassDefFoundError("gone");
                    }
                    eventually(() -> assertThat(begun).hasSize(2));
                }))
                .isInstanceOf(NoClassDefFoundError.class);
    }

    @Test
    void aFailureIsThrownAndNoFurtherChoreBegins() {
        assertThatIOException()
                .isThrownBy(() -> hands.forEach(List.of("a", "b", "c"), 2, file -> {
                    begun.add(file);
                    throw new IOException("gone");
                }))
                .withMessage("gone");
        assertThat(begun).doesNotContain("c");
    }
}
