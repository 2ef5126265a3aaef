package dev.apron.config.spreadsheet;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Words;
import dev.apron.config.model.Document;
import dev.apron.config.model.Model;
import dev.apron.config.model.Shape;
import dev.apron.config.model.Trees;
import dev.apron.config.model.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns CSV into a document. The column {@code id} holds the keys of a map, and every other heading names a setting of
 * its entries. An empty cell sets nothing.
 */
public final class Spreadsheet {
    private static final String ID = "id";
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int MOST_TITLE_ROWS = 20;
    private static final int MOST_REASONS = 100;

    private final String name;
    private final Row headings;
    private final int idColumn;
    private final Map<Integer, Column> columns = new LinkedHashMap<>();
    private final Map<String, Integer> lines = new HashMap<>();
    private final List<String> reasons = new ArrayList<>();

    private Spreadsheet(String name, Row headings) {
        this.name = name;
        this.headings = headings;
        this.idColumn = idColumn(headings);
    }

    /** The rows become entries of {@code map}, a setting of the root. */
    public static Document read(Model<?> model, String map, String name, byte[] bytes) throws InvalidConfiguration {
        if (bytes.length > 3 && bytes[0] == 'P' && bytes[1] == 'K' && bytes[2] == 3) {
            throw new InvalidConfiguration(Document.place(name, 0) + "this is a workbook; save it as CSV (UTF-8)");
        }
        String text = Document.text(name, bytes);
        Shape entry = Values.child(Column.of(map, model.shape()).shape());
        // The separator is the one that makes a heading of "id", with the most headings beside it.
        Row headings = null;
        char separator = ',';
        for (char candidate : SEPARATORS) {
            Row found = headings(name, text, candidate);
            if (found != null
                    && (headings == null
                            || found.cells().size() > headings.cells().size())) {
                headings = found;
                separator = candidate;
            }
        }
        if (headings == null) {
            throw new InvalidConfiguration(Document.place(name, 0) + "no column is headed id; start with a row of"
                    + " headings, such as id,name, with commas, semicolons or tabs between them");
        }
        try (Row.Reader rows = new Row.Reader(name, text, separator)) {
            return new Spreadsheet(name, headings).document(map, entry, rows);
        }
    }

    private static @Nullable Row headings(String name, String text, char separator) {
        try (Row.Reader rows = new Row.Reader(name, text, separator)) {
            for (int i = 0; i <= MOST_TITLE_ROWS; i++) {
                Row row = rows.next();
                if (row == null || idColumn(row) >= 0) {
                    return row;
                }
            }
            return null;
        } catch (InvalidConfiguration notThisSeparator) {
            return null;
        }
    }

    private static int idColumn(Row row) {
        return row.cells().stream().map(Words::joined).toList().indexOf(ID);
    }

    private Document document(String map, Shape entry, Row.Reader rows) throws InvalidConfiguration {
        for (int i = 0; i < headings.cells().size(); i++) {
            if (i != idColumn && !headings.cell(i).isEmpty() && !isRemarks(i)) {
                column(i, entry);
            }
        }
        refuseIfFaulty();
        ObjectNode root = Trees.JSON.createObjectNode();
        ObjectNode entries = root.putObject(map);
        for (Row row = rows.next(); row != null && reasons.size() < MOST_REASONS; row = rows.next()) {
            if (row.line() > headings.line() && !row.cells().equals(headings.cells())) {
                entry(row, entries);
            }
        }
        if (entries.isEmpty() && reasons.isEmpty()) {
            note(headings, "no row follows the headings; check that it is the right sheet");
        }
        refuseIfFaulty();
        return new Document(name, root, path -> path.size() < 2 ? 0 : lines.getOrDefault(path.get(1), 0));
    }

    private void column(int index, Shape entry) {
        String column = "column " + Words.quote(headings.cell(index)) + ": ";
        try {
            Column found = Column.of(headings.cell(index), entry);
            if (columns.values().stream().anyMatch(found::overlaps)) {
                note(headings, column + "an earlier column fills the same setting; remove one");
            }
            columns.put(index, found);
        } catch (IllegalArgumentException e) {
            note(headings, column + e.getMessage() + " (a heading that starts with # is passed over)");
        }
    }

    private void entry(Row row, ObjectNode entries) {
        String id = row.cell(idColumn);
        Integer earlier = id.isEmpty() ? null : lines.putIfAbsent(id, row.line());
        if (id.isEmpty()) {
            note(row, "this row has no id; give it one, or remove the row");
        } else if (earlier != null) {
            note(row, "the id " + Words.quote(id) + " is already on line " + earlier + "; join the two rows");
        } else if (!columns.isEmpty()
                && row.cells().stream().filter(cell -> !cell.isEmpty()).count() == 1) {
            note(row, "this row has nothing but an id; fill it in or, if it is a remark, remove it");
        }
        ObjectNode entry = entries.putObject(id);
        for (int i = 0; i < row.cells().size(); i++) {
            if (i == idColumn || row.cell(i).isEmpty() || isRemarks(i)) {
                continue;
            }
            Column column = columns.get(i);
            if (column == null) {
                note(row, "cell " + (i + 1) + " has no heading; add one, or put quotes around text with a separator");
                return;
            }
            try {
                column.fill(entry, "column " + Words.quote(headings.cell(i)), row.cell(i));
            } catch (InvalidConfiguration e) {
                note(row, e.reasons().get(0));
            }
        }
    }

    private boolean isRemarks(int column) {
        return headings.cell(column).startsWith("#");
    }

    private void note(Row row, String text) {
        reasons.add(Document.place(name, row.line()) + text);
    }

    private void refuseIfFaulty() throws InvalidConfiguration {
        if (!reasons.isEmpty()) {
            throw new InvalidConfiguration(reasons);
        }
    }
}
