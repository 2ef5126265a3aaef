package dev.apron.core.sql;

import dev.apron.core.journal.Cargo;
import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.DeliveryId;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Progress;
import dev.apron.core.journal.View;
import dev.apron.core.ledger.Metered;
import dev.apron.core.ledger.Usage;
import dev.apron.formats.Finding;
import dev.apron.formats.Message;
import dev.apron.formats.Messages;
import dev.apron.formats.Summary;
import dev.apron.formats.Weight;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes rows, with their values in the order that {@link Table} gives. */
final class Rows {
    private static final BigDecimal POUND = new BigDecimal("0.45359237");
    private static final int DECIMALS = 9;
    private static final int DIGITS = 19;
    private static final Map<MessageState, String> MESSAGE_STATES = words(MessageState.class);
    private static final Map<DeliveryState, String> DELIVERY_STATES = words(DeliveryState.class);
    private static final Map<Delivery.Purpose, String> PURPOSES = words(Delivery.Purpose.class);
    private static final Map<Usage.Kind, String> KINDS = words(Usage.Kind.class);

    private Rows() {}

    /** The row of a new message, and those of its consignments and events. */
    static void addMessage(Position id, MessageRecord message, long version, List<Row> rows) {
        List<View> views = View.all(message);
        List<String> viewers = viewers(message, views, Rows::isAlike);
        List<String> ofCargo = viewers(message, views, View::hasAllMilestones);
        Row.Life life = message.state() == MessageState.HELD ? Row.Life.FIRST : Row.Life.ONLY;
        rows.add(message(id, message, message, viewers, version, life));
        Cargo cargo = cargo(message);
        Instant at = received(message);
        Boolean routed = message.state() == MessageState.ROUTED || message.isImported();
        for (int i = 0; i < cargo.lots().size(); i++) {
            Cargo.Lot lot = cargo.lots().get(i);
            rows.add(row(
                    Table.CONSIGNMENTS,
                    id,
                    i,
                    version,
                    Row.Life.ONLY,
                    id,
                    at,
                    lot.awb(),
                    lot.house(),
                    lot.origin(),
                    lot.stopovers(),
                    lot.destination(),
                    lot.pieces(),
                    kilos(lot.weight()),
                    lot.shipper(),
                    lot.consignee(),
                    message.summary().type(),
                    routed,
                    ofCargo));
        }
        for (int i = 0; i < cargo.events().size(); i++) {
            Cargo.Event event = cargo.events().get(i);
            rows.add(row(
                    Table.STATUS_EVENTS,
                    id,
                    i,
                    version,
                    Row.Life.ONLY,
                    id,
                    at,
                    event.awb(),
                    event.code(),
                    time(event),
                    event.airport(),
                    event.flight(),
                    event.pieces(),
                    event.totalPieces(),
                    event.origin(),
                    event.destination(),
                    routed,
                    ofCargo));
        }
        addCopies(id, views, version, rows);
    }

    /** For the recipients that the rows of the message would tell too much, or something else. */
    private static void addCopies(Position id, List<View> views, long version, List<Row> rows) {
        int milestones = 0;
        for (int i = 0; i < views.size(); i++) {
            View view = views.get(i);
            MessageRecord message = view.message();
            if (!isAlike(view)) {
                Summary summary = view.summaries().get(0);
                rows.add(row(
                        Table.COPIES,
                        id,
                        i,
                        version,
                        Row.Life.ONLY,
                        id,
                        received(message),
                        message.from(),
                        view.partner(),
                        summary.type(),
                        MESSAGE_STATES.get(message.state()),
                        view.size(),
                        summary.origin(),
                        summary.destination()));
            }
            if ((view.isVerbatim() && view.copies().size() == 1) || message.state() != MessageState.ROUTED) {
                continue;
            }
            for (Cargo.Event event : view.ownMilestones()) {
                rows.add(row(
                        Table.COPY_MILESTONES,
                        id,
                        milestones++,
                        version,
                        Row.Life.ONLY,
                        id,
                        received(message),
                        view.partner(),
                        event.awb(),
                        event.code(),
                        time(event),
                        event.airport(),
                        event.flight(),
                        event.pieces(),
                        event.totalPieces(),
                        event.origin(),
                        event.destination()));
            }
        }
    }

    private static boolean isAlike(View view) {
        return view.copies().get(0).gist() == null
                && view.size() == view.message().size();
    }

    private static List<String> viewers(MessageRecord message, List<View> views, Predicate<View> told) {
        List<String> viewers = new ArrayList<>(2 + views.size());
        viewers.add(message.from());
        if (!message.arrival().via().partner().equals(message.from())) {
            viewers.add(message.arrival().via().partner());
        }
        for (int i = 0; i < views.size(); i++) {
            if (told.test(views.get(i))) {
                viewers.add(views.get(i).partner());
            }
        }
        return viewers;
    }

    private static @Nullable Instant time(Cargo.Event event) {
        return event.time() == null
                ? null
                : event.time().toInstant(ZoneOffset.UTC).truncatedTo(ChronoUnit.SECONDS);
    }

    /** A held message that shares the fate of a later one, which may be held in its turn. */
    static Row closed(Position id, MessageRecord held, MessageRecord closer, long version) {
        return message(
                id,
                held,
                closer,
                viewers(held, View.all(held), Rows::isAlike),
                version,
                closer.state() == MessageState.HELD ? Row.Life.NEXT : Row.Life.LAST);
    }

    static Row delivery(Position id, MessageRecord message, int index, long version) {
        Delivery delivery = message.deliveries().get(index);
        return row(
                Table.DELIVERIES,
                id,
                index,
                version,
                delivery.state().isOpen() ? Row.Life.FIRST : Row.Life.ONLY,
                new DeliveryId(id, index),
                received(message),
                id,
                message.from(),
                delivery.endpoint().partner(),
                delivery.endpoint().name(),
                PURPOSES.get(delivery.purpose()),
                DELIVERY_STATES.get(delivery.state()),
                0,
                null,
                null);
    }

    static Row after(Row delivery, Progress.Step step, long version) {
        @Nullable Object[] was = delivery.values();
        Instant at = step.to() == DeliveryState.DELIVERED ? micros(step.at()) : null;
        return row(
                Table.DELIVERIES,
                delivery.message(),
                delivery.part(),
                version,
                step.to().isOpen() ? Row.Life.NEXT : Row.Life.LAST,
                was[0],
                was[1],
                was[2],
                was[3],
                was[4],
                was[5],
                was[6],
                DELIVERY_STATES.get(step.to()),
                step.attempts(),
                at,
                at == null
                        ? null
                        : Math.max(0, at.toEpochMilli() - delivery.time().toEpochMilli()));
    }

    static Row usage(Metered usage, long version) {
        Position message = usage.message();
        Object id = usage.delivery() == Metered.SENT ? message : new DeliveryId(message, usage.delivery());
        return row(
                Table.USAGE,
                message,
                usage.delivery(),
                version,
                Row.Life.ONLY,
                id,
                usage.time(),
                usage.source(),
                usage.party(),
                orNull(usage.counterpart()),
                usage.channel(),
                KINDS.get(usage.kind()),
                usage.quantity(),
                message,
                usage.free());
    }

    static Row imported(Usage usage, int number) {
        return row(
                Table.USAGE,
                Position.START,
                number,
                0,
                Row.Life.ONLY,
                usage.id(),
                micros(usage.time()),
                usage.source(),
                usage.party(),
                orNull(usage.counterpart()),
                orNull(usage.channel()),
                KINDS.get(usage.kind()),
                decimal(usage.quantity()),
                null,
                null);
    }

    static Instant received(MessageRecord message) {
        return micros(message.arrival().at());
    }

    private static Row message(
            Position id, MessageRecord message, MessageRecord fate, List<String> viewers, long version, Row.Life life) {
        List<String> partners = List.of();
        List<String> addresses = List.of();
        List<Delivery> deliveries = message.deliveries();
        if (deliveries.size() == 1 && deliveries.get(0).purpose() != Delivery.Purpose.ANSWER) {
            partners = List.of(deliveries.get(0).endpoint().partner());
            addresses = deliveries.get(0).addresses();
        } else if (deliveries.size() > 1) {
            List<Delivery> copies = deliveries.stream()
                    .filter(one -> one.purpose() != Delivery.Purpose.ANSWER)
                    .toList();
            partners = copies.stream()
                    .map(copy -> copy.endpoint().partner())
                    .distinct()
                    .toList();
            addresses = copies.stream()
                    .flatMap(copy -> copy.addresses().stream())
                    .distinct()
                    .toList();
        }
        Summary summary = message.summary();
        return row(
                Table.MESSAGES,
                id,
                0,
                version,
                life,
                id,
                received(message),
                message.from(),
                message.arrival().via().partner(),
                partners,
                message.addressing().sender(),
                message.recipients(),
                addresses,
                summary.type(),
                summary.version(),
                MESSAGE_STATES.get(fate.state()),
                message.size(),
                message.revision(),
                summary.origin(),
                summary.destination(),
                reason(fate),
                viewers);
    }

    /** What stops a message is its last finding, but for a warning about the answer to it. */
    private static @Nullable String reason(MessageRecord message) {
        List<Finding> findings = message.content().findings();
        boolean held = message.state() == MessageState.HELD;
        for (int i = findings.size() - 1; i >= 0 && (held || message.state() == MessageState.REJECTED); i--) {
            if (held || findings.get(i).isError()) {
                return findings.get(i).code();
            }
        }
        return null;
    }

    /** Only a record that comes from the disk has to be read again. */
    private static Cargo cargo(MessageRecord message) {
        Cargo known = message.content().cargo();
        if (known != null) {
            return known;
        }
        if (message.summary().type() == null) {
            return Cargo.NONE;
        }
        Message read = Messages.readSparingly(message.content().routed()).get(0);
        return Cargo.of(read.content(), message.arrival().at());
    }

    private static @Nullable BigDecimal kilos(@Nullable Weight weight) {
        BigDecimal value = weight == null ? null : decimal(weight.value());
        return weight == null || value == null || weight.unit() == Weight.Unit.K
                ? value
                : value.multiply(POUND).setScale(3, RoundingMode.HALF_UP);
    }

    private static @Nullable BigDecimal decimal(BigDecimal value) {
        long digits = (long) value.precision() - value.scale();
        if (digits >= DIGITS) {
            return null;
        }
        if (digits < -DECIMALS) {
            return BigDecimal.ZERO;
        }
        return value.scale() > DECIMALS ? value.setScale(DECIMALS, RoundingMode.HALF_UP) : value;
    }

    @SuppressWarnings("JavaInstantGetSecondsGetNano") // Cheaper than truncatedTo, which always makes a new one.
    private static Instant micros(Instant time) {
        int rest = time.getNano() % 1000;
        return rest == 0 ? time : time.minusNanos(rest);
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }

    private static Row row(
            Table table, Position message, int part, long version, Row.Life life, @Nullable Object... values) {
        return new Row(table, message, part, version, life, values);
    }

    private static <E extends Enum<E>> Map<E, String> words(Class<E> type) {
        Map<E, String> words = new EnumMap<>(type);
        for (E constant : type.getEnumConstants()) {
            words.put(constant, constant.name().toLowerCase(Locale.ROOT));
        }
        return words;
    }
}
