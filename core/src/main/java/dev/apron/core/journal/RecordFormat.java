package dev.apron.core.journal;

import dev.apron.core.journal.MessageRecord.Addressing;
import dev.apron.core.journal.MessageRecord.Change;
import dev.apron.core.journal.MessageRecord.Content;
import dev.apron.core.journal.MessageRecord.Links;
import dev.apron.core.journal.Progress.Step;
import dev.apron.formats.AwbNumber;
import dev.apron.formats.Finding;
import dev.apron.formats.Summary;
import dev.apron.formats.Weight;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The stored form of a record, version 1: the version, the kind, then the fields in the order written below, each as
 * {@link Encoder} describes it.
 */
@SuppressWarnings("EnumOrdinal") // Constants are stored by position.
public final class RecordFormat {
    private static final int VERSION = 1;
    private static final int MESSAGE = 1;
    private static final int PROGRESS = 2;
    private static final int ACTION = 3;

    /** Added to the purpose of a delivery that has a gist, so that the others spend no byte on it. */
    private static final int WITH_GIST = 64;

    private RecordFormat() {}

    public static byte[] write(JournalRecord record) {
        Encoder out;
        if (record instanceof MessageRecord message) {
            out = begin(MESSAGE, message.content().received().length + 320);
            write(out, message);
        } else if (record instanceof Progress progress) {
            out = begin(PROGRESS, progress.steps().size() * 80).list(progress.steps(), RecordFormat::write);
        } else {
            Action action = (Action) record;
            out = begin(ACTION, 128)
                    .time(action.at())
                    .text(action.by())
                    .text(action.why())
                    .text(action.verb())
                    .list(
                            new TreeMap<>(action.details()).entrySet(),
                            (o, e) -> o.text(e.getKey()).text(e.getValue()));
        }
        return out.toBytes();
    }

    public static JournalRecord read(byte[] bytes) throws IOException {
        Decoder in = new Decoder(bytes);
        in.version(VERSION, "a record in the journal");
        int kind = in.count();
        return switch (kind) {
            case MESSAGE -> readMessage(in);
            case PROGRESS -> new Progress(in.list(RecordFormat::readStep));
            case ACTION -> new Action(in.time(), in.text(), in.text(), in.text(), readDetails(in));
            default -> throw new IOException("the journal holds a record of the unknown kind " + kind);
        };
    }

    public static void write(Encoder out, Step step) {
        out.delivery(step.delivery())
                .channel(step.endpoint())
                .constant(step.from())
                .constant(step.to())
                .number(step.attempts())
                .time(step.at())
                .text(step.note());
    }

    public static Step readStep(Decoder in) {
        return new Step(
                in.delivery(),
                in.channel(),
                in.constant(DeliveryState.values()),
                in.constant(DeliveryState.values()),
                in.count(),
                in.time(),
                in.text());
    }

    private static Encoder begin(int kind, int capacity) {
        return new Encoder(capacity).number(VERSION).number(kind);
    }

    private static Map<String, String> readDetails(Decoder in) {
        Map<String, String> details = new TreeMap<>();
        in.list(d -> Map.entry(d.text(), d.text())).forEach(e -> details.put(e.getKey(), e.getValue()));
        return details;
    }

    private static void write(Encoder out, MessageRecord message) {
        Arrival arrival = message.arrival();
        out.time(arrival.at()).channel(arrival.via()).texts(arrival.to());
        out.text(message.from()).constant(message.state()).number(message.revision());
        out.number(message.size()).flag(message.test());
        Addressing addressing = message.addressing();
        out.text(addressing.envelope()).text(addressing.sender());
        out.texts(addressing.recipients()).text(addressing.priority());
        addressing.length().write(out);
        write(out, message.summary());
        Links links = message.links();
        out.number(links.index()).optional(links.answers(), Encoder::position);
        out.optional(links.original(), Encoder::position);
        out.list(links.closes(), Encoder::position).texts(links.memos());
        out.list(message.deliveries(), RecordFormat::write);
        Content content = message.content();
        out.bytes(content.text()).list(content.findings(), RecordFormat::write);
        out.list(content.changes(), RecordFormat::write).bytes(content.received());
    }

    private static MessageRecord readMessage(Decoder in) {
        return new MessageRecord(
                new Arrival(in.time(), in.channel(), in.texts()),
                in.text(),
                in.constant(MessageState.values()),
                in.number(),
                in.count(),
                in.flag(),
                new Addressing(in.text(), in.optionalText(), in.texts(), in.optionalText(), Length.read(in)),
                readSummary(in),
                new Links(
                        in.count(),
                        in.optional(Decoder::position),
                        in.optional(Decoder::position),
                        in.list(Decoder::position),
                        in.texts()),
                in.list(RecordFormat::readDelivery),
                readContent(in));
    }

    private static void write(Encoder out, Summary summary) {
        out.text(summary.type()).text(summary.version());
        out.list(summary.awbs(), RecordFormat::write);
        out.texts(summary.houses()).text(summary.origin()).text(summary.destination());
        out.optional(summary.pieces(), (o, pieces) -> o.number(pieces));
        out.optional(
                summary.weight(),
                (o, weight) -> o.text(weight.value().toString()).constant(weight.unit()));
        out.texts(summary.statusCodes());
    }

    private static Summary readSummary(Decoder in) {
        return new Summary(
                in.optionalText(),
                in.optionalText(),
                in.list(RecordFormat::readAwb),
                in.texts(),
                in.optionalText(),
                in.optionalText(),
                in.optional(Decoder::count),
                in.optional(d -> new Weight(new BigDecimal(d.text()), d.constant(Weight.Unit.values()))),
                in.texts());
    }

    private static void write(Encoder out, Delivery delivery) {
        out.channel(delivery.endpoint()).texts(delivery.addresses()).text(delivery.route());
        Gist gist = delivery.gist();
        out.number(delivery.purpose().ordinal() + (gist == null ? 0 : WITH_GIST))
                .constant(delivery.state());
        out.text(delivery.reason()).bytes(delivery.bytes());
        if (gist != null) {
            write(out, gist.summary());
            out.optional(gist.milestones(), (o, events) -> o.list(events, RecordFormat::write));
        }
    }

    private static Delivery readDelivery(Decoder in) {
        ChannelId endpoint = in.channel();
        List<String> addresses = in.texts();
        String route = in.text();
        int purpose = in.count();
        return new Delivery(
                endpoint,
                addresses,
                route,
                Delivery.Purpose.values()[purpose % WITH_GIST],
                in.constant(DeliveryState.values()),
                in.optionalText(),
                in.optionalBytes(),
                purpose < WITH_GIST
                        ? null
                        : new Gist(readSummary(in), in.optional(d -> d.list(RecordFormat::readEvent))));
    }

    private static void write(Encoder out, Cargo.Event event) {
        out.optional(event.awb(), RecordFormat::write).text(event.origin()).text(event.destination());
        out.optional(event.totalPieces(), (o, pieces) -> o.number(pieces)).text(event.code());
        out.optional(event.time(), (o, time) -> o.text(time.toString()));
        out.text(event.airport()).text(event.flight()).optional(event.pieces(), (o, pieces) -> o.number(pieces));
    }

    private static Cargo.Event readEvent(Decoder in) {
        return new Cargo.Event(
                in.optional(RecordFormat::readAwb),
                in.optionalText(),
                in.optionalText(),
                in.optional(Decoder::count),
                in.optionalText(),
                in.optional(d -> LocalDateTime.parse(d.text())),
                in.optionalText(),
                in.optionalText(),
                in.optional(Decoder::count));
    }

    private static void write(Encoder out, AwbNumber awb) {
        out.text(awb.prefix()).text(awb.serial());
    }

    private static AwbNumber readAwb(Decoder in) {
        return new AwbNumber(in.text(), in.text());
    }

    private static void write(Encoder out, Finding finding) {
        out.text(finding.code()).constant(finding.severity());
        out.number(finding.line()).number(finding.column()).text(finding.text());
    }

    private static void write(Encoder out, Change change) {
        out.text(change.by()).text(change.to()).text(change.kind());
        out.text(change.field()).text(change.before()).text(change.after());
    }

    private static Content readContent(Decoder in) {
        byte[] text = in.optionalBytes();
        List<Finding> findings = in.list(
                d -> new Finding(d.text(), d.constant(Finding.Severity.values()), d.count(), d.count(), d.text()));
        List<Change> changes =
                in.list(d -> new Change(d.text(), d.optionalText(), d.text(), d.text(), d.text(), d.text()));
        return new Content(in.bytes(), text, findings, changes);
    }
}
