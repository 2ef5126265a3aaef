package dev.apron.formats.convert;

import dev.apron.formats.Loss;
import dev.apron.formats.Reading;
import java.util.List;

/** What became of a message that was to be converted. */
public sealed interface Conversion {

    /**
     * The message in the target format.
     *
     * @param messages each in UTF-8 and without an envelope. There are several where the target holds less than the
     *     source: an XFZB has one house, and an XFSU one shipment
     * @param losses every value that was dropped, shortened or assumed
     * @param readings for each message the summary and content that a reader will get, or none if they are not known
     */
    record Converted(List<byte[]> messages, List<Loss> losses, List<Reading> readings) implements Conversion {}

    /** Nothing was written, since it would be false or incomplete. The reason names cause and remedy. */
    record Refused(String reason) implements Conversion {}
}
