package dev.apron.core.sql;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The SQL of the reports on milestones. A shipment belongs to the period in which its first milestone was received. A
 * milestone is <i>missing</i> if a later one has come and it has not; <i>late</i> if it came after a later one, or more
 * than a day after the time that it states, in whichever zone that is; and <i>partial</i> if its parts add up to fewer pieces than the shipment has.
 */
final class Milestones {
    /** How far around the period a shipment's messages are looked for. Well within the time before a number is reused. */
    static final Duration BEFORE = Duration.ofDays(14);

    static final Duration AFTER = Duration.ofDays(21);

    /** A day, and the most that a station's clock can be behind UTC: a status does not give its zone. */
    private static final int LATE_HOURS = 24 + 12;

    private static final List<String> CODES = List.of("FWB", "FOH", "RCS", "DEP", "ARR", "RCF", "NFD", "DLV");
    private static final int LAST = CODES.size() - 1;

    private Milestones() {}

    static String byLane() {
        return shipments()
                + """
                SELECT origin, destination, count(*) AS shipments,
                       count(CASE WHEN reached = %s AND missing + partial = 0 THEN 1 END) AS complete,
                       count(CASE WHEN missing > 0 THEN 1 END) AS with_missing,
                       count(CASE WHEN late > 0 THEN 1 END) AS with_late,
                       count(CASE WHEN partial > 0 THEN 1 END) AS with_partial,
                       %s
                FROM judged
                GROUP BY origin, destination
                ORDER BY 3 DESC, 1 NULLS LAST, 2 NULLS LAST""".formatted(
                                bit(LAST),
                                each(
                                        0,
                                        ", ",
                                        i -> "count(at%s) AS %s"
                                                .formatted(i, CODES.get(i).toLowerCase(Locale.ROOT))));
    }

    static String faults() {
        return shipments()
                + """
                SELECT awb, origin, destination, first_at, last_at, CASE reached %s END AS reached,
                       %s AS missing, %s AS late, %s AS partial
                FROM judged
                WHERE missing + late + partial > 0
                ORDER BY 4 DESC, 1""".formatted(
                                each(0, " ", i -> "WHEN %s THEN '%s'".formatted(bit(i), CODES.get(i))),
                                codes("missing"),
                                codes("late"),
                                codes("partial"));
    }

    /** Each milestone is a bit, and a set of them a number. An event that is reported twice counts once. */
    private static String shipments() {
        return """
                WITH reported AS (
                  SELECT awb, 1 AS step, received_at, 0 AS slow, pieces, pieces AS total_pieces, origin, destination
                  FROM consignments
                  WHERE message_type IN ('FWB', 'XFWB', 'Waybill') AND house IS NULL AND awb IS NOT NULL AND routed
                    AND {around} AND {viewer}
                  UNION ALL
                  SELECT awb, step, min(received_at),
                         CASE WHEN min(received_at) > event_time + INTERVAL '%s' HOUR THEN step ELSE 0 END,
                         pieces, total_pieces, origin, destination
                  FROM (SELECT awb, CASE code %s END AS step, received_at, event_time, airport, flight, pieces,
                               total_pieces, origin, destination
                        FROM status_events
                        WHERE code IN (%s) AND awb IS NOT NULL AND routed AND {around} AND {viewer}
                        {?UNION ALL
                        SELECT awb, CASE code %s END, received_at, event_time, airport, flight, pieces,
                               total_pieces, origin, destination
                        FROM copy_milestones
                        WHERE code IN (%s) AND awb IS NOT NULL AND {around} AND {recipient}?}) events
                  GROUP BY awb, step, event_time, airport, flight, pieces, total_pieces, origin, destination),
                shipments AS (
                  SELECT awb, min(origin) AS origin, min(destination) AS destination, min(received_at) AS first_at,
                         max(received_at) AS last_at, max(step) AS reached, bit_or(step) AS seen, bit_or(slow) AS slow,
                         max(total_pieces) AS total_pieces,
                         %s,
                         %s
                  FROM reported
                  GROUP BY awb
                  HAVING {begun}),
                judged AS (
                  SELECT shipments.*, reached * 2 - 1 - seen AS missing, slow | (%s) AS late, %s AS partial
                  FROM shipments)
                """.formatted(
                LATE_HOURS,
                steps(1),
                quoted(1),
                steps(0),
                quoted(0),
                each(0, ", ", i -> "min(CASE WHEN step = %s THEN received_at END) AS at%s".formatted(bit(i), i)),
                each(1, ", ", i -> "sum(CASE WHEN step = %s THEN pieces END) AS pieces%s".formatted(bit(i), i)),
                each(0, " + ", Milestones::overtaken),
                each(1, " + ", i -> "CASE WHEN pieces%s < total_pieces THEN %s ELSE 0 END".formatted(i, bit(i))));
    }

    private static String steps(int from) {
        return each(from, " ", i -> "WHEN '%s' THEN %s".formatted(CODES.get(i), bit(i)));
    }

    private static String quoted(int from) {
        return each(from, ", ", i -> "'" + CODES.get(i) + "'");
    }

    private static String overtaken(int step) {
        return step == LAST
                ? "0"
                : "CASE WHEN %s THEN %s ELSE 0 END"
                        .formatted(each(step + 1, " OR ", later -> "at" + step + " > at" + later), bit(step));
    }

    private static String codes(String set) {
        return "concat_ws(' ', %s)"
                .formatted(each(
                        0, ", ", i -> "CASE WHEN (%s & %s) > 0 THEN '%s' END".formatted(set, bit(i), CODES.get(i))));
    }

    private static String each(int from, String separator, IntFunction<String> text) {
        return IntStream.rangeClosed(from, LAST).mapToObj(text).collect(Collectors.joining(separator));
    }

    private static int bit(int step) {
        return 1 << step;
    }
}
