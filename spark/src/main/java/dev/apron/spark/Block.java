package dev.apron.spark;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Reads the format that {@code dev.apron.store.cluster.spark.Block} writes and describes. */
final class Block {
    private Block() {}

    /** What all versions of a row share. */
    record Key(long number, long part) {}

    /** One version of a row, not yet unpacked. */
    record Packed(long version, ByteBuffer cells) {
        /** @param places for each column its place in the row, or -1 if it is not wanted */
        InternalRow unpack(List<Layout.Kind> kinds, int[] places, int width) {
            @Nullable Object[] values = new Object[width];
            for (int column = 0, left = width; left > 0; column++) {
                Object value = value(kinds.get(column), cells, places[column] >= 0);
                if (places[column] >= 0) {
                    values[places[column]] = value;
                    left--;
                }
            }
            return new GenericInternalRow(values);
        }
    }

    /** Adds the rows up to a number, each unless a version as new is there already. */
    static void collect(ByteBuffer keys, ByteBuffer cells, long reached, Map<Key, Packed> newest) {
        int from = cells.position();
        while (keys.hasRemaining()) {
            Key key = new Key(number(keys), number(keys));
            long version = number(keys);
            int length = (int) number(keys);
            if (key.number() <= reached) {
                newest.merge(
                        key,
                        new Packed(version, cells.slice(from, length)),
                        (one, other) -> other.version() > one.version() ? other : one);
            }
            from += length;
        }
    }

    private static @Nullable Object value(Layout.Kind kind, ByteBuffer in, boolean wanted) {
        return switch (kind) {
            case ID, TEXT -> text(in, wanted);
            case DECIMAL -> {
                UTF8String digits = text(in, wanted);
                yield digits == null
                        ? null
                        : Decimal.apply(new BigDecimal(digits.toString()), Layout.PRECISION, Layout.SCALE);
            }
            case TEXTS -> {
                @Nullable Object[] texts = new Object[(int) number(in)];
                for (int i = 0; i < texts.length; i++) {
                    texts[i] = text(in, wanted);
                }
                yield new GenericArrayData(texts);
            }
            case TIME, LOCAL_TIME, INTEGER -> number(in) == 0 ? null : Long.valueOf(number(in));
            case BOOLEAN -> number(in) == 0 ? null : Boolean.valueOf(number(in) != 0);
        };
    }

    private static @Nullable UTF8String text(ByteBuffer in, boolean wanted) {
        int length = (int) number(in) - 1;
        if (length < 0 || !wanted) {
            in.position(in.position() + Math.max(0, length));
            return null;
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return UTF8String.fromBytes(bytes);
    }

    private static long number(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
