package dev.apron.store.cluster;

import dev.apron.config.live.Repeater;
import java.io.IOException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats a task on a thread of its own. Of a run of failures it logs the first. */
public final class Chore implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Chore.class);

    /** One round. */
    public interface Task {
        void run() throws IOException;
    }

    private final Repeater rounds;
    private volatile boolean failing;

    /** The first round comes after one pause. The complaint begins the log's line about a failure. */
    public Chore(String name, String complaint, Duration pause, Task task) {
        rounds = new Repeater(name, pause, () -> {
            attempt(complaint, task);
            return pause;
        });
        rounds.start();
    }

    public boolean isFailing() {
        return failing;
    }

    /** Waits for a round that is under way. */
    @Override
    public void close() {
        rounds.close();
    }

    private void attempt(String complaint, Task task) {
        try {
            task.run();
            failing = false;
        } catch (IOException | RuntimeException e) {
            if (!failing) {
                LOG.warn("{}: {}", complaint, e.getMessage(), e instanceof IOException ? null : e);
            }
            failing = true;
        }
    }
}
