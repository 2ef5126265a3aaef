package dev.apron.app.cli.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.cli.client.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that select messages, and those that narrow them down to some of their deliveries. */
final class Selecting {
    private Selecting() {}

    static final class Period {
        @Option(
                names = "--since",
                paramLabel = "TIME",
                description = "From this time, such as 2027-01-05T06:00[Europe/Berlin], or 2h ago.")
        @Nullable
        String since;

        @Option(names = "--until", paramLabel = "TIME", description = "Before this time.")
        @Nullable
        String until;

        Query in(Query query) {
            return query.with("since", since).with("until", until);
        }
    }

    static final class Messages {
        @Parameters(paramLabel = "ID", description = "Ids of messages or deliveries.")
        List<String> ids = new ArrayList<>();

        @Option(names = "--from", paramLabel = "PARTNER", description = "The sender.")
        @Nullable
        String from;

        @Option(names = "--type", paramLabel = "TYPE", description = "Such as FWB, or FWB,FHL.")
        List<String> types = new ArrayList<>();

        @Option(names = "--awb", paramLabel = "AWB", description = "One or more AWB numbers, with commas between.")
        List<String> awbs = new ArrayList<>();

        @Mixin
        Period period = new Period();

        /** Without the ids, which may be too many for an address. */
        Query in(Query query) {
            return period.in(query).with("from", from).with("type", types).with("awb", awbs);
        }

        /** An id that is empty stays a fault, rather than widening the selection. */
        byte[] body() {
            return ids.stream()
                    .map(id -> id + "\n")
                    .collect(Collectors.joining())
                    .getBytes(UTF_8);
        }
    }

    static final class Copies {
        @Mixin
        Messages messages = new Messages();

        @Option(
                names = {"--partner", "--to"},
                paramLabel = "PARTNER",
                description = "The recipient.")
        @Nullable
        String partner;

        @Option(names = "--endpoint", paramLabel = "PARTNER[/NAME]", description = "The recipient's endpoint.")
        @Nullable
        String endpoint;

        Query in(Query query) {
            return messages.in(query).with("partner", partner).with("endpoint", endpoint);
        }
    }
}
