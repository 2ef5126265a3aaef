package dev.apron.core.sql;

import static dev.apron.core.sql.Column.Type.BOOLEAN;
import static dev.apron.core.sql.Column.Type.DECIMAL;
import static dev.apron.core.sql.Column.Type.ID;
import static dev.apron.core.sql.Column.Type.INTEGER;
import static dev.apron.core.sql.Column.Type.LOCAL_TIME;
import static dev.apron.core.sql.Column.Type.TEXT;
import static dev.apron.core.sql.Column.Type.TEXTS;
import static dev.apron.core.sql.Column.Type.TIME;

import java.util.List;
import java.util.Locale;

/** The tables that queries see, described once for every engine. */
@SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
public enum Table {
    MESSAGES(
            "One row a message.",
            new Column("id", ID, "As `apron show` takes it."),
            Shared.RECEIVED_AT,
            Shared.FROM_PARTNER,
            new Column("via_partner", TEXT, "Whose channel it came through."),
            new Column("to_partners", TEXTS, "The partners that it was routed to."),
            new Column("sender", TEXT, "The address in its envelope."),
            new Column("recipients", TEXTS, "The addresses that it came with."),
            new Column("final_recipients", TEXTS, "The addresses after routes."),
            Shared.TYPE,
            new Column("version", TEXT, "Of its type."),
            new Column("state", TEXT, "`routed`, `rejected`, `held`, `filtered` or `duplicate`."),
            new Column("size", INTEGER, "In bytes."),
            new Column("revision", INTEGER, "Of the configuration."),
            Shared.ORIGIN,
            new Column("destination", TEXT, "Of the shipment; for a manifest, its unloading points."),
            new Column("reason", TEXT, "The code of the finding that had it rejected or held."),
            Shared.VIEWERS),
    CONSIGNMENTS(
            "One row for each waybill, house, booking or line of a manifest in a message.",
            Shared.MESSAGE_ID,
            Shared.RECEIVED_AT,
            Shared.AWB,
            new Column("house", ID, "The number of the house waybill."),
            Shared.ORIGIN,
            new Column("stopovers", TEXTS, "The airports between origin and destination, in order."),
            Shared.DESTINATION,
            new Column("pieces", INTEGER, "As the message says."),
            new Column("weight_kg", DECIMAL, "Pounds are converted, to the gram."),
            new Column("shipper", TEXT, "The name."),
            new Column("consignee", TEXT, "The name."),
            new Column("message_type", TEXT, "Such as `FWB`."),
            Shared.ROUTED,
            Shared.VIEWERS),
    STATUS_EVENTS(
            "One row for each event in a status message.",
            Shared.MESSAGE_ID,
            Shared.RECEIVED_AT,
            Shared.AWB,
            new Column("code", TEXT, "Such as `RCS`."),
            Shared.EVENT_TIME,
            Shared.AIRPORT,
            Shared.FLIGHT,
            Shared.EVENT_PIECES,
            Shared.TOTAL_PIECES,
            Shared.ORIGIN,
            Shared.DESTINATION,
            Shared.ROUTED,
            Shared.VIEWERS),
    DELIVERIES(
            "One row a delivery, as it stands now.",
            new Column("id", ID, "As `apron delivery list` shows it."),
            Shared.RECEIVED_AT,
            Shared.MESSAGE_ID,
            Shared.FROM_PARTNER,
            Shared.TO_PARTNER,
            new Column("endpoint", TEXT, "The name of its endpoint."),
            new Column("purpose", TEXT, "`forward`, `continuation`, `answer` or `resend`."),
            new Column("state", TEXT, "`waiting`, `parked`, `delivered`, `refused`, `filtered` or `cancelled`."),
            new Column("attempts", INTEGER, "Made so far."),
            new Column("delivered_at", TIME, "Null until it is delivered."),
            new Column("delivery_ms", INTEGER, "From receipt to delivery, in milliseconds.")),
    USAGE(
            "The records of the ledger, which outlast the messages.",
            new Column("id", ID, "Of the message, the delivery or the imported record."),
            new Column("time", TIME, "For the hub's own usage, when it received the message."),
            new Column("source", TEXT, "`hub`, or the name of an import."),
            new Column("party", TEXT, "Whose usage it is."),
            new Column("counterpart", TEXT, "The other side."),
            new Column("channel", TEXT, "As `PARTNER/NAME`, or as imported."),
            new Column("kind", TEXT, "`sent`, `delivered` or `imported`."),
            new Column("quantity", DECIMAL, "1 for the hub's own usage."),
            Shared.MESSAGE_ID,
            new Column("free", TEXT, "Why it is not charged; null if it is.")),
    COPIES(
            "One row for each recipient whose copy differs from the message in size or in what it tells.",
            Shared.MESSAGE_ID,
            Shared.RECEIVED_AT,
            Shared.FROM_PARTNER,
            Shared.TO_PARTNER,
            Shared.TYPE,
            new Column("state", TEXT, "Of the message."),
            new Column("size", INTEGER, "In bytes."),
            Shared.ORIGIN,
            Shared.DESTINATION),
    COPY_MILESTONES(
            "The waybill or events in a recipient's copy of a routed message, where they differ from the message's.",
            Shared.MESSAGE_ID,
            Shared.RECEIVED_AT,
            Shared.TO_PARTNER,
            Shared.AWB,
            new Column("code", TEXT, "Such as `RCS`; `FWB` for a waybill."),
            Shared.EVENT_TIME,
            Shared.AIRPORT,
            Shared.FLIGHT,
            Shared.EVENT_PIECES,
            Shared.TOTAL_PIECES,
            Shared.ORIGIN,
            Shared.DESTINATION);

    private final String meaning;
    private final List<Column> columns;

    Table(String meaning, Column... columns) {
        this.meaning = meaning;
        this.columns = List.of(columns);
    }

    public String meaning() {
        return meaning;
    }

    public List<Column> columns() {
        return columns;
    }

    /** The column by which a {@link Period} selects rows. It is never null, and the same in all versions of a row. */
    public Column time() {
        return columns.get(1);
    }

    /** The column with the id of the message. */
    public Column message() {
        return this == MESSAGES ? columns.get(0) : Shared.MESSAGE_ID;
    }

    /** Whether its rows go when the content of their message expires or is erased. */
    public boolean holdsContent() {
        return this != USAGE;
    }

    /** The name in SQL. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static final class Shared {
        static final Column MESSAGE_ID = new Column("message_id", ID, "The `id` in `messages`.");
        static final Column RECEIVED_AT = new Column("received_at", TIME, "When the hub received the message.");
        static final Column FROM_PARTNER = new Column("from_partner", TEXT, "The partner that sent the message.");
        static final Column TYPE = new Column("type", TEXT, "Such as `FWB`; null if it could not be read.");
        static final Column AWB = new Column("awb", ID, "As `020-12345675`.");
        static final Column ORIGIN = new Column("origin", TEXT, "Of the shipment.");
        static final Column DESTINATION = new Column("destination", TEXT, "Of the shipment.");
        static final Column ROUTED =
                new Column("routed", BOOLEAN, "False in a message that was not passed on, such as a duplicate.");
        static final Column VIEWERS = new Column("viewers", TEXTS, "The partners whose reports count this row.");
        static final Column TO_PARTNER = new Column("to_partner", TEXT, "The recipient.");
        static final Column EVENT_TIME =
                new Column("event_time", LOCAL_TIME, "By the clock of the station, as written, with no zone.");
        static final Column AIRPORT = new Column("airport", TEXT, "Where it happened.");
        static final Column FLIGHT = new Column("flight", TEXT, "Such as `XA0400`.");
        static final Column EVENT_PIECES = new Column("pieces", INTEGER, "That the event concerns.");
        static final Column TOTAL_PIECES = new Column("total_pieces", INTEGER, "Of the whole shipment.");

        private Shared() {}
    }
}
