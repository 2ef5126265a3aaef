package dev.apron.app.cli.messages;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "trace", description = "Shows all messages about a waybill, and each attempt to deliver them.")
public final class TraceCommand implements Callable<Integer> {
    @Parameters(paramLabel = "AWB", arity = "1..*", description = "The number, with or without hyphen and spaces.")
    List<String> number = new ArrayList<>();

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    Output output = new Output();

    /** One line of the timeline. */
    private record Event(Instant at, List<String> cells) {}

    @Override
    public Integer call() throws IOException {
        String typed = String.join(" ", number);
        JsonNode trace = hub.connect().get("/api/v1/trace/" + HubClient.encode(typed.matches("[.\\s]*") ? "-" : typed));
        JsonNode messages = trace.path("messages");
        if (output.json) {
            messages.forEach(output::json);
        } else {
            print(trace.path("awb").asString(), messages);
        }
        SearchCommand.warnIfBehind(trace.path("behind").asLong(), output);
        if (!trace.path("complete").asBoolean()) {
            output.err().println("These are only the newest; `apron search awb:NUMBER` pages through all.");
        }
        if (messages.isEmpty()) {
            String near = Output.text(trace.path("nearMisses"));
            throw new Failure(
                    Exit.NEGATIVE,
                    "no message is about " + trace.path("awb").asString()
                            + (near.isEmpty()
                                    ? "; `apron status` shows whether the sender's channel is up"
                                    : "; did you mean " + near.replace(" ", " or ") + "?"));
        }
        return 0;
    }

    private void print(String awb, JsonNode messages) {
        SortedMap<Integer, List<Event>> shipments = new TreeMap<>();
        for (JsonNode message : messages) {
            shipments
                    .computeIfAbsent(message.path("shipment").asInt(), shipment -> new ArrayList<>())
                    .addAll(events(message));
        }
        shipments.forEach((shipment, events) -> {
            if (shipments.size() > 1) {
                output.line("");
                output.line(awb + ", shipment " + shipment + " of " + shipments.size());
            }
            output.table(
                    List.of("TIME", "ID", "MESSAGE", "PARTNER", "STATE", "DETAILS"),
                    events.stream()
                            .sorted(Comparator.comparing(Event::at))
                            .map(Event::cells)
                            .toList());
        });
    }

    private static List<Event> events(JsonNode message) {
        JsonNode received = message.path("receivedAt");
        String kind = words(Output.cells(message, "type", "statusCodes", "houses"));
        List<Event> events = new ArrayList<>();
        events.add(event(
                received,
                message,
                kind,
                "from " + Output.text(message.path("from")),
                message,
                words(List.of(
                        labelled("addressed to ", message.path("recipients")),
                        labelled("answers ", message.path("answers")),
                        labelled("repeats ", message.path("original")),
                        errors(message)))));
        for (JsonNode delivery : message.path("deliveries")) {
            String to = "to " + Output.text(delivery.path("to")) + "/" + Output.text(delivery.path("endpoint"));
            String what = Output.text(delivery.path("purpose")).equals("answer") ? "the hub's answer" : kind;
            String way = words(
                    List.of(labelled("as ", delivery.path("addresses")), labelled("by ", delivery.path("route"))));
            JsonNode history = delivery.path("history");
            if (history.isEmpty()) {
                events.add(
                        event(received, delivery, what, to, delivery, way + labelled(": ", delivery.path("reason"))));
            }
            for (JsonNode step : history) {
                events.add(event(
                        step.path("at"),
                        delivery,
                        what,
                        to,
                        step,
                        way + labelled(", attempt ", step.path("attempts")) + labelled(": ", step.path("note"))));
            }
        }
        return events;
    }

    private static Event event(JsonNode at, JsonNode of, String kind, String partner, JsonNode in, String details) {
        return new Event(
                Instant.parse(at.asString()),
                List.of(
                        SearchCommand.time(at),
                        Output.text(of.path("id")),
                        kind,
                        partner,
                        Output.text(in.path("state")),
                        details));
    }

    private static String errors(JsonNode message) {
        return message.path("findings")
                .valueStream()
                .filter(finding -> Output.text(finding.path("severity")).equals("error"))
                .map(finding -> "[" + Output.text(finding.path("code")) + "]")
                .distinct()
                .collect(Collectors.joining(" "));
    }

    private static String labelled(String label, JsonNode value) {
        String text = Output.text(value);
        return text.isEmpty() ? "" : label + text;
    }

    private static String words(List<String> parts) {
        return parts.stream().filter(part -> !part.isEmpty()).collect(Collectors.joining(" "));
    }
}
