package dev.apron.store.cluster.spark;

import dev.apron.core.journal.Decoder;
import dev.apron.core.journal.Encoder;
import dev.apron.core.sql.Column;
import dev.apron.core.sql.Row;
import dev.apron.core.sql.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Many rows of one table, which Cassandra stores as one. {@code dev.apron.spark.Block} reads the same format.
 *
 * <p>Format 1 is two runs of an {@link Encoder}'s values. The <em>keys</em> have four numbers a row: its number in its
 * source, its part plus one, its version, and the length of its cells. The <em>cells</em> have each row's values in the
 * order of the columns: a text or a decimal as text, a list as texts, and a time in microseconds, an integer or a boolean
 * as an optional number. Rows do not depend on each other, so they can be copied without being understood.
 */
final class Block {
    /** A block is closed once it has this many bytes. */
    static final int FULL = 256 << 10;

    /** The characters of a value, or of a whole list. More is cut off, so that any row fits one write to Cassandra. */
    static final int LONGEST = 1 << 17;

    private static final int FORMAT = 1;

    /** @param number the sequence number of the row's message, or its place in an import */
    record Key(long number, int part, long version) {}

    /** Hears of a stored row, whose cells lie in the stored bytes at this place. */
    interface Visitor {
        void row(Key key, int from, int length) throws IOException;
    }

    private final Table table;
    private final Encoder keys = new Encoder(1 << 9);
    private final Encoder cells = new Encoder(1 << 12);

    Block(Table table) {
        this.table = table;
    }

    /** All that a reader must know: the format, and then a line for each table, such as {@code usage id:ID time:TIME}. */
    static String layout() {
        StringBuilder layout = new StringBuilder().append(FORMAT);
        for (Table table : Table.values()) {
            layout.append('\n').append(table);
            table.columns()
                    .forEach(column ->
                            layout.append(' ').append(column.name()).append(':').append(column.type()));
        }
        return layout.toString();
    }

    static void visit(byte[] keys, Visitor visitor) throws IOException {
        Decoder in = new Decoder(keys);
        int from = 0;
        while (in.hasMore()) {
            Key key = new Key(in.number(), in.count() - 1, in.number());
            int length = in.count();
            visitor.row(key, from, length);
            from += length;
        }
    }

    Table table() {
        return table;
    }

    void add(long number, Row row) {
        int start = cells.size();
        List<Column> columns = table.columns();
        for (int i = 0; i < columns.size(); i++) {
            write(columns.get(i).type(), row.values()[i]);
        }
        keys.number(number).number(row.part() + 1L).number(row.version()).number(cells.size() - start);
    }

    void copy(Key key, byte[] stored, int from, int length) {
        cells.copy(stored, from, length);
        keys.number(key.number()).number(key.part() + 1L).number(key.version()).number(length);
    }

    int size() {
        return keys.size() + cells.size();
    }

    ByteBuffer keys() {
        return ByteBuffer.wrap(keys.toBytes());
    }

    ByteBuffer cells() {
        return ByteBuffer.wrap(cells.toBytes());
    }

    private void write(Column.Type type, @Nullable Object value) {
        if (value == null) {
            cells.number(0);
            return;
        }
        switch (type) {
            case ID, TEXT -> cells.text(cut(value.toString()));
            case DECIMAL -> cells.text(((BigDecimal) value).toPlainString());
            case TEXTS -> writeTexts((List<?>) value);
            case TIME, LOCAL_TIME -> cells.flag(true).time((Instant) value);
            case INTEGER -> cells.flag(true).number(((Number) value).longValue());
            case BOOLEAN -> cells.flag(true).flag((Boolean) value);
        }
    }

    private void writeTexts(List<?> texts) {
        int count = 0;
        for (int length = 0; count < texts.size(); count++) {
            length += texts.get(count).toString().length() + 1;
            if (length > LONGEST) {
                break;
            }
        }
        cells.number(count);
        for (int i = 0; i < count; i++) {
            cells.text(texts.get(i).toString());
        }
    }

    private static String cut(String text) {
        return text.length() <= LONGEST ? text : text.substring(0, LONGEST);
    }
}
