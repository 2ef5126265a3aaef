package dev.apron.app.cli.control;

import dev.apron.app.cli.client.Query;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The two listings of what has happened. */
public abstract class LogbookCommand implements Callable<Integer> {
    @Command(name = "actions", description = "Lists what operators have done, with who and why, newest first.")
    public static final class Actions extends LogbookCommand {
        @Override
        public Integer call() throws IOException {
            return print("actions", "id", "at", "by", "verb", "why", "details");
        }
    }

    @Command(name = "throttles", description = "Lists who was held to a rate limit and when, newest first.")
    public static final class Throttles extends LogbookCommand {
        @Override
        public Integer call() throws IOException {
            return print("throttles", "from", "until", "kind", "name", "limit", "times");
        }
    }

    @Option(names = "--partner", paramLabel = "PARTNER", description = "Only what names this partner.")
    @Nullable
    String partner;

    @Mixin
    Selecting.Period period = new Selecting.Period();

    @Mixin
    ListingOptions listing = new ListingOptions();

    @Mixin
    Output output = new Output();

    int print(String name, String... fields) throws IOException {
        return listing.print(period.in(new Query(name)).with("partner", partner), name, output, fields);
    }
}
