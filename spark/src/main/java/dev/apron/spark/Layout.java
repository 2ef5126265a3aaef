package dev.apron.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The columns of a table, as the hub has described them in Cassandra. */
record Layout(String name, List<String> columns, List<Kind> kinds) implements Serializable {
    static final int PRECISION = 28;
    static final int SCALE = 9;

    enum Kind {
        ID,
        TEXT,
        TEXTS,
        TIME,
        LOCAL_TIME,
        INTEGER,
        DECIMAL,
        BOOLEAN
    }

    /** From a line such as {@code usage id:ID time:TIME}. */
    static Layout parse(String line) {
        List<String> words = List.of(line.split("[ :]"));
        List<String> columns = new ArrayList<>();
        List<Kind> kinds = new ArrayList<>();
        for (int i = 1; i < words.size(); i += 2) {
            columns.add(words.get(i));
            kinds.add(Kind.valueOf(words.get(i + 1)));
        }
        return new Layout(words.get(0), columns, kinds);
    }

    /** The column by which stretches know their earliest and latest row. */
    String time() {
        return columns.get(1);
    }

    boolean takesImports() {
        return name.equals("usage");
    }

    StructType schema() {
        StructType schema = new StructType();
        for (int i = 0; i < columns.size(); i++) {
            schema = schema.add(columns.get(i), typeOf(kinds.get(i)));
        }
        return schema;
    }

    private static DataType typeOf(Kind kind) {
        return switch (kind) {
            case ID, TEXT -> DataTypes.StringType;
            case TEXTS -> DataTypes.createArrayType(DataTypes.StringType, false);
            case TIME -> DataTypes.TimestampType;
            case LOCAL_TIME -> DataTypes.TimestampNTZType;
            case INTEGER -> DataTypes.LongType;
            case DECIMAL -> DataTypes.createDecimalType(PRECISION, SCALE);
            case BOOLEAN -> DataTypes.BooleanType;
        };
    }
}
