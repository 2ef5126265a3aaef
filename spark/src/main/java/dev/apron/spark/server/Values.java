package dev.apron.spark.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import scala.collection.JavaConverters;

/** Writes values for the hub, each as a letter for its kind and then its content. */
final class Values {
    /** Of one row, which the hub has to hold in its own memory. */
    private static final int MOST_BYTES = 16 << 20;

    private Values() {}

    static byte[] of(Row row) throws IOException {
        return of(JavaConverters.seqAsJavaList(row.toSeq()));
    }

    static byte[] of(List<?> values) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (Object value : values) {
            write(out, value);
        }
        if (bytes.size() > MOST_BYTES) {
            throw new Refusal(Refusal.TOO_LARGE, "");
        }
        return bytes.toByteArray();
    }

    static void text(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static void write(DataOutputStream out, @Nullable Object value) throws IOException {
        if (value == null) {
            out.write('0');
        } else if (value instanceof Boolean truth) {
            out.write('b');
            out.writeBoolean(truth);
        } else if (value instanceof Number number) {
            writeNumber(out, number);
        } else if (value instanceof Instant time) {
            out.write('t');
            out.writeLong(time.getEpochSecond());
            out.writeInt(time.getNano());
        } else if (value instanceof LocalDateTime time) {
            out.write('c');
            text(out, time.toString());
        } else if (value instanceof LocalDate day) {
            out.write('y');
            out.writeLong(day.toEpochDay());
        } else if (value instanceof scala.collection.Seq<?> list) {
            out.write('l');
            out.writeInt(list.size());
            for (Object element : JavaConverters.seqAsJavaList(list)) {
                write(out, element);
            }
        } else if (value instanceof scala.collection.Map<?, ?> map) {
            writeMap(out, JavaConverters.mapAsJavaMap(map));
        } else if (value instanceof Row struct) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            for (int i = 0; i < struct.size(); i++) {
                fields.put(struct.schema().fieldNames()[i], struct.get(i));
            }
            writeMap(out, fields);
        } else {
            out.write('s');
            text(out, value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString());
        }
    }

    private static void writeNumber(DataOutputStream out, Number number) throws IOException {
        if (number instanceof BigDecimal decimal) {
            out.write('n');
            text(out, decimal.toPlainString());
        } else if (number instanceof Double) {
            out.write('d');
            out.writeDouble(number.doubleValue());
        } else if (number instanceof Float) {
            out.write('f');
            out.writeFloat(number.floatValue());
        } else {
            out.write('i');
            out.writeLong(number.longValue());
        }
    }

    private static void writeMap(DataOutputStream out, Map<?, ?> map) throws IOException {
        out.write('m');
        out.writeInt(map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            write(out, entry.getKey());
            write(out, entry.getValue());
        }
    }
}
