package dev.apron.app.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.core.sql.Table;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Keeps the words that people look for out of the audit log. They are the content of messages, a shipper's name for
 * one, and the log outlasts every erasure. What is kept of an erased message anyway, such as its waybill's number, stays.
 */
public final class Discretion {
    private static final String WITHHELD = "_";
    private static final Pattern SOUGHT = Pattern.compile("([?&;](?:q|text)=)([^&]*+)");
    private static final String AWB = "\\d{3}-\\d{8}";

    /** The first group is a fact with its field, or a sign of the syntax. */
    private static final Pattern OF_A_SEARCH = Pattern.compile(
            "((?:awb|house|type|state|status|origin|destination|received|from|to|sender|recipient|mention):"
                    + "(?:\\([^()\":]*+\\)|[\\[{][^\\]}\"]*+[\\]}]|[^\\s()\"]*+)"
                    + "|(?:AND|OR|NOT|\\*:\\*|" + AWB + ")(?![^\\s()])|[\\s()+!-]++)|\"[^\"]*+\"?|[^\\s()\"]++");

    /** The first group is a quoted name, or a string that is a waybill's number or a time. */
    private static final Pattern OF_A_QUERY = Pattern.compile(
            "(?s)(\"[^\"]*+\"|'(?:" + AWB
                    + "|\\d{4}-\\d\\d-\\d\\d[\\d:.TZ ]{0,18})')|'[^']*+'?|\\$(\\w*+)\\$.*?(?:\\$\\2\\$|\\z)|--[^\\r\\n]*+|/\\*.*?(?:\\*/|\\z)");

    private Discretion() {}

    /** Without its strings and comments. */
    public static String ofQuery(String sql) {
        return withhold(OF_A_QUERY, sql, "'" + WITHHELD + "'");
    }

    /** Read from the whole text, so that no trick with quotes hides what a query has read. */
    public static String tablesIn(String sql) {
        String text = sql.toLowerCase(Locale.ROOT);
        return Arrays.stream(Table.values())
                .map(Table::toString)
                .filter(text::contains)
                .collect(Collectors.joining(" "));
    }

    static String ofUri(String uri) {
        return SOUGHT.matcher(uri)
                .replaceAll(sought -> Matcher.quoteReplacement(sought.group(1) + ofSearch(sought.group(2))));
    }

    private static String ofSearch(String encoded) {
        try {
            return withhold(OF_A_SEARCH, URLDecoder.decode(encoded, UTF_8), WITHHELD)
                    .replaceAll("[\\s\\p{Cc}&]+", "+");
        } catch (IllegalArgumentException badlyEncoded) {
            return WITHHELD;
        }
    }

    private static String withhold(Pattern pieces, String text, String mark) {
        return pieces.matcher(text).replaceAll(piece -> piece.group(1) != null ? "$1" : mark);
    }
}
