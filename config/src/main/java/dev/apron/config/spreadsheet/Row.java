package dev.apron.config.spreadsheet;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.model.Document;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvSchema;

/** The cells of one row, without the blanks around them and without empty ones at the end. */
public record Row(int line, List<String> cells) {
    private static final int MOST_CELLS = 1000;
    private static final CsvMapper CSV = new CsvMapper();

    /** Reads the rows that are not empty. */
    public static final class Reader implements AutoCloseable {
        private final String name;
        private final JsonParser parser;

        Reader(String name, String text, char separator) {
            this(name, new StringReader(text), separator);
        }

        /** For a text of any length. */
        public Reader(String name, java.io.Reader text, char separator) {
            this.name = name;
            this.parser = CSV.reader(CsvSchema.emptySchema().withColumnSeparator(separator))
                    .createParser(text);
        }

        @Nullable
        public Row next() throws InvalidConfiguration {
            List<String> cells = new ArrayList<>();
            int line = 0;
            int empty = 0;
            try {
                for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                    if (token == JsonToken.START_ARRAY) {
                        line = parser.currentLocation().getLineNr();
                        empty = 0;
                    } else if (token == JsonToken.END_ARRAY) {
                        if (!cells.isEmpty()) {
                            return new Row(line, cells);
                        }
                    } else {
                        String cell = parser.getString().replace('\u00a0', ' ').strip();
                        if (cell.isEmpty()) {
                            empty++;
                        } else if (cells.size() + empty >= MOST_CELLS) {
                            throw new InvalidConfiguration(Document.place(name, line) + "this row has more than "
                                    + MOST_CELLS + " columns; check that it is the right file");
                        } else {
                            for (; empty > 0; empty--) {
                                cells.add("");
                            }
                            cells.add(cell);
                        }
                    }
                }
                return null;
            } catch (JacksonException e) {
                throw new InvalidConfiguration(Document.place(name, line)
                        + "the quotes in this row do not pair up; put a cell in quotes whole, and double those inside");
            }
        }

        @Override
        public void close() {
            parser.close();
        }
    }

    public String cell(int index) {
        return index < cells.size() ? cells.get(index) : "";
    }
}
