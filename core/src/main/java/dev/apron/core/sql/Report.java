package dev.apron.core.sql;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ready-made reports. Their SQL keeps to what DuckDB, Spark and PostgreSQL read alike. */
public enum Report {
    VOLUME(
            "Messages by sender, type and lane.",
            volume("from_partner AS partner, type, origin, destination", "from_partner, type, origin, destination")),
    PARTNERS("Messages by sender.", volume("from_partner AS partner", "from_partner")),
    TYPES("Messages by type.", volume("type", "type")),
    LANES("Messages by origin and destination.", volume("origin, destination", "origin, destination")),
    DAYS(
            "Messages by day of receipt, in UTC.",
            counts("CAST(received_at AS DATE) AS day", "CAST(received_at AS DATE)") + "ORDER BY 1"),
    REJECTIONS("Rejected messages by sender and reason.", """
            SELECT from_partner AS partner, reason, count(*) AS messages,
                   min(received_at) AS first_at, max(received_at) AS last_at
            FROM messages
            WHERE state = 'rejected' AND {period} AND {viewer}
            GROUP BY from_partner, reason
            ORDER BY 3 DESC, 1, 2 NULLS LAST"""),
    // Counting equal times first gives exact percentiles in little memory.
    DELIVERY_TIMES("The time from receipt to delivery, by endpoint.", """
            WITH times AS (
              SELECT to_partner, endpoint, state, delivery_ms, count(*) AS n
              FROM deliveries
              WHERE {period} AND {party}
              GROUP BY to_partner, endpoint, state, delivery_ms),
            ranked AS (
              SELECT to_partner, endpoint, state, delivery_ms, n,
                     sum(n) OVER (PARTITION BY to_partner, endpoint, state ORDER BY delivery_ms) AS up_to,
                     sum(n) OVER (PARTITION BY to_partner, endpoint, state) AS total
              FROM times)
            SELECT to_partner AS partner, endpoint, CAST(sum(n) AS BIGINT) AS deliveries,
                   CAST(sum(CASE WHEN state = 'delivered' THEN n ELSE 0 END) AS BIGINT) AS delivered,
                   CAST(sum(CASE WHEN state = 'waiting' THEN n ELSE 0 END) AS BIGINT) AS waiting,
                   CAST(sum(CASE WHEN state = 'parked' THEN n ELSE 0 END) AS BIGINT) AS parked,
                   min(CASE WHEN up_to * 2 >= total THEN delivery_ms END) AS median_ms,
                   min(CASE WHEN up_to * 20 >= total * 19 THEN delivery_ms END) AS p95_ms,
                   max(delivery_ms) AS max_ms
            FROM ranked
            GROUP BY to_partner, endpoint
            ORDER BY 3 DESC, 1, 2"""),
    MILESTONES(
            "By lane, how many shipments have reached each milestone, and how many have faults.", Milestones.byLane()),
    SHIPMENTS(
            "The shipments with a milestone that is missing, late or short of pieces, newest first.",
            Milestones.faults());

    private static final Pattern GAP = Pattern.compile("\\{(\\w+)}");
    /** What only a partner's report has. */
    private static final Pattern OF_A_PARTNER = Pattern.compile("(?s)\\{\\?(.*?)\\?}");

    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern(
                    "'TIMESTAMP '''uuuu-MM-dd HH:mm:ss.SSSSSS''")
            .withZone(ZoneOffset.UTC);

    private final String meaning;
    private final String template;

    Report(String meaning, String template) {
        this.meaning = meaning;
        this.template = template;
    }

    /** Null if there is none of that name. */
    public static @Nullable Report named(String name) {
        return Arrays.stream(values())
                .filter(report -> report.toString().equalsIgnoreCase(name))
                .findAny()
                .orElse(null);
    }

    public String meaning() {
        return meaning;
    }

    /** On the messages received in a period: those that a partner may see, or with null all. */
    public Query query(Period period, @Nullable String partner, int limit) {
        if (partner != null && !partner.matches("[^'\\\\$\\p{Cc}]+")) {
            throw new BadQuery("no partner can have such an id; give it as the configuration has it");
        }
        Period wanted = period.widened(Duration.ZERO, Duration.ZERO);
        Period read = template.contains("{around}") ? wanted.widened(Milestones.BEFORE, Milestones.AFTER) : wanted;
        Map<String, String> gaps = Map.of(
                "period",
                within("received_at", wanted),
                "around",
                within("received_at", read),
                "begun",
                within("min(received_at)", wanted),
                "viewer",
                partner == null ? "TRUE" : "array_contains(viewers, '" + partner + "')",
                "recipient",
                "to_partner = '" + partner + "'",
                "party",
                partner == null
                        ? "TRUE"
                        : "(from_partner = '%1$s' OR (to_partner = '%1$s' AND state NOT IN ('refused', 'filtered')))"
                                .formatted(partner));
        String sql = GAP.matcher(OF_A_PARTNER.matcher(template).replaceAll(partner == null ? "" : "$1"))
                .replaceAll(gap -> Matcher.quoteReplacement(requireNonNull(gaps.get(gap.group(1)))));
        return new Query(sql + "\nLIMIT " + limit, Map.of(), read, Sql.PATIENCE);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String within(String time, Period period) {
        return time + " >= " + TIMESTAMP.format(period.since()) + " AND " + time + " < "
                + TIMESTAMP.format(period.until());
    }

    private static String volume(String columns, String groups) {
        int keys = groups.split(",", -1).length;
        return counts(columns, groups) + "ORDER BY " + (keys + 1) + " DESC"
                + IntStream.rangeClosed(1, keys)
                        .mapToObj(key -> ", " + key + " NULLS LAST")
                        .collect(Collectors.joining());
    }

    private static String counts(String columns, String groups) {
        return """
                SELECT %s, count(*) AS messages,
                       count(CASE WHEN state = 'routed' THEN 1 END) AS routed,
                       count(CASE WHEN state = 'rejected' THEN 1 END) AS rejected,
                       CAST(sum(size) AS BIGINT) AS bytes
                FROM (SELECT received_at, from_partner, type, origin, destination, state, size
                      FROM messages
                      WHERE {period} AND {viewer}
                      {?UNION ALL
                      SELECT received_at, from_partner, type, origin, destination, state, size
                      FROM copies
                      WHERE {period} AND {recipient}?}) seen
                GROUP BY %s
                """.formatted(columns, groups);
    }
}
