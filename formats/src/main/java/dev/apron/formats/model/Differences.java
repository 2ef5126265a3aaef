package dev.apron.formats.model;

import dev.apron.formats.Loss;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the losses of a writing by comparing what was meant with what a reader will get. */
public final class Differences {
    private static final Pattern VITAL = Pattern.compile(
            "(?:^|\\.)(?:awb|pieces|totalPieces|shippersCount|grossWeight|chargeableWeight|weight\\.\\w+|customs|customsOrigin"
                    + "|customsValue|customsReference|handlingCodes|hsCodes?)(?:$|[.\\[])|^houses\\[\\d+]\\.number$");

    private final List<Loss> losses = new ArrayList<>();

    private Differences() {}

    /** Whether the value is one that may never be dropped, changed or made up. */
    public static boolean isVital(Loss loss) {
        return VITAL.matcher(loss.path()).find();
    }

    public static List<Loss> between(@Nullable Object meant, @Nullable Object written) {
        Differences differences = new Differences();
        differences.compare("", meant, written);
        return differences.losses;
    }

    private void compare(String path, @Nullable Object meant, @Nullable Object written) {
        if (!Objects.equals(meant, written)) {
            unequal(path, meant, written);
        }
    }

    private void unequal(String path, @Nullable Object meant, @Nullable Object written) {
        Object either = Objects.requireNonNull(meant == null ? written : meant);
        if (meant instanceof GoodsItem before && written instanceof GoodsItem after && isRelabelled(before, after)) {
            losses.add(Loss.dropped(path, before.consolidation() == null ? "the mark NG" : "the mark NC"));
            compare(path + ".serviceCode", before.serviceCode(), after.serviceCode());
        } else if (either instanceof Record) {
            records(path, Shape.of(either.getClass()), meant, written);
        } else if (either instanceof List<?>) {
            lists(
                    path,
                    meant instanceof List<?> list ? list : List.of(),
                    written instanceof List<?> list ? list : List.of());
        } else if (isAbsent(meant) != isAbsent(written)) {
            losses.add(isAbsent(meant) ? Loss.assumed(path, String.valueOf(written)) : Loss.dropped(path, either));
        } else if (!isAbsent(meant) && !isSame(meant, written)) {
            losses.add(Loss.shortened(path, either));
        }
    }

    private void records(String path, Shape shape, @Nullable Object meant, @Nullable Object written) {
        @Nullable Object[] before = meant == null ? shape.emptyValues() : shape.values(meant);
        @Nullable Object[] after = written == null ? shape.emptyValues() : shape.values(written);
        for (int i = 0; i < before.length; i++) {
            String name = shape.names().get(i);
            if (!name.equals("unknown") && !Objects.equals(before[i], after[i])) {
                unequal(path.isEmpty() ? name : path + "." + name, before[i], after[i]);
            }
        }
    }

    /** While one list is the longer, an item that lost something is taken for one that has no partner. */
    private void lists(String path, List<?> meant, List<?> written) {
        int w = 0;
        for (int m = 0; m < meant.size(); m++) {
            int mark = losses.size();
            String at = path + "[" + m + "]";
            compare(at, meant.get(m), w < written.size() ? written.get(w) : null);
            if (losses.size() > mark && meant.size() - m > written.size() - w) {
                losses.subList(mark, losses.size()).clear();
                compare(at, meant.get(m), null);
            } else {
                w++;
            }
        }
        for (; w < written.size(); w++) {
            compare(path + "[" + w + "]", null, written.get(w));
        }
    }

    private static boolean isRelabelled(GoodsItem meant, GoodsItem written) {
        return (meant.description() != null && isSame(meant.description(), written.consolidation()))
                || (meant.consolidation() != null && isSame(meant.consolidation(), written.description()));
    }

    private static boolean isAbsent(@Nullable Object value) {
        return value == null || value.equals(false) || (value instanceof String text && text.isBlank());
    }

    private static boolean isSame(@Nullable Object meant, @Nullable Object written) {
        if (meant instanceof BigDecimal before && written instanceof BigDecimal after) {
            return before.compareTo(after) == 0;
        }
        return meant instanceof String before
                && written instanceof String after
                && before.strip().equalsIgnoreCase(after.strip());
    }
}
