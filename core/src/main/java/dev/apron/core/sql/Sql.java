package dev.apron.core.sql;

import dev.apron.core.follower.Following;
import dev.apron.core.hub.Hub;
import dev.apron.core.journal.Position;
import dev.apron.core.ledger.Import;
import dev.apron.core.ledger.Imports;
import dev.apron.core.ledger.Terms;
import dev.apron.core.search.Search;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Answers queries and reports on a hub's tables. Thread-safe, and blocks. */
public final class Sql {
    public static final Duration PATIENCE = Duration.ofSeconds(60);
    public static final int MOST_ROWS = 1_000_000;

    private static final Duration CATCHING_UP = Duration.ofSeconds(10);
    private static final Duration WHILE_FAILING = Duration.ofSeconds(2);

    /**
     * How far an answer goes.
     *
     * @param behind the records of the journal that the tables had yet to take in
     * @param complete false if there are more rows than were asked for
     */
    public record Extent(long behind, boolean complete) {}

    private final Following following;
    private final Search search;
    private final Imports imports;
    private final Warehouse warehouse;
    private final Engine engine;
    private final Places places = new Places();

    /** One query and one report run at a time, so that a heavy query holds up neither routing nor the dashboards. */
    private final Semaphore queries = new Semaphore(1, true);

    private final Semaphore reports = new Semaphore(1, true);

    private Sql(Following following, Search search, Imports imports, Warehouse warehouse, Engine engine) {
        this.following = following;
        this.search = search;
        this.imports = imports;
        this.warehouse = warehouse;
        this.engine = engine;
    }

    /** Starts the follower. Warehouse and engine stay the caller's, and are closed after the hub. */
    public static Sql on(Hub hub, Search search, Terms terms, Imports imports, Warehouse warehouse, Engine engine) {
        return new Sql(
                hub.follow(new Tabulating(warehouse, hub.archive(), terms, hub.clock())),
                search,
                imports,
                warehouse,
                engine);
    }

    /**
     * Runs a user's query. After an exception, what the answer was given is worthless.
     *
     * @throws BadQuery also if it has more than {@link #MOST_ROWS} rows
     */
    public Extent query(String text, Duration patience, Answer answer) throws IOException, InterruptedException {
        return query(text, patience, new Counted(answer, MOST_ROWS, true));
    }

    /** Gives the first rows of a user's query. */
    public Extent preview(String text, int limit, Answer answer) throws IOException, InterruptedException {
        return query(text, PATIENCE, new Counted(answer, limit, false));
    }

    private Extent query(String text, Duration patience, Counted answer) throws IOException, InterruptedException {
        Statement statement = Statement.of(text);
        Map<String, Query.Hits> hits = new LinkedHashMap<>();
        statement.searches().forEach((name, expression) -> hits.put(name, ids -> search(expression, ids)));
        return inTurn(null, queries, new Query(statement.sql(), hits, Period.ALWAYS, patience), answer);
    }

    /** Gives the first rows of a report: on one partner's own traffic, or with null on all. */
    public Extent report(Report report, Period period, @Nullable String partner, int limit, Answer answer)
            throws IOException, InterruptedException {
        return inTurn(null, reports, report.query(period, partner, limit + 1), new Counted(answer, limit, false));
    }

    /** The same when it is the partner itself that asks, and so has only a few places. */
    public Extent ownReport(Report report, Period period, String partner, int limit, Answer answer)
            throws IOException, InterruptedException {
        return inTurn(partner, reports, report.query(period, partner, limit + 1), new Counted(answer, limit, false));
    }

    private Extent inTurn(@Nullable String asker, Semaphore turn, Query query, Counted answer)
            throws IOException, InterruptedException {
        places.take(asker);
        try {
            try {
                return attempt(turn, query, answer);
            } catch (Lost e) {
                // A query may be the first to notice that the tables have gone.
                following.recover();
                return attempt(turn, query, answer);
            }
        } finally {
            places.leave(asker);
        }
    }

    private Extent attempt(Semaphore turn, Query query, Counted answer) throws IOException, InterruptedException {
        long behind;
        do {
            answer.starts = following.starts();
            behind = following.catchUp(following.failure() == null ? CATCHING_UP : WHILE_FAILING);
        } while (behind == 0 && following.starts() != answer.starts);
        answer.starts = behind == 0 ? answer.starts : following.starts();
        if (!turn.tryAcquire(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw new IOException("other queries keep the engine busy");
        }
        try {
            if (query.mentions(Table.USAGE)) {
                copyImports();
            }
            if (turn == queries) {
                engine.runApart(query, answer);
            } else {
                engine.run(query, answer);
            }
        } finally {
            turn.release();
        }
        return new Extent(behind, answer.rows <= answer.limit);
    }

    private void search(String expression, Consumer<Position> ids) throws IOException, InterruptedException {
        try {
            search.all(expression, CATCHING_UP, ids);
        } catch (IllegalArgumentException e) {
            throw new BadQuery("its search is wrong: " + e.getMessage());
        }
    }

    /** Imports can be huge and few ask for them in SQL, so the first who does pays for the copy. */
    private synchronized void copyImports() throws IOException {
        Set<String> stale = new HashSet<>(warehouse.imports());
        for (Import done : imports.list()) {
            String name = done.number() + "-" + Long.toHexString(done.batch());
            if (!stale.remove(name)) {
                int[] number = {0};
                warehouse.addImport(
                        name,
                        rows -> imports.read(done, usage -> {
                            rows.add(Rows.imported(usage, number[0]++));
                            return true;
                        }));
            }
        }
        for (String name : stale) {
            warehouse.dropImport(name);
        }
    }

    /** Holds an answer to its number of rows. */
    private final class Counted implements Answer {
        private final Answer answer;
        private final int limit;
        private final boolean whole;
        private long starts;
        private long rows;

        Counted(Answer answer, int limit, boolean whole) {
            this.answer = answer;
            this.limit = limit;
            this.whole = whole;
        }

        @Override
        public void columns(List<String> names) throws IOException {
            if (following.starts() != starts) {
                throw new Lost("the tables are being rebuilt");
            }
            answer.columns(names);
        }

        @Override
        public void row(List<@Nullable Object> values) throws IOException {
            if (++rows <= limit) {
                answer.row(values);
            } else if (whole) {
                throw new BadQuery(
                        String.format(Locale.ROOT, "it gives more than %,d rows; narrow it, or add a LIMIT", limit));
            }
        }
    }
}
