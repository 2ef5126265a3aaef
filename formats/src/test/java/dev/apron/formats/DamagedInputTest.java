package dev.apron.formats;

import static dev.apron.formats.Samples.bytes;
import static dev.apron.formats.Samples.codes;
import static dev.apron.formats.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedInputTest {
    private static final String SIGNS = "/-.:+?'<>\"{}[],09AZ \r\n\0\1\2\3\u00ff";

    @ParameterizedTest
    @ValueSource(strings = {"envelopes", "cargo-imp", "cargo-xml", "one-record"})
    void seededDamageBreaksNothing(String family) {
        Random random = new Random(7);
        List<String> seeds = FuzzTarget.seeds(family);
        for (int round = 0; round < 500; round++) {
            StringBuilder damaged = new StringBuilder(seeds.get(round % seeds.size()));
            for (int faults = 1 + random.nextInt(3); faults > 0; faults--) {
                int at = random.nextInt(damaged.length() + 1);
                int end = Math.min(damaged.length(), at + random.nextInt(20));
                switch (random.nextInt(4)) {
                    case 0 -> damaged.delete(at, end);
                    case 1 -> damaged.insert(random.nextInt(at + 1), damaged.substring(at, end));
                    case 2 -> damaged.insert(at, SIGNS.charAt(random.nextInt(SIGNS.length())));
                    default -> damaged.setLength(random.nextInt(4) == 0 ? at : damaged.length());
                }
            }
            assertThatCode(() -> FuzzTarget.fuzzerTestOneInput(bytes(damaged.toString())))
                    .as(damaged.toString())
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void whatIsNoMessageIsNamed() {
        assertThat(codes(read(""))).containsExactly("MESSAGE_EMPTY");
        assertThat(codes(read(" \r\n"))).containsExactly("MESSAGE_EMPTY");
        assertThat(codes(read("PK\3\4\0\0"))).containsExactly("MESSAGE_BINARY");
        assertThat(codes(read("Please book four pieces."))).containsExactly("MESSAGE_TYPE_UNKNOWN");
        assertThat(codes(read(Samples.WAYBILL.replace("FWB", "FBW")))).containsExactly("MESSAGE_TYPE_UNKNOWN");
        assertThat(codes(read("\u00ff\u00feF\0W\0B\0"))).containsExactly("MESSAGE_ENCODING");
    }

    @Test
    void inputPastALimitIsRefused() {
        assertThat(codes(read("QK" + " JFKFMXA".repeat(1001) + "\n.FRAFF10\nMVT")))
                .containsExactly("TYPE_B_TOO_MANY_ADDRESSES");
        assertThat(codes(Messages.read(new byte[Messages.MAX_BYTES + 1]).get(0)))
                .containsExactly("MESSAGE_TOO_LARGE");
        assertThat(codes(read("ZCZC\nMVT\nNNNN\n".repeat(Messages.MAX_MESSAGES + 1))))
                .containsExactly("TOO_MANY_MESSAGES");
    }

    @Test
    void findingsPastTheHundredthAreSummedUp() {
        List<String> codes = codes(read("FWB/16\n" + "RTD/\n".repeat(500)));
        assertThat(codes).hasSize(101).endsWith("TOO_MANY_FINDINGS");
    }
}
