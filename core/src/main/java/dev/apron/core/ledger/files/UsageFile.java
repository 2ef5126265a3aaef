package dev.apron.core.ledger.files;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Words;
import dev.apron.config.model.Document;
import dev.apron.config.spreadsheet.Row;
import dev.apron.core.ledger.Imported;
import dev.apron.core.ledger.Imports;
import dev.apron.core.ledger.Refused;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A CSV file of any length, as records. Title rows, empty rows and repeated headings are passed over. */
public final class UsageFile implements Imports.Records, AutoCloseable {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int HEAD = 1 << 16;

    private final String name;
    private final String source;
    private final Notation notation;
    private final Map<Field, String> map;
    private final Map<Field, Integer> columns = new EnumMap<>(Field.class);
    private final Row headings;
    private final Row.Reader rows;

    /**
     * @param name what to call it in an error
     * @param map the heading of each field that is not headed by its own name
     */
    public UsageFile(
            String name, InputStream bytes, Charset charset, String source, Map<Field, String> map, Notation notation)
            throws IOException, Refused {
        this.name = name;
        this.source = source;
        this.map = map;
        this.notation = notation;
        BufferedReader text = new BufferedReader(new InputStreamReader(bytes, charset), HEAD);
        text.mark(HEAD + 1);
        char[] start = new char[HEAD];
        String head = new String(start, 0, Math.max(0, text.read(start)));
        text.reset();
        if (head.startsWith("\uFEFF")) {
            head = head.substring((int) text.skip(1));
        }
        if (head.indexOf('\0') >= 0) {
            throw refusal(
                    0,
                    head.startsWith("PK")
                            ? "this is a workbook or an archive; save it as CSV (UTF-8)"
                            : "this is not text in " + charset
                                    + "; save it as CSV (UTF-8), or give --charset, such as UTF-16");
        }
        // The separator is the one that makes the most of the headings that are looked for.
        Row best = new Row(0, List.of());
        char separator = ',';
        for (char candidate : SEPARATORS) {
            Row row = likeliestHeadings(head, candidate);
            if (score(row) > score(best)) {
                best = row;
                separator = candidate;
            }
        }
        headings = best;
        findColumns();
        rows = new Row.Reader(name, text, separator);
    }

    /** The headings of the columns that no field is read from. */
    public List<String> unused() {
        return IntStream.range(0, headings.cells().size())
                .filter(i -> !columns.containsValue(i))
                .mapToObj(headings::cell)
                .filter(heading -> !heading.isEmpty())
                .toList();
    }

    @Override
    public @Nullable Imported next() throws Refused {
        try {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                if (row.line() > headings.line() && !row.cells().equals(headings.cells())) {
                    return record(row);
                }
            }
            return null;
        } catch (InvalidConfiguration e) {
            throw new Refused(e.reasons().get(0));
        }
    }

    @Override
    public void close() {
        rows.close();
    }

    private Imported record(Row row) throws Refused {
        if (row.cells().size() > headings.cells().size()) {
            throw refusal(
                    row.line(),
                    "cell " + row.cells().size()
                            + " has no heading; add one, or put quotes around text with a separator");
        }
        try {
            return notation.record(source, field -> {
                Integer column = columns.get(field);
                return column == null ? null : row.cell(column);
            });
        } catch (IllegalArgumentException e) {
            throw refusal(row.line(), String.valueOf(e.getMessage()));
        }
    }

    private Row likeliestHeadings(String head, char separator) {
        Row best = new Row(0, List.of());
        try (Row.Reader first = new Row.Reader(name, new StringReader(head), separator)) {
            Row row = first.next();
            for (int i = 0; row != null && i < 30; i++, row = first.next()) {
                best = score(row) > score(best) ? row : best;
            }
            return best;
        } catch (InvalidConfiguration notThisSeparator) {
            return best;
        }
    }

    private int score(Row row) {
        long found = Arrays.stream(Field.values())
                .filter(field -> !columnsOf(field, row).isEmpty())
                .count();
        return found > 0 ? (int) found * 10_000 : row.cells().size();
    }

    private void findColumns() throws Refused {
        for (Field field : Field.values()) {
            List<Integer> found = columnsOf(field, headings);
            String heading = Words.quote(map.getOrDefault(field, field.toString()));
            if (found.size() > 1) {
                throw refusal(headings.line(), "two columns are headed " + heading + "; rename one");
            } else if (!found.isEmpty()) {
                columns.put(field, found.get(0));
            } else if (field == Field.PARTY || field == Field.TIME || map.containsKey(field)) {
                throw refusal(
                        headings.line(),
                        "no column is headed " + heading
                                + (headings.cells().isEmpty()
                                        ? ""
                                        : " among " + Words.quote(String.join(", ", headings.cells())))
                                + "; start with a row of headings, and name the column with --map " + field
                                + "=HEADING");
            }
        }
    }

    private List<Integer> columnsOf(Field field, Row row) {
        String wanted = Words.joined(map.getOrDefault(field, field.toString()));
        return IntStream.range(0, row.cells().size())
                .filter(i -> Words.joined(row.cell(i)).equals(wanted))
                .boxed()
                .toList();
    }

    private Refused refusal(int line, String text) {
        return new Refused(Document.place(name, line) + text);
    }
}
