package dev.apron.core.billing;

import static java.util.Objects.requireNonNull;

import dev.apron.config.Registry;
import dev.apron.config.Words;
import dev.apron.config.model.Packed;
import dev.apron.core.ledger.Closing;
import dev.apron.core.ledger.Interval;
import dev.apron.core.ledger.Ledger;
import dev.apron.core.ledger.Refused;
import dev.apron.core.ledger.Terms;
import dev.apron.core.settings.Configuration;
import dev.apron.core.settings.Partner;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes statements from the ledger. That of an open month is worked out at each call. Closing stores the very text, so
 * it stays the same whatever happens to usage, tariffs or this code. Thread-safe; blocks.
 */
public final class Billing {
    private static final String HEADING = "billing/heading/";
    private static final String STATEMENT = "billing/statement/";

    /**
     * A credit as it is asked for.
     *
     * @param month by default, the current one
     * @param currency by default, that of the partner's tariff
     */
    public record Claim(
            String partner,
            BigDecimal amount,
            String reason,
            @Nullable YearMonth month,
            @Nullable Currency currency,
            @Nullable String key) {}

    /** Takes a month's usage until it returns false. */
    public interface Tracer {
        /** The lines are the number of the line of each of its charges. */
        boolean take(Priced usage, List<Integer> lines) throws IOException;
    }

    /** Reads the usage behind a statement. */
    public interface Trace {
        void read(Tracer tracer) throws IOException;
    }

    private record Texts(Map<Form, String> byForm) {
        static Texts of(Function<Form, String> writer) {
            return new Texts(Arrays.stream(Form.values()).collect(Collectors.toMap(form -> form, writer)));
        }
    }

    private final Ledger ledger;
    private final Registry registry;
    private final Credits credits;
    private final Clock clock;

    public Billing(Ledger ledger, Registry registry, Clock clock) {
        this.ledger = ledger;
        this.registry = registry;
        this.credits = new Credits(registry, ledger);
        this.clock = clock;
    }

    /**
     * The statements of one partner or of all, in the order of their ids.
     *
     * @param unpriced the tariff for usage that has none, in an open month
     */
    public String extract(YearMonth month, @Nullable String partner, Form form, @Nullable String unpriced)
            throws IOException, Refused {
        if (ledger.months().closing(month) == null) {
            Pricing.Substitute substitute = substitute(unpriced);
            return form.heading()
                    + statements(month, partner, ledger.sequence(), substitute).values().stream()
                            .map(form::write)
                            .collect(Collectors.joining());
        }
        StringBuilder text = new StringBuilder();
        for (String prefix : List.of(HEADING + month, key(month, partner))) {
            for (Map.Entry<String, byte[]> entry : registry.list(prefix).entrySet()) {
                text.append(Packed.read(entry.getKey(), entry.getValue(), Texts.class)
                        .byForm()
                        .get(form));
            }
        }
        return text.toString();
    }

    /**
     * The usage behind a partner's statements.
     *
     * @throws Refused if the ledger no longer has all that a closed month counted
     */
    public Trace trace(YearMonth month, String partner) throws IOException, Refused {
        Closing closing = ledger.months().closing(month);
        Pricing pricing = closing == null
                ? new Pricing(ledger, month, partner, ledger.sequence(), null)
                : new Pricing(
                        ledger,
                        month,
                        partner,
                        closing.cutoff(),
                        closing.unpriced() == null
                                ? null
                                : new Pricing.Substitute(closing.unpriced(), closing.revision()));
        Account account = new Account(partner);
        pricing.read(account::add);
        if (closing != null) {
            long billed = extract(month, partner, Form.JSON, null)
                    .lines()
                    .map(Form.MAPPER::readTree)
                    .mapToLong(of ->
                            of.path("sent").asLong() + of.path("delivered").asLong())
                    .sum();
            if (billed != account.charged()) {
                throw new Refused(
                        "the ledger has " + account.charged() + " of the " + billed
                                + " records that this statement counted, since usage expires; only the statement is kept for ever");
            }
        }
        List<Item> items = account.items();
        return tracer -> pricing.read(priced -> tracer.take(
                priced,
                priced.charges().stream()
                        .map(charge -> items.indexOf(charge.item()) + 1)
                        .toList()));
    }

    /**
     * Fixes a month's statements.  Closing it again changes nothing.
     *
     * @param acknowledged the sequence number of the journal's last record, which the ledger must have reached
     * @param unpriced the id of a tariff of today for usage that has none
     */
    public synchronized Closing close(YearMonth month, long acknowledged, @Nullable String unpriced, String by)
            throws IOException, Refused {
        Closing earlier = ledger.months().closing(month);
        if (earlier != null) {
            return earlier;
        }
        Interval interval = ledger.months().interval(month);
        Instant now = clock.instant();
        Terms terms = ledger.terms();
        if (now.isBefore(interval.until())) {
            throw new Refused(month + " lasts until " + interval.until() + "; close it after that");
        }
        if (interval.from().isBefore(now.minus(terms.billing().retention()))
                && terms.revisionBefore(interval.until()) > 0) {
            throw new Refused("the usage of " + month
                    + " is past billing.retention, so its statements could be too low; leave it open");
        }
        Pricing.Substitute substitute = substitute(unpriced);
        return ledger.standingStill(() -> {
            long cutoff = ledger.sequence();
            if (cutoff < acknowledged) {
                throw new Refused("the ledger is " + (acknowledged - cutoff)
                        + " records behind; close the month once `apron status` shows no lag");
            }
            Map<String, List<Statement>> statements = statements(month, null, cutoff, substitute);
            requirePriced(statements);
            Map<String, byte[]> entries = new HashMap<>();
            entries.put(HEADING + month, Packed.write(Texts.of(Form::heading)));
            for (Map.Entry<String, List<Statement>> own : statements.entrySet()) {
                entries.put(key(month, own.getKey()), Packed.write(Texts.of(form -> form.write(own.getValue()))));
            }
            long revision = substitute == null ? terms.live().number() : substitute.revision();
            Closing closing = new Closing(month, interval, cutoff, now, by, revision, unpriced);
            ledger.months().close(closing, entries);
            return closing;
        });
    }

    public synchronized Credit credit(Claim claim, String by) throws IOException, Refused {
        return credits.add(claim, clock.instant(), by);
    }

    /** Null if the partner has none in that revision, or is a test partner. */
    static Account.@Nullable InForce tariffOf(String id, Terms terms, long revision) throws IOException {
        Configuration configuration = terms.of(revision);
        Partner partner = configuration.partners().get(id);
        return partner == null || partner.test() || partner.tariff() == null
                ? null
                : new Account.InForce(
                        partner.tariff(),
                        revision,
                        requireNonNull(configuration.tariffs().get(partner.tariff())));
    }

    private Map<String, List<Statement>> statements(
            YearMonth month, @Nullable String only, long cutoff, Pricing.@Nullable Substitute substitute)
            throws IOException {
        Interval interval = ledger.months().interval(month);
        long lastRevision = ledger.terms().revisionBefore(interval.until());
        Map<String, List<Credit>> given = credits.in(month).stream().collect(Collectors.groupingBy(Credit::partner));
        Set<String> partners = new TreeSet<>(ledger.parties());
        partners.addAll(ledger.terms().of(lastRevision).partners().keySet());
        partners.addAll(given.keySet());
        Map<String, List<Statement>> statements = new TreeMap<>();
        for (String partner : only == null ? partners : Set.of(only)) {
            Account account = new Account(partner);
            new Pricing(ledger, month, partner, cutoff, substitute).read(account::add);
            List<Statement> own = account.statements(
                    month,
                    interval,
                    tariffOf(partner, ledger.terms(), lastRevision),
                    given.getOrDefault(partner, List.of()));
            if (!own.isEmpty()) {
                statements.put(partner, own);
            }
        }
        return statements;
    }

    private Pricing.@Nullable Substitute substitute(@Nullable String id) throws Refused {
        var live = ledger.terms().live();
        Set<String> tariffs = live.value().tariffs().keySet();
        if (id != null && !tariffs.contains(id)) {
            throw new Refused("there is no tariff " + Words.quote(id) + "; "
                    + (tariffs.isEmpty() ? "add it to the configuration" : Words.suggest(id, tariffs)));
        }
        return id == null ? null : new Pricing.Substitute(id, live.number());
    }

    private static void requirePriced(Map<String, List<Statement>> statements) throws Refused {
        List<String> partners = statements.values().stream()
                .flatMap(List::stream)
                .filter(statement -> statement.unpriced() > 0)
                .map(Statement::partner)
                .toList();
        if (!partners.isEmpty()) {
            String named = String.join(", ", partners.subList(0, Math.min(10, partners.size())))
                    + (partners.size() > 10 ? " and more" : "");
            throw new Refused("usage of " + named
                    + " had no tariff when it was received; name one for it with --unpriced TARIFF");
        }
    }

    /** The blank sorts before all that an id can hold, so the keys are in the order of the ids. */
    private static String key(YearMonth month, @Nullable String partner) {
        return STATEMENT + month + "/" + (partner == null ? "" : partner + " ");
    }
}
