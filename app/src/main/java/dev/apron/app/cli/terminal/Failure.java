package dev.apron.app.cli.terminal;

/** Ends a command with one sentence that gives the cause and the remedy. */
public final class Failure extends RuntimeException {
    private final int exit;

    public Failure(String sentence) {
        this(Exit.FAILED, sentence);
    }

    public Failure(int exit, String sentence) {
        super(sentence);
        this.exit = exit;
    }

    public int exit() {
        return exit;
    }
}
