package dev.apron.app.api.billing;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Streamed;
import dev.apron.app.view.UsageView;
import dev.apron.core.ledger.Interval;
import dev.apron.core.ledger.Ledger;
import dev.apron.core.ledger.Metered;
import dev.apron.core.ledger.Usage;
import dev.apron.core.ledger.files.Notation;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Predicate;

/** Usage records, by party and by channel. */
public final class LedgerOperations {
    private LedgerOperations() {}

    public static List<Operation> of(Callable<CurrentLedger> usage) {
        return List.of(UsageQuery.listing(Operation.get(
                        "/api/v1/ledger",
                        Access.STATEMENTS,
                        "The usage of a party or a channel on a day or in a month, newest first. A partner sees only its own traffic.",
                        call -> list(call, usage.call()))
                .query("party", "A partner's id, or a party of imported records.")
                .query("channel", "PARTNER/NAME, or a channel of imported records.")
                .query("day", "Such as 2027-01-31, in the time zone of billing.")
                .query("month", "Such as 2027-01.")
                .query("source", "Only the records of this source; the hub's own is hub.")
                .query("total", "true for the number of records and their quantity, by source and kind.")));
    }

    private static Streamed list(Call call, CurrentLedger current) throws IOException, InterruptedException {
        Ledger ledger = current.ledger();
        String asked = UsageQuery.party(call, "party");
        String party = asked == null
                        || ledger.terms().live().value().partners().containsKey(asked)
                        || call.caller().partner() != null
                ? asked
                : Notation.name(asked);
        String channel = call.query("channel", Notation::name);
        String name = channel != null ? channel : party;
        if (name == null || (channel != null && call.query("party") != null)) {
            throw new Refusal(400, "The ledger is read by party or by channel; give one of the two.");
        }
        Interval interval = interval(call, ledger);
        boolean free = UsageQuery.wantsFree(call);
        String source = call.caller().partner() != null ? Metered.SOURCE : call.query("source");
        Predicate<Usage> wanted = usage -> (party == null || usage.party().equals(party))
                && (source == null || usage.source().equals(source))
                && free == (usage instanceof Metered own && own.free() != null);
        Ledger.By by = channel != null ? Ledger.By.CHANNEL : Ledger.By.PARTY;
        boolean total = call.choice("total", "false", "true").equals("true");
        Runnable check = current.require();
        if (!total) {
            return UsageQuery.list(call, UsageView.COLUMNS, sink -> {
                ledger.read(by, name, interval, usage -> !wanted.test(usage) || sink.write(UsageView.of(usage)));
                check.run();
            });
        }
        Map<String, Total> totals = new TreeMap<>();
        ledger.read(by, name, interval, usage -> {
            if (wanted.test(usage)) {
                totals.merge(
                        usage.source() + " " + usage.kind(),
                        new Total(usage.source(), usage.kind(), 1, usage.quantity()),
                        Total::plus);
            }
            return true;
        });
        check.run();
        return UsageQuery.list(call, List.of("source", "kind", "records", "quantity"), sink -> {
            for (Total sum : totals.values()) {
                sink.write(Arrays.asList(sum.source(), sum.kind(), sum.records(), sum.quantity()));
            }
        });
    }

    private record Total(String source, Usage.Kind kind, long records, BigDecimal quantity) {
        Total plus(Total other) {
            return new Total(source, kind, records + other.records, quantity.add(other.quantity));
        }
    }

    private static Interval interval(Call call, Ledger ledger) throws IOException {
        LocalDate day = call.query("day", UsageQuery::day);
        YearMonth month = call.query("month", UsageQuery::month);
        if (day != null && month == null) {
            return Interval.of(day, ledger.terms().billing().timeZone());
        }
        if (month != null && day == null) {
            return ledger.months().interval(month);
        }
        throw new Refusal(400, "The ledger is read for a day or for a month; give one of the two.");
    }
}
