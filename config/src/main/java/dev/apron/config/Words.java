package dev.apron.config;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;

/** Quotes and compares what people have written, and suggests what they meant. */
public final class Words {
    private static final int LONGEST_QUOTE = 60;
    private static final int LONGEST_LISTING = 20;
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[-_\\s\\p{Z}]");

    private Words() {}

    /** A user's text, shortened and on one line. */
    public static String quote(String text) {
        return '"' + oneLine(shorten(text)) + '"';
    }

    public static String oneLine(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    /** For comparing names, so that the heading "AWB prefixes" finds {@code awbPrefixes}. */
    public static String joined(String name) {
        return BETWEEN_WORDS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    static String shorten(String text) {
        return text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    }

    /** The remedy for an unknown word: the nearest known one, and all of them if it is not near and they are few. */
    public static String suggest(String unknown, Collection<String> known) {
        if (known.isEmpty()) {
            return "remove it";
        }
        String word = shorten(unknown);
        String nearest = known.stream()
                .min(Comparator.comparingInt(candidate -> distance(word, candidate)))
                .orElseThrow();
        String question = "did you mean " + quote(nearest) + "?";
        return distance(word, nearest) <= 2 || known.size() == 1 || known.size() > LONGEST_LISTING
                ? question
                : question + " Known here: " + String.join(", ", known);
    }

    /** Levenshtein's distance, without regard to case. */
    private static int distance(String one, String other) {
        String a = one.toLowerCase(Locale.ROOT);
        String b = other.toLowerCase(Locale.ROOT);
        int[] row = new int[b.length() + 1];
        Arrays.setAll(row, j -> j);
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
