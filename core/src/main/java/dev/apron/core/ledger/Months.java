package dev.apron.core.ledger;

import dev.apron.config.Registry;
import dev.apron.config.model.Packed;
import java.io.IOException;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where months begin and which are closed. Closings lie in the registry, since nothing may ever drop one. Thread-safe. */
public final class Months {
    private static final String KEY = "billing/closed/";

    private final Registry registry;
    private final Terms terms;
    private volatile @Nullable NavigableMap<YearMonth, Closing> known;

    Months(Registry registry, Terms terms) {
        this.registry = registry;
        this.terms = terms;
    }

    public Collection<Closing> closings() throws IOException {
        return closed().values();
    }

    public @Nullable Closing closing(YearMonth month) throws IOException {
        return closed().get(month);
    }

    /** A month borders on its closed neighbours, so that a change of the time zone leaves no gap and no overlap. */
    public Interval interval(YearMonth month) throws IOException {
        return new Interval(start(month), start(month.plusMonths(1)));
    }

    public YearMonth of(Instant time) throws IOException {
        YearMonth month = YearMonth.from(time.atZone(terms.billing().timeZone()));
        Interval interval = interval(month);
        return month.plusMonths(interval.contains(time) ? 0 : time.isBefore(interval.from()) ? -1 : 1);
    }

    /** The month itself, or the first after it that was still open at this record of the journal. */
    public YearMonth firstOpen(YearMonth month, long sequence) throws IOException {
        Closing closing = closing(month);
        return closing != null && closing.cutoff() < sequence ? firstOpen(month.plusMonths(1), sequence) : month;
    }

    /** Stores a closing and the entries that go with it, all or nothing. */
    public synchronized void close(Closing closing, Map<String, byte[]> entries) throws IOException {
        Map<String, byte[]> all = new HashMap<>(entries);
        all.put(KEY + closing.month(), Packed.write(closing));
        known = null; // Also after a failure only the registry knows.
        registry.write(all, Set.of());
    }

    /** Null if the usage came in time for its own month. */
    @Nullable
    YearMonth lateMonth(Metered usage) throws IOException {
        for (Closing closing : closed().descendingMap().values()) {
            if (!usage.time().isBefore(closing.interval().from())) {
                boolean late = usage.time().isBefore(closing.interval().until()) && usage.recorded() > closing.cutoff();
                return late ? firstOpen(closing.month(), usage.recorded()) : null;
            }
        }
        return null;
    }

    private Instant start(YearMonth month) throws IOException {
        Closing own = closing(month);
        Closing before = closing(month.minusMonths(1));
        if (own != null) {
            return own.interval().from();
        }
        return before != null
                ? before.interval().until()
                : Interval.of(month.atDay(1), terms.billing().timeZone()).from();
    }

    private NavigableMap<YearMonth, Closing> closed() throws IOException {
        NavigableMap<YearMonth, Closing> closed = known;
        return closed != null ? closed : load();
    }

    private synchronized NavigableMap<YearMonth, Closing> load() throws IOException {
        NavigableMap<YearMonth, Closing> closed = new TreeMap<>();
        for (Map.Entry<String, byte[]> entry : registry.list(KEY).entrySet()) {
            Closing closing = Packed.read(entry.getKey(), entry.getValue(), Closing.class);
            closed.put(closing.month(), closing);
        }
        known = closed;
        return closed;
    }
}
