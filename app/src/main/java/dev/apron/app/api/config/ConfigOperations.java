package dev.apron.app.api.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Reply;
import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Times;
import dev.apron.config.describe.Schema;
import dev.apron.config.history.History;
import dev.apron.config.live.Conflicting;
import dev.apron.config.live.Edit;
import dev.apron.config.merge.Diff;
import dev.apron.config.merge.Difference;
import dev.apron.config.model.Document;
import dev.apron.config.model.Model;
import dev.apron.config.model.Trees;
import dev.apron.config.model.YamlWriter;
import dev.apron.config.spreadsheet.Spreadsheet;
import dev.apron.core.hub.Backlog;
import dev.apron.core.hub.Changes;
import dev.apron.core.settings.Configuration;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import tools.jackson.databind.node.ObjectNode;

/** Reading and changing the configuration. */
public final class ConfigOperations {
    private static final String PATH = "/api/v1/config";
    private static final int LONGEST_COMMENT = 1000;
    private static final int MOST_ENTRIES = 10_000;

    private final Changes changes;
    private final History<Configuration> history;
    private final Model<Configuration> model;

    /** Reading a large file takes a core and much memory. Many editors at once must not take those from the traffic. */
    private final Lock turn = new ReentrantLock(true);

    private interface Editing {
        Edit<Configuration> edit(Call call) throws IOException, InvalidConfiguration;
    }

    private ConfigOperations(Changes changes) {
        this.changes = changes;
        this.history = changes.history();
        this.model = changes.model();
    }

    public static List<Operation> of(Changes changes) {
        return new ConfigOperations(changes).operations();
    }

    private List<Operation> operations() {
        return List.of(
                Operation.get(PATH, Access.INSPECT, "A revision, with its number as baseRevision.", this::export)
                        .query("revision", "By default the live one.")
                        .query("format", "yaml, the default, or json."),
                Operation.get(
                        PATH + "/schema",
                        Access.INSPECT,
                        "The JSON Schema of the configuration.",
                        call -> Schema.of(model)),
                change(
                                "/changes",
                                "Merges the changes since the baseRevision of the YAML or JSON in the body.",
                                this::written)
                        .query("name", "What to call the body in errors."),
                change(
                        "/draft",
                        "Merges the parts in the body, each with its path, base and value.",
                        call -> DraftOperations.edit(
                                call, model, history.latest().value())),
                change("/import", "Adds the partners of the CSV in the body.", this::imported)
                        .query("name", "What to call the body in errors.")
                        .query("update", "true lets cells replace what is set."),
                change("/revert", "Takes changes back, as a new revision.", this::reverted)
                        .query("revision", "The one revision to take back.")
                        .query("to", "The revision after which everything is taken back."),
                Operation.get(PATH + "/revisions", Access.INSPECT, "Who changed what, newest first.", this::revisions)
                        .query("before", "Only revisions below this.")
                        .query("limit", "By default 50."),
                Operation.get(PATH + "/diff", Access.INSPECT, "What differs between two revisions.", this::diff)
                        .query("from", "A revision.")
                        .query("to", "By default the live one.")
                        .query("limit", "The most changes to list. By default all."),
                Operation.get(
                        PATH + "/scheduled",
                        Access.INSPECT,
                        "The future changes, as they fall due.",
                        call -> Map.of("scheduled", changes.scheduled())),
                Operation.delete(PATH + "/scheduled/{id}", Access.CONFIGURE, "Cancels a future change.", this::cancel));
    }

    private Operation change(String path, String summary, Editing editing) {
        return Operation.post(PATH + path, Access.CONFIGURE, summary, call -> {
                    Changes.Terms terms = terms(call);
                    long revision = history.latest().number();
                    turn.lock();
                    try {
                        return changes.make(editing.edit(call), terms);
                    } catch (InvalidConfiguration e) {
                        throw refusal(e).with("revision", revision);
                    } finally {
                        turn.unlock();
                    }
                })
                .query("comment", "Why, for the history.")
                .query("author", "The person behind the token, for the history.")
                .query("at", "When to apply it, as ISO 8601. By default now.")
                .query("dryRun", "true only checks it.")
                .query("backlog", "deliver, keep or cancel: for the open deliveries of endpoints that it removes.");
    }

    static Refusal refusal(InvalidConfiguration cause) {
        return cause instanceof Conflicting conflicting
                ? refusal(409, cause).with("conflicts", conflicting.conflicts())
                : refusal(422, cause);
    }

    public static Refusal refusal(int status, InvalidConfiguration cause) {
        return new Refusal(status, String.valueOf(cause.getMessage()))
                .with("reasons", cause.reasons())
                .with("problems", cause.problems());
    }

    private Object export(Call call) throws IOException {
        long revision = call.number("revision", history.latest().number());
        ObjectNode tree = Trees.JSON.createObjectNode().put(Document.BASE_REVISION, revision);
        tree.setAll(model.json(at(revision)));
        return switch (requireNonNullElse(call.query("format"), "yaml")) {
            case "yaml" ->
                new Reply(200, "application/yaml", YamlWriter.block(tree).getBytes(UTF_8));
            case "json" -> new Reply(200, Reply.JSON, Trees.JSON.writeValueAsBytes(tree));
            default -> throw new Refusal(400, "The format is not known; write yaml or json.");
        };
    }

    private Edit<Configuration> written(Call call) throws IOException, InvalidConfiguration {
        Document document = Document.parse(name(call), call.body());
        if (document.tree().isNull()) {
            throw new InvalidConfiguration(document.name() + " is empty; check that it is the right file");
        }
        return Edit.of(history, document);
    }

    private Edit<Configuration> imported(Call call) throws InvalidConfiguration {
        Document rows = Spreadsheet.read(model, "partners", name(call), call.body());
        Configuration live = history.latest().value();
        return call.flag("update")
                ? new Edit<>(live, model.overwrite(live, rows), rows)
                : Edit.adding(model, live, rows, "remove the cell, or import with --update");
    }

    private Edit<Configuration> reverted(Call call) throws IOException, InvalidConfiguration {
        long revision = call.number("revision", -1);
        long to = call.number("to", -1);
        if ((revision < 0) == (to < 0)) {
            throw new Refusal(400, "Name either the one revision to take back, or the one to go back to.");
        }
        return to < 0 ? Edit.undoing(history, revision) : Edit.backTo(history, to);
    }

    private Object revisions(Call call) throws IOException {
        int limit = (int) Math.min(call.number("limit", 50), MOST_ENTRIES);
        return Map.of("revisions", history.entries(call.number("before", Long.MAX_VALUE), limit));
    }

    private Object diff(Call call) throws IOException {
        long from = call.number("from", -1);
        if (from < 0) {
            throw new Refusal(400, "There is nothing to compare; name a revision as from.");
        }
        List<Difference> all = Diff.between(
                model, at(from), at(call.number("to", history.latest().number())));
        return Map.of(
                "changes", all.stream().limit(call.number("limit", all.size())).toList(), "total", all.size());
    }

    private Object cancel(Call call) throws IOException {
        try {
            return Map.of(
                    "id",
                    call.path("id"),
                    "blocks",
                    changes.cancel(call.path("id"), call.caller().name()));
        } catch (InvalidConfiguration e) {
            throw refusal(404, e);
        }
    }

    private Configuration at(long revision) throws IOException {
        try {
            return history.at(revision);
        } catch (InvalidConfiguration e) {
            throw refusal(404, e);
        }
    }

    private static Changes.Terms terms(Call call) {
        Backlog backlog = call.query(
                "backlog",
                text -> Arrays.stream(Backlog.values())
                        .filter(value -> value.name().equalsIgnoreCase(text))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException("write deliver, keep or cancel")));
        return new Changes.Terms(
                call.author(),
                call.text("comment", LONGEST_COMMENT),
                call.query("at", Times::parse),
                backlog,
                call.flag("dryRun"));
    }

    private static String name(Call call) {
        return requireNonNullElse(call.query("name"), "the body");
    }
}
