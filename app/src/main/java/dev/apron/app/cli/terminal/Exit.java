package dev.apron.app.cli.terminal;

/** The exit codes beside 0, which says that a command is done. */
public final class Exit {
    /** The answer is no, or nothing was found. */
    public static final int NEGATIVE = 1;

    /** The usage was wrong, or the command could not do its work. */
    public static final int FAILED = 2;

    private Exit() {}
}
