package dev.apron.app.cli.archive;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "retention",
        description = "Places and lifts legal holds, and erases a partner's content.",
        subcommands = {
            RetentionCommand.Listing.class,
            RetentionCommand.Hold.class,
            RetentionCommand.Lift.class,
            RetentionCommand.Erase.class
        })
public final class RetentionCommand {
    private static final String PATH = "/api/v1/retention";
    private static final String FORMER = "The partner is no longer configured.";

    private RetentionCommand() {}

    /** What all that change something have in common. */
    abstract static class Change implements Callable<Integer> {
        @Option(
                names = {"-m", "--why"},
                paramLabel = "TEXT",
                description = "The reason, for the record.")
        String why = "";

        @Mixin
        HubOptions hub = new HubOptions();

        @Mixin
        Output output = new Output();

        private final StringBuilder query = new StringBuilder();

        void with(String name, @Nullable Object value) {
            if (value != null) {
                query.append('&').append(name).append('=').append(HubClient.encode(value.toString()));
            }
        }

        int send(String method, String path, Function<JsonNode, List<String>> forPeople) throws IOException {
            JsonNode answer = hub.connect()
                    .call(method, PATH + path + "?why=" + HubClient.encode(why) + query, null, Map.of())
                    .orFail()
                    .json();
            if (output.json) {
                output.json(answer);
            } else {
                forPeople.apply(answer).forEach(output::line);
            }
            return 0;
        }
    }

    @Command(name = "list", description = "Shows the legal holds, and the erasures that are not complete.")
    static final class Listing implements Callable<Integer> {
        @Mixin
        HubOptions hub = new HubOptions();

        @Mixin
        Output output = new Output();

        @Override
        public Integer call() throws IOException {
            JsonNode all = hub.connect().get(PATH);
            if (output.json) {
                output.json(all);
                return 0;
            }
            output.line("Legal holds: " + all.path("holds").size());
            output.section(all.path("holds"), "name", "partner", "awb", "message", "since", "until", "by", "why");
            if (!all.path("erasing").isEmpty()) {
                output.line("Still being erased: " + Output.text(all.path("erasing")));
            }
            return 0;
        }
    }

    @Command(name = "hold", description = "Keeps the messages that meet all criteria, until the hold is lifted.")
    static final class Hold extends Change {
        @Parameters(paramLabel = "NAME", description = "What to call the hold, such as claim-4711.")
        String name = "";

        @Option(names = "--partner", paramLabel = "ID", description = "The sender, or a recipient.")
        @Nullable
        String partner;

        @Option(names = "--former", description = FORMER)
        boolean former;

        @Option(names = "--awb", paramLabel = "AWB", description = "A waybill's number.")
        @Nullable
        String awb;

        @Option(names = "--message", paramLabel = "ID", description = "One message.")
        @Nullable
        String message;

        @Option(names = "--since", paramLabel = "TIME", description = "Received at or after this.")
        @Nullable
        String since;

        @Option(names = "--until", paramLabel = "TIME", description = "Received before this.")
        @Nullable
        String until;

        @Override
        public Integer call() throws IOException {
            with("partner", partner);
            with("former", former);
            with("awb", awb);
            with("message", message);
            with("since", since);
            with("until", until);
            return send(
                    "PUT",
                    "/holds/" + HubClient.encode(name),
                    hold -> List.of("The legal hold " + name + " is in force."));
        }
    }

    @Command(name = "lift", description = "Lifts a legal hold. What it alone has kept goes within moments.")
    static final class Lift extends Change {
        @Parameters(paramLabel = "NAME", description = "The hold.")
        String name = "";

        @Override
        public Integer call() throws IOException {
            return send(
                    "DELETE",
                    "/holds/" + HubClient.encode(name),
                    lifted -> List.of("The legal hold " + name + " is lifted."));
        }
    }

    @Command(name = "erase", description = "Removes the content of all that a partner has sent, for good.")
    static final class Erase extends Change {
        @Parameters(paramLabel = "PARTNER", description = "The partner's id.")
        String partner = "";

        @Option(names = "--former", description = FORMER)
        boolean former;

        @Option(names = "--yes", description = "Confirm, since it cannot be undone.")
        boolean confirmed;

        @Override
        public Integer call() throws IOException {
            if (!confirmed) {
                throw new Failure(
                        "this removes the content of all messages from " + partner + " for good; add --yes to go on");
            }
            with("former", former);
            return send("POST", "/erasures/" + HubClient.encode(partner), Erase::describe);
        }

        private static List<String> describe(JsonNode erased) {
            List<String> lines = new ArrayList<>(List.of("Messages erased: " + erased.path("removed")));
            if (erased.path("waiting").asLong() + erased.path("underLegalHold").asLong() > 0) {
                lines.add("Spared until they are free: " + erased.path("waiting") + " waiting or held, "
                        + erased.path("underLegalHold") + " under a legal hold");
            }
            if (!erased.path("behind").isEmpty()) {
                lines.add("Yet to drop it, on catching up: " + Output.text(erased.path("behind")));
            }
            return lines;
        }
    }
}
