package dev.apron.app.api.replay;

import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.config.ConfigOperations;
import dev.apron.app.api.http.Posting;
import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Words;
import dev.apron.core.channel.Inlet;
import dev.apron.core.channel.Submission;
import dev.apron.core.channel.Unavailable;
import dev.apron.core.hub.Changes;
import dev.apron.core.hub.Hub;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.replay.cutover.Cutover;
import dev.apron.core.replay.cutover.Importer;
import dev.apron.core.replay.recording.Damaged;
import dev.apron.core.replay.recording.Entry;
import dev.apron.core.replay.recording.JsonLines;
import dev.apron.core.replay.recording.Recorded;
import dev.apron.core.replay.recording.Recording;
import dev.apron.core.routing.Member;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;

/** Taking over from another broker: its archive, copies of its traffic, and its partners. */
public final class CutoverOperations {
    private static final String PARTNERS = "A partner to move. May repeat.";
    private static final String AUTHOR = "The person behind the token, for the history.";

    private final Hub hub;
    private final Importer importer;
    private final Cutover cutover;

    private interface Move {
        Cutover.Moved of(List<String> partners, String by) throws IOException, InvalidConfiguration, Unavailable;
    }

    private CutoverOperations(Hub hub, Changes changes) {
        this.hub = hub;
        this.importer = new Importer(hub);
        this.cutover = new Cutover(hub, changes);
    }

    public static List<Operation> of(Hub hub, Changes changes) {
        return new CutoverOperations(hub, changes).operations();
    }

    private List<Operation> operations() {
        return List.of(
                Operation.post(
                        "/api/v1/imports",
                        Access.ADMIN,
                        "Archives the recording in the body, all or nothing. Nothing of it is delivered or billed.",
                        this::archive),
                Operation.post(
                                "/api/v1/shadow/messages",
                                Access.OPERATE,
                                "Gives a shadow hub a copy of a message, whichever channel it came through.",
                                this::copy)
                        .query("from", "The id or an address of the partner whose channel it came through.")
                        .query("channel", "The name of that source, if it decodes or unwraps.")
                        .query("to", "A recipient, in place of the envelope's. May repeat."),
                Operation.get(
                        "/api/v1/cutover",
                        Access.INSPECT,
                        "The partners that a relay still serves.",
                        call -> waiting()),
                Operation.post(
                                "/api/v1/cutover/in",
                                Access.CONFIGURE,
                                "Serves partners directly from now on.",
                                call -> move(call, cutover::in))
                        .query("partner", PARTNERS)
                        .query("author", AUTHOR),
                Operation.post(
                                "/api/v1/cutover/back",
                                Access.CONFIGURE,
                                "Has a relay serve partners, and hands it their backlog.",
                                call -> move(call, (partners, by) -> cutover.back(partners, required(call, "to"), by)))
                        .query("partner", PARTNERS)
                        .query("to", "The relay.")
                        .query("author", AUTHOR));
    }

    private Object archive(Call call) throws IOException {
        List<Recorded> archive = new ArrayList<>();
        try (Recording lines = new JsonLines("The body", new ByteArrayInputStream(plain(call.body())), 0)) {
            for (List<Entry> entries = lines.next(); !entries.isEmpty(); entries = lines.next()) {
                entries.forEach(entry -> archive.add(read(entry)));
            }
            return importer.add(archive);
        } catch (Unavailable e) {
            throw Refusal.unavailable(e.getMessage());
        }
    }

    /** A packed body could grow past all memory. */
    private static byte[] plain(byte[] body) {
        if (body.length == 0 || body[0] == 0x1f) {
            throw new Refusal(400, "The body is empty or packed; send plain JSON Lines, or use `apron import`.");
        }
        return body;
    }

    private static Recorded read(Entry entry) {
        try {
            return entry.read();
        } catch (Damaged e) {
            throw new Refusal(400, entry.place() + ": " + e.reason() + ".");
        }
    }

    private Object copy(Call call) throws InterruptedException {
        if (!hub.switchboard().isShadow()) {
            throw new Refusal(
                    409, "This hub is live, and would deliver the copy; send it to one that runs with --shadow.");
        }
        String from = required(call, "from");
        Member via = hub.switchboard().revision().directory().find(from);
        if (via == null) {
            throw new Refusal(400, "No partner has the id or address " + Words.quote(from) + "; add one.");
        }
        if (call.body().length == 0) {
            throw new Refusal(400, Posting.EMPTY);
        }
        Inlet inlet = hub.inlet(new ChannelId(via.id(), requireNonNullElse(call.query("channel"), "copy")));
        try {
            return Posting.reply(
                    inlet.submit(new Submission(call.body(), Submission.addresses(call.queries("to")), null))
                            .get());
        } catch (ExecutionException e) {
            throw Refusal.unavailable(requireNonNullElse(e.getCause(), e).getMessage());
        }
    }

    private Object waiting() {
        List<Map<String, String>> partners = new ArrayList<>();
        hub.switchboard().revision().configuration().partners().forEach((id, partner) -> {
            if (partner.behind() != null) {
                partners.add(new TreeMap<>(Map.of("partner", id, "behind", partner.behind())));
            }
        });
        return Map.of("partners", partners);
    }

    private static Object move(Call call, Move move) throws IOException {
        required(call, "partner");
        try {
            return move.of(call.queries("partner"), call.author());
        } catch (InvalidConfiguration e) {
            throw ConfigOperations.refusal(422, e);
        } catch (Unavailable e) {
            throw Refusal.unavailable(e.getMessage());
        }
    }

    private static String required(Call call, String name) {
        String value = call.query(name);
        if (value == null) {
            throw new Refusal(400, "The parameter " + name + " is missing; add it.");
        }
        return value;
    }
}
