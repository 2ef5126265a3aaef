package dev.apron.app.cli.messages;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Bytes as their codes, for what is not in the character set that it should be in. */
final class HexView {
    private static final int WIDTH = 16;

    private HexView() {}

    /** Each has the offset, the codes, and those bytes that are printable ASCII. */
    static Stream<String> lines(byte[] bytes) {
        return IntStream.iterate(0, at -> at < bytes.length, at -> at + WIDTH).mapToObj(at -> {
            int end = Math.min(bytes.length, at + WIDTH);
            return String.format(
                    Locale.ROOT,
                    "%8d  %-47s  %s",
                    at,
                    HexFormat.ofDelimiter(" ").formatHex(bytes, at, end),
                    new String(bytes, at, end - at, ISO_8859_1).replaceAll("[^ -~]", "."));
        });
    }
}
