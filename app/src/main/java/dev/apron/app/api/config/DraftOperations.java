package dev.apron.app.api.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.messages.DryRunOperations;
import dev.apron.config.InvalidConfiguration;
import dev.apron.config.history.History;
import dev.apron.config.live.Draft;
import dev.apron.config.live.Edit;
import dev.apron.config.merge.Merge;
import dev.apron.config.model.Model;
import dev.apron.config.model.Part;
import dev.apron.config.model.Trees;
import dev.apron.core.channel.Premises;
import dev.apron.core.control.DraftTests;
import dev.apron.core.hub.Changes;
import dev.apron.core.hub.Hub;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.processing.Revision;
import dev.apron.core.settings.Configuration;
import dev.apron.core.settings.Partner;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What an editor needs: single parts of the configuration, and trials of a {@link Draft} of them. */
public final class DraftOperations {
    private static final String PATH = "/api/v1/config";
    private static final int MOST_ENTRIES = 200;

    private final Hub hub;
    private final Changes changes;
    private final Model<Configuration> model;
    private final DraftTests tests;

    /** The body of each operation on a draft. All but the parts is for one of them. */
    private record Body(
            @Nullable List<Draft.Change> parts,
            @Nullable List<Winner> winners,
            @Nullable String message) {}

    private record Winner(List<String> path, Merge.Side side) {}

    private record Entry(String key, @Nullable JsonNode value) {}

    private record Found(long revision, int total, List<Entry> entries) {}

    private record Read(long revision, @Nullable JsonNode value) {}

    private DraftOperations(Hub hub, Changes changes, Premises premises) {
        this.hub = hub;
        this.changes = changes;
        this.model = changes.model();
        this.tests = new DraftTests(hub, premises);
    }

    public static List<Operation> of(Hub hub, Changes changes, Premises premises) {
        DraftOperations operations = new DraftOperations(hub, changes, premises);
        return List.of(
                Operation.get(
                                PATH + "/part",
                                Access.INSPECT,
                                "A section of the live revision, or one of its entries. Numbers are given as text.",
                                explained(operations::part))
                        .query("path", "The section, and once more for the key of an entry."),
                Operation.get(
                                PATH + "/entries",
                                Access.INSPECT,
                                "A page of the partners, or of another section that is a map.",
                                explained(operations::entries))
                        .query("section", "Such as partners.")
                        .query("q", "Only those that have this text in their key or settings.")
                        .query("offset", "How many to pass over.")
                        .query("limit", "By default 50, and at most " + MOST_ENTRIES + "."),
                Operation.post(
                                PATH + "/draft/rebase",
                                Access.INSPECT,
                                "The draft as an edit of a later revision, with its conflicts decided by the body's"
                                        + " winners. Nothing is stored.",
                                explained(operations::rebase))
                        .query("revision", "The one that the conflicts were seen with. By default the live one."),
                Operation.post(
                                PATH + "/draft/test",
                                Access.CONFIGURE,
                                "Tries the connection of the channel whose settings are the body, and moves no message.",
                                explained(operations::test))
                        .query("partner", "Its id.")
                        .query("direction", "inbound or outbound.")
                        .query("name", "The channel's name."),
                Operation.post(
                                PATH + "/draft/dry-run",
                                Access.INSPECT,
                                "What would become of the body's message under its draft. Nothing is stored or sent.",
                                explained(operations::dryRun))
                        .showingPayloads()
                        .query("from", "The partner whose channel it would come through.")
                        .query("to", "A recipient, in place of the envelope's. May repeat."));
    }

    /** The edit that the body's {@code parts} make of a configuration. */
    static Edit<Configuration> edit(Call call, Model<Configuration> model, Configuration live)
            throws InvalidConfiguration {
        return wellFormed(() -> draft(call.body(Body.class)).on(model, live));
    }

    /** The live configuration with the draft merged in, if that is valid. */
    public static Configuration merged(Call call, Changes changes) throws InvalidConfiguration {
        Configuration live = changes.history().latest().value();
        return edit(call, changes.model(), live).onto(changes.model(), live);
    }

    private Object part(Call call) throws InvalidConfiguration {
        History.Numbered<Configuration> live = changes.history().latest();
        return new Read(
                live.number(),
                wellFormed(() -> Part.at(model, call.queries("path"))).in(live.value()));
    }

    private Object entries(Call call) throws InvalidConfiguration {
        History.Numbered<Configuration> live = changes.history().latest();
        String section = requireNonNullElse(call.query("section"), "");
        String text = requireNonNullElse(call.query("q"), "");
        List<String> keys = wellFormed(() -> Part.at(model, List.of(section)).keys(live.value(), text));
        return new Found(
                live.number(),
                keys.size(),
                keys.stream()
                        .skip(call.number("offset", 0))
                        .limit(Math.min(call.number("limit", 50), MOST_ENTRIES))
                        .map(key -> new Entry(
                                key, Part.at(model, List.of(section, key)).in(live.value())))
                        .toList());
    }

    private Object rebase(Call call) throws IOException, InvalidConfiguration {
        Body body = call.body(Body.class);
        Map<List<String>, Merge.Side> winners = new HashMap<>();
        for (Winner winner : requireNonNullElse(body.winners(), List.<Winner>of())) {
            if (winner != null) {
                winners.put(winner.path(), winner.side());
            }
        }
        History<Configuration> history = changes.history();
        Configuration onto = history.at(call.number("revision", history.latest().number()));
        return wellFormed(() -> draft(body).rebased(model, onto, winners));
    }

    /** The channel stands in a configuration of its own, so that a fault elsewhere does not hold up its test. */
    private Object test(Call call) throws InvalidConfiguration {
        ChannelId id = new ChannelId(
                requireNonNullElse(call.query("partner"), ""), requireNonNullElse(call.query("name"), ""));
        String direction = requireNonNullElse(call.query("direction"), "");
        if (!(call.body(JsonNode.class) instanceof ObjectNode settings) || !direction.matches("inbound|outbound")) {
            throw new Refusal(
                    400, "There is no channel to test; send its settings, with inbound or outbound as direction.");
        }
        ObjectNode alone = Trees.JSON.createObjectNode();
        alone.putObject(direction).set(id.name(), settings.remove(List.of("when", "fallback")));
        Draft draft = new Draft(List.of(new Draft.Change(List.of("partners", id.partner()), null, alone)));
        Partner partner = requireNonNull(draft.on(model, model.empty())
                .onto(model, model.empty())
                .partners()
                .get(id.partner()));
        return direction.equals("inbound")
                ? tests.test(id, requireNonNull(partner.inbound().get(id.name())))
                : tests.test(id, requireNonNull(partner.outbound().get(id.name())));
    }

    private Object dryRun(Call call) throws InvalidConfiguration {
        Body body = call.body(Body.class);
        Revision live = hub.switchboard().revision();
        Revision revision = draft(body).parts().isEmpty() ? live : new Revision(live.number(), merged(call, changes));
        return DryRunOperations.run(
                hub, revision, call, requireNonNullElse(body.message(), "").getBytes(UTF_8));
    }

    private static Draft draft(Body body) {
        if (body.parts() == null
                || body.parts().stream()
                        .anyMatch(part -> part == null
                                || part.path() == null
                                || part.path().contains(null))) {
            throw new Refusal(400, "The body is not a draft; send parts, each with path, base and value.");
        }
        return new Draft(body.parts());
    }

    private interface Reading<T> {
        T read() throws InvalidConfiguration;
    }

    private static <T> T wellFormed(Reading<T> reading) throws InvalidConfiguration {
        try {
            return reading.read();
        } catch (IllegalArgumentException e) {
            throw new Refusal(400, "The path is wrong: " + e.getMessage() + ".");
        }
    }

    private static Operation.Handler explained(Operation.Handler handler) {
        return call -> {
            try {
                return handler.answer(call);
            } catch (InvalidConfiguration e) {
                throw ConfigOperations.refusal(e);
            }
        };
    }
}
