package dev.apron.app.api.billing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Reply;
import dev.apron.app.api.Streamed;
import dev.apron.app.view.UsageView;
import dev.apron.config.Words;
import dev.apron.core.billing.Billing;
import dev.apron.core.billing.Credit;
import dev.apron.core.billing.Form;
import dev.apron.core.channel.Unavailable;
import dev.apron.core.hub.Hub;
import dev.apron.core.journal.Action;
import dev.apron.core.ledger.Closing;
import dev.apron.core.ledger.Interval;
import dev.apron.core.ledger.Months;
import dev.apron.core.ledger.Refused;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Statements, the usage behind them, credits, and the closing of months. */
public final class BillingOperations {
    private static final String API = "/api/v1/billing";
    private static final String UNPRICED = "The id of a tariff for usage that had none when it was received.";

    /** The body of a credit. */
    private record Asked(
            @Nullable String partner,
            @Nullable BigDecimal amount,
            @Nullable String reason,
            @Nullable String month,
            @Nullable String currency,
            @Nullable String key) {}

    private record Closed(
            YearMonth month,
            Instant from,
            Instant until,
            Instant at,
            @Nullable String by,
            @Nullable String unpriced) {
        Closed(Closing closing, boolean staff) {
            this(
                    closing.month(),
                    closing.interval().from(),
                    closing.interval().until(),
                    closing.at(),
                    staff ? closing.by() : null,
                    staff ? closing.unpriced() : null);
        }
    }

    private final Hub hub;
    private final CurrentLedger usage;
    private final Months months;
    private final Billing billing;

    private BillingOperations(Hub hub, CurrentLedger usage, Billing billing) {
        this.hub = hub;
        this.usage = usage;
        this.months = usage.ledger().months();
        this.billing = billing;
    }

    public static List<Operation> of(Hub hub, CurrentLedger usage, Billing billing) {
        BillingOperations self = new BillingOperations(hub, usage, billing);
        return List.of(
                Operation.get(
                        API,
                        Access.STATEMENTS,
                        "The current month, the time zone, and the months that are closed.",
                        self::calendar),
                Operation.get(
                                API + "/{month}",
                                Access.STATEMENTS,
                                "A month's statements. A partner sees only its own.",
                                self::extract)
                        .query("partner", "Only this partner's.")
                        .query(
                                "format",
                                "json, with one statement a line; csv; or lines, for CSV with one row for each line of a statement.")
                        .query("unpriced", UNPRICED + " For staff, and while the month is open."),
                UsageQuery.listing(Operation.get(
                                API + "/{month}/usage",
                                Access.STATEMENTS,
                                "The priced usage behind a partner's statement, newest first.",
                                self::trace)
                        .query("partner", "Whose.")
                        .query("line", "Only that on the line with this number.")
                        .query("day", "Only that of a day, such as 2027-01-31.")),
                Operation.post(API + "/{month}/close", Access.BILL, "Fixes a month's statements for ever.", self::close)
                        .query("unpriced", UNPRICED)
                        .query("author", "Who closes it."),
                Operation.post(
                                API + "/credits",
                                Access.BILL,
                                "Gives a credit. The body has partner, amount and reason, and may have month, currency and key.",
                                self::credit)
                        .query("author", "Who gives it."));
    }

    private Object calendar(Call call) throws IOException {
        boolean staff = call.caller().partner() == null;
        return new TreeMap<>(Map.of(
                "month", months.of(hub.clock().instant()),
                "timeZone", usage.ledger().terms().billing().timeZone().getId(),
                "closed",
                        months.closings().stream()
                                .map(closing -> new Closed(closing, staff))
                                .toList()));
    }

    private Reply extract(Call call) throws IOException, InterruptedException {
        YearMonth month = UsageQuery.month(call.path("month"));
        Form form = Form.valueOf(call.choice("format", "json", "csv", "lines").toUpperCase(Locale.ROOT));
        String partner = UsageQuery.party(call, "partner");
        Runnable check = months.closing(month) == null ? usage.require() : () -> {};
        try {
            String text = billing.extract(
                    month, partner, form, call.caller().partner() == null ? call.query("unpriced") : null);
            check.run();
            return new Reply(200, form == Form.JSON ? UsageQuery.JSON_LINES : Reply.CSV, text.getBytes(UTF_8));
        } catch (Refused e) {
            throw UsageQuery.refusal(422, e);
        }
    }

    private Streamed trace(Call call) throws IOException, InterruptedException {
        YearMonth month = UsageQuery.month(call.path("month"));
        String partner = UsageQuery.party(call, "partner");
        if (partner == null) {
            throw new Refusal(400, "Usage is listed for one partner at a time; name the partner.");
        }
        Long line = call.query("line", UsageQuery::count);
        LocalDate day = call.query("day", UsageQuery::day);
        Interval within = day == null
                ? null
                : Interval.of(day, usage.ledger().terms().billing().timeZone());
        boolean free = UsageQuery.wantsFree(call);
        Runnable check = usage.require();
        try {
            Billing.Trace trace = billing.trace(month, partner);
            return UsageQuery.list(call, UsageView.PRICED_COLUMNS, sink -> {
                trace.read((priced, lines) -> {
                    boolean wanted = free == lines.isEmpty()
                            && (line == null || lines.stream().anyMatch(number -> number == line.longValue()))
                            && (within == null || within.contains(priced.usage().time()));
                    return !wanted || sink.write(UsageView.of(priced, lines));
                });
                check.run();
            });
        } catch (Refused e) {
            throw UsageQuery.refusal(409, e);
        }
    }

    private Closed close(Call call) throws IOException, InterruptedException {
        YearMonth month = UsageQuery.month(call.path("month"));
        String by = call.author();
        long acknowledged = hub.committed().sequence();
        boolean open = months.closing(month) == null;
        usage.catchUp();
        try {
            Closing closing = billing.close(month, acknowledged, call.query("unpriced"), by);
            if (open) {
                log(new Action(closing.at(), by, "", "close-month", Map.of("month", month.toString())));
            }
            return new Closed(closing, true);
        } catch (Refused e) {
            throw UsageQuery.refusal(409, e);
        }
    }

    private Credit credit(Call call) throws IOException {
        Asked asked = call.body(Asked.class);
        if (asked.partner() == null || asked.amount() == null || asked.reason() == null) {
            throw new Refusal(400, "A credit needs a partner, an amount and a reason; give all three.");
        }
        YearMonth month = asked.month() == null ? null : UsageQuery.month(asked.month());
        Instant before = hub.clock().instant();
        try {
            Credit credit = billing.credit(
                    new Billing.Claim(
                            asked.partner(),
                            asked.amount(),
                            asked.reason(),
                            month,
                            currency(asked.currency()),
                            asked.key()),
                    call.author());
            if (!credit.at().isBefore(before)) {
                log(new Action(
                        credit.at(),
                        credit.by(),
                        credit.reason(),
                        "credit",
                        Map.of(
                                "partner",
                                credit.partner(),
                                "month",
                                credit.month().toString(),
                                "amount",
                                credit.amount() + " " + credit.currency())));
            }
            return credit;
        } catch (Refused e) {
            throw UsageQuery.refusal(422, e);
        }
    }

    private static @Nullable Currency currency(@Nullable String code) throws Refused {
        return code == null
                ? null
                : Currency.getAvailableCurrencies().stream()
                        .filter(known ->
                                known.getCurrencyCode().equalsIgnoreCase(code) && known.getDefaultFractionDigits() >= 0)
                        .findAny()
                        .orElseThrow(
                                () -> new Refused(Words.quote(code) + " is no currency; write its code, such as EUR"));
    }

    /** It is done, and has its own record of who did it, so it must not seem to have failed if the journal does. */
    private void log(Action action) {
        try {
            hub.record(action).join();
        } catch (Unavailable | CompletionException e) {
            LoggerFactory.getLogger(BillingOperations.class)
                    .warn("The list of actions lacks a {}: {}", action.verb(), e.getMessage());
        }
    }
}
