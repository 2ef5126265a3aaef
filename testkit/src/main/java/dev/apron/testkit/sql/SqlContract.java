package dev.apron.testkit.sql;

import static dev.apron.testkit.hub.Rig.waybill;
import static dev.apron.testkit.sql.Collected.line;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.apron.config.history.Entry;
import dev.apron.config.history.History;
import dev.apron.config.history.Storage;
import dev.apron.config.model.Model;
import dev.apron.core.follower.Following;
import dev.apron.core.hub.Hub;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.Position;
import dev.apron.core.ledger.Imported;
import dev.apron.core.ledger.Ledger;
import dev.apron.core.ledger.Shelves;
import dev.apron.core.ledger.Terms;
import dev.apron.core.outbox.Orders;
import dev.apron.core.retention.Retention;
import dev.apron.core.search.Index;
import dev.apron.core.search.Search;
import dev.apron.core.settings.Configuration;
import dev.apron.core.sql.BadQuery;
import dev.apron.core.sql.Engine;
import dev.apron.core.sql.Period;
import dev.apron.core.sql.Report;
import dev.apron.core.sql.Sql;
import dev.apron.core.sql.Warehouse;
import dev.apron.core.store.Store;
import dev.apron.testkit.hub.Rig;
import dev.apron.testkit.ledger.LedgerFixture;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every engine must answer, behind a real hub. */
public abstract class SqlContract {
    private static final String PARTNERS = """
            partners:
              acme: {addresses: [FRAFF10], inbound: {in: {type: rig}}, preprocessors: [{id: join, type: join-parts}]}
              air: {addresses: [FRAFMXA], outbound: {out: {type: rig}}}
              sea: {addresses: [HAMFMXB], outbound: {out: {type: rig}}}
            """;

    private record Run(Sql sql, Ledger ledger, Following following, List<AutoCloseable> parts) {}

    private @Nullable Rig rig;
    private @Nullable Run run;
    private @Nullable Store store;

    @TempDir
    protected @Nullable Path scratch;

    protected abstract LedgerFixture fixture();

    /** For {@code matches}. Each call names the same data. */
    protected abstract Index index() throws IOException;

    /** Each call names the same data. It is closed after the hub if it is {@link AutoCloseable}. */
    protected abstract Warehouse warehouse(Store store) throws IOException;

    /** Stays the implementer's. */
    protected abstract Engine engine(Warehouse warehouse) throws IOException;

    @BeforeEach
    protected void start() throws Exception {
        rig = new Rig(() -> store = fixture().open());
        rig.configure(PARTNERS);
        follow();
    }

    @AfterEach
    protected void stop() throws Exception {
        rig().close();
        for (AutoCloseable part : run().parts()) {
            part.close();
        }
    }

    @Test
    protected void theTablesAndAllReportsEqualWhatIsWorkedOutFromTheTraffic() throws Exception {
        rig().configure(Workday.configuration());
        Workday day = new Workday(rig(), 300);
        List<Sent> sent = day.sent;
        Sent from = sent.get(20);
        Sent to = sent.get(sent.size() - 20);
        String address = Workday.OUTSOURCED.address();
        List<String> forwarded = sent.subList(20, sent.size() - 19).stream()
                .filter(one -> one.text().startsWith("QK " + address)
                        && Set.of("FWB", "FHL").contains(one.type()))
                .map(one -> line(
                        one.at(),
                        one.type(),
                        one.message().awb(),
                        one.origin(),
                        one.text().contains("RTG/KEF") ? "[KEF]" : "[]",
                        one.destination(),
                        one.message().sender().address(),
                        one.address().equals(Workday.HANDLER)))
                .toList();
        assertThat(forwarded).anyMatch(row -> row.endsWith("true")).anyMatch(row -> row.endsWith("false"));

        assertThat(rows("""
                SELECT m.received_at, m.type, c.awb, c.origin, c.stopovers, c.destination, m.sender,
                       array_contains(m.final_recipients, '%s') AS forwarded
                FROM messages m LEFT JOIN consignments c ON c.message_id = m.id
                WHERE matches(m.id, 'received:[%s TO %s] AND recipient:*%s* AND type:(FWB OR FHL)')
                """.formatted(Workday.HANDLER, from.at(), to.at(), address.substring(2))))
                .containsExactlyInAnyOrderElementsOf(forwarded);
        assertThat(
                        rows(
                                "SELECT message_id, awb, stopovers, pieces, weight_kg, shipper FROM consignments WHERE message_type = 'FWB' ORDER BY 1"))
                .anyMatch(row -> row.contains("[KEF]"))
                .isEqualTo(sent.stream()
                        .filter(one -> one.type().equals("FWB"))
                        .map(one -> line(
                                one.id(),
                                one.message().awb(),
                                one.text().contains("RTG/KEF") ? "[KEF]" : "[]",
                                one.pieces(),
                                one.kilos(),
                                one.group(Pattern.compile("\nSHP.*\r\n(?:NAM)?/(.*)"), 1)))
                        .toList());
        assertThat(rows("SELECT message_id, awb, code, event_time, pieces FROM status_events ORDER BY 1"))
                .isEqualTo(sent.stream()
                        .filter(one -> one.type().equals("FSU"))
                        .map(one -> line(
                                one.id(), one.message().awb(), one.milestone(), one.eventTime(), one.piecesReported()))
                        .toList());
        assertReports(day, Period.ALWAYS, null);
        assertReports(
                day,
                new Period(from.at(), to.at()),
                Workday.COMMUNITY.forwarders().get(0).id());
        assertThat(new Reckoning(sent, day.delivered, Period.ALWAYS, null).rows(Report.SHIPMENTS))
                .as("shipments with milestones that are late, and that are partial")
                .anyMatch(row -> row.matches(".*\\|[A-Z ]+\\|[A-Z ]*"))
                .anyMatch(row -> !row.endsWith("|"));
    }

    @Test
    protected void aRecipientsReportsTellOfItsCopyAndNobodyElsesDo() throws Exception {
        rig().configure(
                        PARTNERS.replace(
                                "sea: {",
                                "sea: {postprocessors: [{id: city, type: map-codes, stations: {JFK: NYC}}, {id: short, type: remove-segments, segments: [OSI]}], "));
        String today = DateTimeFormatter.ofPattern("ddMMMHHmm", Locale.ENGLISH)
                .withZone(ZoneOffset.UTC)
                .format(Instant.now());
        String status =
                "FSU/14\r\n020-10000012FRAJFK/T1K10\r\nRCS/" + today.toUpperCase(Locale.ROOT) + "/FRA/T1K10\r\n";
        String remark = "OSI/SECRET\r\n";
        String waybill = """
                FWB/16
                020-10000012FRAJFK/T1K10
                RTG/JFKXA
                SHP
                /SHIPPER
                /STREET
                /TOWN
                /DE
                CNE
                /CONSIGNEE
                /STREET
                /TOWN
                /US
                CVD/EUR/PP/PP/NVD/NCV/XXX
                RTD/1/P1/K10/CQ/W10/R1/T10
                /NG/TOYS
                PPD/WT10
                /CT10
                ISU/04MAR26/FRA
                REF/FRAFF10
                """.replace("\n", "\r\n");
        rig().submit("HAMFMXB", waybill, null).join();
        rig().submit("HAMFMXB", status + remark, null).join();
        int copies = waybill.length() + status.length();

        assertThat(report(Report.LANES, "sea")).containsExactly("FRA|NYC|2|2|0|" + copies);
        assertThat(report(Report.MILESTONES, "sea")).containsExactly("FRA|NYC|1|0|1|0|0|1|0|1|0|0|0|0|0");
        for (String other : new String[] {"acme", null}) {
            assertThat(report(Report.LANES, other)).containsExactly("FRA|JFK|2|2|0|" + (copies + remark.length()));
            assertThat(report(Report.MILESTONES, other)).containsExactly("FRA|JFK|1|0|1|0|0|1|0|1|0|0|0|0|0");
        }
        assertThat(report(Report.LANES, "air")).isEmpty();
        assertThat(report(Report.MILESTONES, "air")).isEmpty();
    }

    @Test
    protected void anEventIsLateOnlyIfItIsADayOldInEveryZone() throws Exception {
        DateTimeFormatter stated =
                DateTimeFormatter.ofPattern("ddMMMHHmm", Locale.ENGLISH).withZone(ZoneOffset.ofHours(-12));
        Map<String, Integer> hoursAgo = Map.of("020-10000012", 23, "020-10000023", 25);
        hoursAgo.forEach((awb, hours) -> {
            String time =
                    stated.format(Instant.now().minus(hours, ChronoUnit.HOURS)).toUpperCase(Locale.ROOT);
            rig().submit("HAMFMXB", "FSU/14\r\n" + awb + "FRAJFK/T1K10\r\nRCS/" + time + "/FRA/T1K10\r\n", null)
                    .join();
        });
        assertThat(rows("SELECT count(*) FROM status_events")).containsExactly("2");
        Collected answer = new Collected();

        sql().report(Report.SHIPMENTS, Period.ALWAYS, null, 10, answer);

        assertThat(answer.rows)
                .map(row -> row.replaceFirst("\\|.*FWB FOH", ""))
                .containsExactlyInAnyOrder("020-10000012||", "020-10000023|RCS|");
    }

    @Test
    protected void rowsFollowTheirDeliveriesAndHeldMessagesThroughCrashesAndARebuild() throws Exception {
        order(Orders.HOLD);
        Position delivered = rig().send(waybill(1, "A").replace("K10", "L10"));
        Position cancelled = rig().send(waybill(2, "B"));
        Position part = rig().send("FFM/8\r\n1/XA400/02JAN/FRA\r\nJFK\r\n020-10000034FRAJFK/T1K10/TOYS\r\nCONT\r\n");
        String states = "SELECT m.id, m.state, d.state, d.attempts, d.delivered_at IS NOT NULL FROM messages m"
                + " LEFT JOIN deliveries d ON d.message_id = m.id AND d.purpose = 'forward' ORDER BY 1 LIMIT 3";
        assertThat(rows(states))
                .containsExactly(
                        delivered + "|routed|waiting|0|false",
                        cancelled + "|routed|waiting|0|false",
                        part + "|held|null|null|false");

        stop();
        start();
        assertThat(rig().decide(cancelled, DeliveryState.CANCELLED)).isTrue();
        order(Orders.RELEASE);
        rig().send("FFM/8\r\n2/XA400/02JAN/FRA\r\nJFK\r\n020-10000045FRAJFK/T1K10/TOYS\r\nLAST\r\n");
        rig().awaitCount(DeliveryState.DELIVERED, 2);
        List<String> settled = List.of(
                delivered + "|routed|delivered|1|true",
                cancelled + "|routed|cancelled|0|false",
                part + "|routed|null|null|false");
        assertThat(rows(states)).isEqualTo(settled);
        String all =
                "SELECT (SELECT count(*) FROM messages), (SELECT count(*) FROM deliveries), (SELECT count(*) FROM usage),"
                        + " count(*), sum(weight_kg) FROM consignments";
        assertThat(rows(all)).containsExactly("4|3|7|5|44.536");

        crash();
        assertThat(rows(all)).containsExactly("4|3|7|5|44.536");
        run().following().rebuild();
        assertThat(rows(all)).containsExactly("4|3|7|5|44.536");
        assertThat(rows(states)).isEqualTo(settled);
    }

    @Test
    protected void erasedMessagesLeaveAllTablesButUsageAlsoInARebuild() throws Exception {
        rig().submit("HAMFMXB", "FSU/14\r\n020-10000012FRAJFK/T1K10\r\nRCS/02JAN1000/FRA/T1K10\r\n", null)
                .join();
        rig().send(waybill(1, "GONE"));
        rig().awaitCount(DeliveryState.DELIVERED, 2);
        order(Orders.HOLD);
        Position waiting = rig().send(waybill(2, "WAITING"));
        String left =
                "SELECT id FROM messages UNION ALL SELECT message_id FROM consignments UNION ALL SELECT message_id FROM deliveries"
                        + " UNION ALL SELECT message_id FROM status_events UNION ALL SELECT CAST(count(*) AS STRING) FROM usage";
        assertThat(rows(left)).hasSize(10);

        try (Retention retention = new Retention(rig().hub(), rig().store())) {
            retention.erase("acme", "test", "");
        }

        String id = waiting.toString();
        assertThat(rows(left)).containsExactlyInAnyOrder(id, id, id, "5");
        run().following().rebuild();
        assertThat(rows(left)).containsExactlyInAnyOrder(id, id, id, "5");
    }

    @Test
    protected void usageHasTheHubsOwnAndEachImportedRecordOnce() throws Exception {
        Position id = rig().send(waybill(1, "A"));
        rig().awaitCount(DeliveryState.DELIVERED, 1);
        Instant at = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        importCalls(at, "a", "b");
        String usage =
                "SELECT id, source, party, counterpart, channel, kind, quantity, message_id FROM usage ORDER BY id";
        assertThat(rows(usage)).hasSize(4);
        importCalls(at, "b", "c");

        assertThat(rows(usage))
                .containsExactly(
                        line(id, "hub", "acme", "air", "acme/in", "sent", 1, id),
                        line(id + "-0000", "hub", "air", "acme", "air/out", "delivered", 1, id),
                        "a|net|4917|null|null|imported|1.25|null",
                        "b|net|4917|null|null|imported|1.25|null",
                        "c|net|4917|null|null|imported|1.25|null");
    }

    @Test
    protected void usageExpiresWithTheLedgerAndARebuildDoesNotBringItBack() throws Exception {
        String count = "SELECT count(*) FROM usage";
        rig().send(waybill(1, "A"));
        rig().awaitCount(DeliveryState.DELIVERED, 1);
        assertThat(rows(count)).containsExactly("2");

        rig().restartAfter(Duration.ofDays(800));
        for (AutoCloseable part : run().parts()) {
            part.close();
        }
        follow();

        Rig.eventually(() -> assertThat(rows(count)).containsExactly("0"));
        run().following().rebuild();
        assertThat(rows(count)).containsExactly("0");
    }

    @Test
    protected void aQueryOnlyReadsAndOnlyTheTables() throws Exception {
        Position id = rig().send(waybill(1, "A"));
        Path file = Files.writeString(requireNonNull(scratch).resolve("private.csv"), "word\nSECRET\n");
        Path copy = file.resolveSibling("copy");
        for (String query : List.of(
                "DELETE FROM messages",
                "DROP VIEW messages",
                "CREATE TABLE t AS SELECT 1",
                "SELECT 1; SELECT 2",
                "INSERT INTO usage SELECT * FROM usage",
                "SET threads = 9",
                "COPY (SELECT 1) TO '" + copy + "'",
                "SELECT * FROM read_csv('" + file + "')",
                "SELECT * FROM '" + file + "'",
                "SELECT * FROM csv.`" + file + "`",
                "SELECT nothing FROM messages",
                "SELEC 1",
                " ;",
                "SELECT matches(id, type) FROM messages",
                "SELECT id FROM messages WHERE matches(id, 'colour:red')")) {
            assertThatThrownBy(() -> rows(query), query)
                    .isInstanceOf(BadQuery.class)
                    .hasMessageNotContaining("SECRET");
        }
        assertThat(copy).doesNotExist();
        assertThat(
                        rows(
                                "select id, 'matches(a, b)' from MESSAGES where not Matches(id, 'type:FSU') and matches(id, 'awb:020*'); -- Done."))
                .containsExactly(id + "|matches(a, b)");
    }

    @Test
    protected void aQueryThatTakesTooLongIsStoppedWhileRoutingGoesOn() throws Exception {
        String endless = "SELECT count(*) FROM range(100000000) a(x), range(100000000) b(y) WHERE (x + y) % 7 = 9";
        assertThat(rows("SELECT count(*) FROM messages")).containsExactly("0");
        CompletableFuture<Position> routed = CompletableFuture.supplyAsync(() -> rig().send(waybill(1, "A")));

        assertThatThrownBy(() -> sql().query(endless, Duration.ofSeconds(1), new Collected()))
                .isInstanceOf(BadQuery.class)
                .hasMessageContaining("stopped after 1 s");
        assertThat(rows("SELECT id FROM messages WHERE id = '" + routed.join() + "'"))
                .hasSize(1);
    }

    protected final Rig rig() {
        return requireNonNull(rig);
    }

    protected final Sql sql() {
        return run().sql();
    }

    /** The answer, once the tables have caught up. */
    protected final List<String> rows(String query) throws Exception {
        for (Following following : rig().hub().followers()) {
            following.catchUp(Rig.PATIENCE);
        }
        Collected answer = new Collected();
        assertThat(sql().query(query, Rig.PATIENCE, answer).behind()).isZero();
        return answer.rows;
    }

    protected final void order(String verb) throws IOException {
        rig().order(verb);
    }

    /** Starts again with no chance for the warehouse to save. */
    protected final void crash() throws Exception {
        rig().close();
        for (AutoCloseable part : run().parts()) {
            if (part instanceof Warehouse warehouse) {
                forget(warehouse);
            }
            part.close();
        }
        start();
    }

    /** Has a warehouse lose what it holds only in memory. */
    protected void forget(Warehouse warehouse) throws IOException {}

    private List<String> report(Report report, @Nullable String partner) throws Exception {
        Collected answer = new Collected();
        sql().report(report, Period.ALWAYS, partner, 10, answer);
        return answer.rows;
    }

    private void assertReports(Workday day, Period period, @Nullable String partner) throws Exception {
        Reckoning expected = new Reckoning(day.sent, day.delivered, period, partner);
        for (Report report : Report.values()) {
            Collected answer = new Collected();
            assertThat(sql().report(report, period, partner, 1000, answer)).isEqualTo(new Sql.Extent(0, true));
            assertThat(answer.rows)
                    .as("%s of %s", report, partner)
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(expected.rows(report));
        }
    }

    private void importCalls(Instant at, String... ids) throws Exception {
        Iterator<String> next = List.of(ids).iterator();
        run().ledger()
                .imports()
                .add(
                        "net",
                        () -> next.hasNext()
                                ? new Imported("net", next.next(), at, "4917", "", "", new BigDecimal("1.25"), 0)
                                : null,
                        "test");
    }

    private Run run() {
        return requireNonNull(run);
    }

    private void follow() throws Exception {
        Store opened = requireNonNull(store);
        Hub hub = rig().hub();
        // The meter asks each revision only for its test partners, of which there are none.
        Model<Configuration> model = Configuration.model();
        History<Configuration> history = History.open(new Storage<>(model, List.of()), opened.registry());
        for (long number = history.latest().number() + 1; number <= 3; number++) {
            history.append(
                    new Entry(number, Instant.now(), "test", "", 1, List.of()),
                    model.read("test", "partners: {}"),
                    Map.of(),
                    Set.of());
        }
        Terms terms = new Terms(history);
        Shelves shelves = fixture().shelves(opened);
        Ledger ledger =
                new Ledger(shelves, hub.archive(), opened.registry(), terms, hub.clock(), requireNonNull(scratch));
        Index index = index();
        Warehouse warehouse = warehouse(opened);
        Sql sql = Sql.on(hub, Search.on(hub, index), terms, ledger.imports(), warehouse, engine(warehouse));
        Following following = hub.followers().stream()
                .filter(one -> one.name().equals("sql"))
                .findAny()
                .orElseThrow();
        run = new Run(
                sql,
                ledger,
                following,
                warehouse instanceof AutoCloseable closeable
                        ? List.of(closeable, index, shelves)
                        : List.of(index, shelves));
    }
}
