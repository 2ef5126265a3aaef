package dev.apron.app.cli.terminal;

import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import picocli.CommandLine.Help.Ansi;

/** Shows on standard error how far a long job is: as a bar on a terminal, and now and then as a line in a log. */
public final class ProgressLine implements AutoCloseable {
    private static final int WIDTH = 24;

    private final PrintWriter err;
    private final boolean terminal = Ansi.AUTO.enabled();
    private final long interval = TimeUnit.MILLISECONDS.toNanos(terminal ? 200 : 5000);
    private long last = System.nanoTime();

    public ProgressLine(PrintWriter err) {
        this.err = err;
    }

    /** The share is NaN if it is not known. */
    public void show(double share, Supplier<String> text) {
        if (System.nanoTime() - last < interval) {
            return;
        }
        last = System.nanoTime();
        int filled = (int) (share * WIDTH);
        String bar = Double.isNaN(share)
                ? ""
                : "[" + "#".repeat(filled) + ".".repeat(WIDTH - filled) + "] " + (int) (share * 100) + "% ";
        err.print(terminal ? "\r\033[K" + bar + text.get() : bar + text.get() + "\n");
        err.flush();
    }

    @Override
    public void close() {
        if (terminal) {
            err.print("\r\033[K");
            err.flush();
        }
    }
}
