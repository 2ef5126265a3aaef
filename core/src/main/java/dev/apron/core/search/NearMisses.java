package dev.apron.core.search;

import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.View;
import dev.apron.formats.AwbNumber;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The numbers that a caller may have meant. */
public final class NearMisses {
    private NearMisses() {}

    /** Those that the messages name, as far as the partner may know. Staff are no partner. */
    public static List<AwbNumber> in(List<MessageRecord> messages, AwbNumber awb, @Nullable String partner) {
        return messages.stream()
                .flatMap(message -> View.summaries(message, partner).stream())
                .flatMap(summary -> summary.awbs().stream())
                .filter(of(awb)::contains)
                .distinct()
                .toList();
    }

    /** Those with one other digit, or with two neighbours swapped. */
    public static Set<AwbNumber> of(AwbNumber awb) {
        String digits = awb.prefix() + awb.serial();
        Set<AwbNumber> misses = new LinkedHashSet<>();
        for (int i = 0; i < digits.length(); i++) {
            for (char digit = '0'; digit <= '9'; digit++) {
                misses.add(number(digits.substring(0, i) + digit + digits.substring(i + 1)));
            }
            if (i > 0) {
                misses.add(number(digits.substring(0, i - 1)
                        + digits.charAt(i)
                        + digits.charAt(i - 1)
                        + digits.substring(i + 1)));
            }
        }
        misses.remove(awb);
        return misses;
    }

    private static AwbNumber number(String digits) {
        return new AwbNumber(digits.substring(0, 3), digits.substring(3));
    }
}
