package dev.apron.store.embedded.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.core.sql.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file in the making: one row group, not compressed beyond its encodings. It can be written as it stands, and go on
 * growing. Integers and times have Parquet's types for them. All else is text, which {@link #reading} turns back.
 */
public final class ParquetFile {
    /** Between the items of a list. */
    static final char SEPARATOR = '\u001F';

    private static final byte[] MAGIC = "PAR1".getBytes(UTF_8);

    /** Rows are encoded column by column, in groups that stay in the processor's cache. It divides a page. */
    private static final int GROUP = 64;

    private final List<Chunk> chunks;
    private final @Nullable Object[][] waiting = new Object[GROUP][];
    private int count;
    private long rows;

    public ParquetFile(List<Column> columns) {
        chunks = columns.stream().map(ParquetFile::chunk).toList();
    }

    /** The expression in DuckDB's SQL that gives a column its true type. */
    public static String reading(Column column) {
        String name = '"' + column.name() + '"';
        return switch (column.type()) {
            case ID, TEXT, TIME, INTEGER -> name;
            // DuckDB has one type for both kinds of time, so this rarer one tells an answer that it has no zone.
            case LOCAL_TIME -> "CAST(" + name + " AS TIMESTAMP_S)";
            case TEXTS ->
                "CASE WHEN %1$s = '' THEN [] ELSE string_split(%1$s, chr(%2$s)) END".formatted(name, (int) SEPARATOR);
            case DECIMAL -> "CAST(" + name + " AS DECIMAL(28, 9))";
            case BOOLEAN -> name + " = 'true'";
        };
    }

    /** The array must not change afterwards. */
    public void add(@Nullable Object[] values) {
        waiting[count++] = values;
        if (++rows % GROUP == 0) {
            encode();
        }
    }

    public long rows() {
        return rows;
    }

    /** About the memory that its values take. */
    public long weight() {
        long weight = 0;
        for (Chunk chunk : chunks) {
            weight += chunk.weight();
        }
        return weight;
    }

    /** Does not sync. */
    public void writeTo(Path path) throws IOException {
        encode();
        Bytes file = new Bytes().add(MAGIC, 0, MAGIC.length);
        List<Struct> schema =
                new ArrayList<>(List.of(new Struct().text(4, "rows").i32(5, chunks.size())));
        List<Struct> columns = new ArrayList<>();
        for (Chunk chunk : chunks) {
            schema.add(chunk.schema());
            columns.add(chunk.writeTo(file, rows));
        }
        int end = file.size();
        Struct group =
                new Struct().structs(1, columns).i64(2, end - MAGIC.length).i64(3, rows);
        new Struct()
                .i32(1, 1)
                .structs(2, schema)
                .i64(3, rows)
                .structs(4, rows == 0 ? List.of() : List.of(group))
                .endIn(file);
        file.int32(file.size() - end).add(MAGIC, 0, MAGIC.length);
        try (OutputStream out = Files.newOutputStream(path)) {
            file.writeTo(out);
        }
    }

    private void encode() {
        for (int column = 0; column < chunks.size(); column++) {
            chunks.get(column).add(waiting, count, column);
        }
        count = 0;
    }

    private static Chunk chunk(Column column) {
        return switch (column.type()) {
            case ID -> new Ids(column.name());
            case TIME, LOCAL_TIME, INTEGER -> new Numbers(column.name(), column.type() != Column.Type.INTEGER);
            case TEXT, TEXTS, DECIMAL, BOOLEAN -> new Words(column.name(), column.type() == Column.Type.TEXTS);
        };
    }
}
