package dev.apron.core.processors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.model.Model;
import dev.apron.core.journal.Arrival;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Stored;
import dev.apron.core.settings.PostStep;
import dev.apron.core.settings.PreStep;
import dev.apron.formats.convert.Target;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs processors as a hub does, from their YAML, and remembers earlier messages as its journal would. */
public final class Trial {
    public static final Instant NOW = Instant.parse("2027-03-01T10:15:00Z");
    private static final Model<Lists> MODEL = Model.of(Lists.class, new BuiltIn().types(), lists -> List.of());

    private final List<? extends Step> steps;
    private final String to;
    private Map<String, Stored<MessageRecord>> memory = new HashMap<>();
    private Instant now = NOW;
    private int stored;

    public record Lists(List<PreStep> pre, List<PostStep> post) {}

    private Trial(List<? extends Step> steps, String to) {
        this.steps = steps;
        this.to = to;
    }

    /** Each processor is its type, and after a comma its settings. Its id is its type. */
    public static Trial pre(String... processors) {
        return new Trial(read("pre", processors).pre(), null);
    }

    public static Trial post(String... processors) {
        return new Trial(read("post", processors).post(), "acme");
    }

    private static Lists read(String list, String... processors) {
        String yaml = Arrays.stream(processors)
                .map(one -> "{id: " + one.split(",", 2)[0] + ", type: " + one + "}")
                .collect(joining(", ", list + ": [", "]"));
        try {
            return MODEL.read("test.yaml", yaml);
        } catch (InvalidConfiguration e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    public Trial after(Trial earlier) {
        memory = earlier.memory;
        return this;
    }

    public Trial at(Instant time) {
        now = time;
        return this;
    }

    public List<Processed> run(Draft draft) {
        List<Processed> results =
                Chain.apply(steps, (step, one) -> true, draft, new Situation(now, "acme", to, "HDQAPXH", memory::get));
        results.forEach(this::remember);
        return results;
    }

    public List<Processed> run(String text) {
        return run(Draft.of(text.getBytes(UTF_8)));
    }

    public Processed one(String text) {
        return one(Draft.of(text.getBytes(UTF_8)));
    }

    public Processed one(Draft draft) {
        List<Processed> results = run(draft);
        assertThat(results).hasSize(1);
        return results.get(0);
    }

    /** The messages that come out, all of which must pass. */
    public List<String> texts(byte[] bytes) {
        return run(Draft.of(bytes)).stream().map(Trial::passed).toList();
    }

    public List<String> texts(String text) {
        return texts(text.getBytes(UTF_8));
    }

    public String text(String text) {
        return passed(one(text));
    }

    /** The same with LF, for processors whose writer chooses the line ends. */
    public String lines(String text) {
        return text(text).replace("\r\n", "\n");
    }

    public String converted(String text, String target) {
        return passed(one(Draft.of(text.getBytes(UTF_8)).convertedTo(Target.parse(target))))
                .replace("\r\n", "\n");
    }

    /** Why the message is held, which must leave it as it was. */
    public String held(byte[] bytes) {
        Processed result = one(Draft.of(bytes));
        assertThat(result.verdict()).as(result.draft().text()).isEqualTo(Verdict.HOLD);
        assertThat(result.draft().bytes()).isEqualTo(bytes);
        return result.reason();
    }

    public String held(String text) {
        return held(text.getBytes(UTF_8));
    }

    public void leavesAlone(String text) {
        Processed result = one(text);
        assertThat(passed(result)).isEqualTo(text);
        assertThat(result.changes()).isEmpty();
    }

    public static String passed(Processed result) {
        assertThat(result.verdict()).as(result.reason()).isEqualTo(Verdict.PASS);
        return new String(result.draft().bytes(), UTF_8);
    }

    private void remember(Processed result) {
        Draft draft = result.draft();
        MessageRecord record = new MessageRecord(
                new Arrival(now, new ChannelId("acme", "api"), List.of()),
                "acme",
                result.verdict() == Verdict.PASS ? MessageState.ROUTED : MessageState.HELD,
                1,
                draft.bytes().length,
                false,
                new MessageRecord.Addressing("none", null, List.of(), null),
                draft.message().summary(),
                new MessageRecord.Links(
                        0, null, null, draft.notes().closes(), draft.notes().memos()),
                List.of(),
                new MessageRecord.Content(draft.bytes(), null, List.of(), result.changes()));
        Position position = new Position(1, ++stored);
        draft.notes().memos().forEach(memo -> memory.put(memo, new Stored<>(position, record)));
    }
}
