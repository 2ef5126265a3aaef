package dev.apron.core.billing;

import static java.util.Objects.requireNonNullElse;

import dev.apron.config.Registry;
import dev.apron.config.Words;
import dev.apron.config.model.Packed;
import dev.apron.core.ledger.Ledger;
import dev.apron.core.ledger.Refused;
import dev.apron.core.ledger.Terms;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Credits lie in the registry, so neither a rebuild nor retention touches them. */
final class Credits {
    private static final String KEY = "billing/credit/";
    private static final int LONGEST = 200;

    private final Registry registry;
    private final Ledger ledger;

    Credits(Registry registry, Ledger ledger) {
        this.registry = registry;
        this.ledger = ledger;
    }

    /** Oldest first. */
    List<Credit> in(YearMonth month) throws IOException {
        List<Credit> credits = new ArrayList<>();
        for (Map.Entry<String, byte[]> entry : registry.list(KEY).entrySet()) {
            credits.add(Packed.read(entry.getKey(), entry.getValue(), Credit.class));
        }
        return credits.stream()
                .filter(credit -> credit.month().equals(month))
                .sorted(Comparator.comparing(Credit::at))
                .toList();
    }

    Credit add(Billing.Claim claim, Instant now, String by) throws IOException, Refused {
        String key = requireNonNullElse(claim.key(), UUID.randomUUID().toString());
        if (claim.reason().isBlank() || claim.reason().length() > LONGEST || key.length() > LONGEST) {
            throw new Refused("the partner will read the reason; give one, and keep it and the key within " + LONGEST
                    + " characters");
        }
        YearMonth current = ledger.months().of(now);
        YearMonth concerns = requireNonNullElse(claim.month(), current);
        if (concerns.isAfter(current)) {
            throw new Refused(concerns + " has not begun; give the credit for " + current + " or an earlier month");
        }
        Currency currency = currency(claim, concerns);
        BigDecimal amount = claim.amount().stripTrailingZeros();
        int digits = currency.getDefaultFractionDigits();
        if (amount.signum() <= 0 || amount.scale() > digits || amount.precision() - amount.scale() > 12) {
            throw new Refused("a credit in " + currency + " is above 0, with at most 12 digits and " + digits
                    + " decimals; correct the amount");
        }
        Credit credit = new Credit(
                key,
                claim.partner(),
                concerns,
                ledger.months().firstOpen(concerns, Long.MAX_VALUE),
                currency.getCurrencyCode(),
                amount.setScale(digits, RoundingMode.UNNECESSARY).toPlainString(),
                claim.reason(),
                now,
                by);
        byte[] stored = registry.get(KEY + key);
        if (stored == null) {
            registry.write(Map.of(KEY + key, Packed.write(credit)), Set.of());
            return credit;
        }
        Credit earlier = Packed.read(KEY + key, stored, Credit.class);
        if (!earlier.partner().equals(credit.partner()) || !earlier.amount().equals(credit.amount())) {
            throw new Refused("the key " + Words.quote(key) + " is that of another credit; choose a new one");
        }
        return earlier;
    }

    /** That of the partner's tariff at the end of the month, or else of today. */
    private Currency currency(Billing.Claim claim, YearMonth month) throws IOException, Refused {
        Terms terms = ledger.terms();
        boolean known = ledger.parties().contains(claim.partner());
        Currency currency = claim.currency();
        for (long revision : List.of(
                terms.revisionBefore(ledger.months().interval(month).until()),
                terms.live().number())) {
            Account.InForce tariff = Billing.tariffOf(claim.partner(), terms, revision);
            known |= terms.of(revision).partners().containsKey(claim.partner());
            currency = currency == null && tariff != null ? tariff.tariff().currency() : currency;
        }
        if (!known) {
            throw new Refused("there is no partner " + Words.quote(claim.partner()) + "; "
                    + Words.suggest(
                            claim.partner(), terms.live().value().partners().keySet()));
        }
        if (currency == null) {
            throw new Refused(claim.partner() + " has no tariff to take the currency from; name the currency");
        }
        return currency;
    }
}
