package dev.apron.formats.imp;

import dev.apron.formats.Ascii;
import dev.apron.formats.Content;
import dev.apron.formats.Finding;
import dev.apron.formats.LineCursor;
import dev.apron.formats.Loss;
import dev.apron.formats.Messages;
import dev.apron.formats.Reading;
import dev.apron.formats.Summary;
import dev.apron.formats.Writing;
import dev.apron.formats.imp.grammar.Findings;
import dev.apron.formats.imp.grammar.Layout;
import dev.apron.formats.model.Answer;
import dev.apron.formats.model.HouseList;
import dev.apron.formats.model.ShipmentStatus;
import dev.apron.formats.model.StatusReport;
import dev.apron.formats.model.Summaries;
import dev.apron.formats.model.Waybill;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads and writes Cargo-IMP text. Thread-safe. */
public final class Imp {
    /** Types that are carried as text, and of which only the shipment is read. */
    private static final Set<String> SUMMARISED = Set.of("FZB", "CSN");

    private static final Pattern VERSION = Pattern.compile("\\d{1,3}");

    private Imp() {}

    /** Whether {@link #read} understands messages with this identifier, such as {@code FWB}. */
    public static boolean knows(String type) {
        return Kind.of(type) != null || SUMMARISED.contains(type);
    }

    /** The versions in which a type is written, oldest first. There are none for a type that has no versions. */
    public static List<String> versions(String type) {
        Kind kind = Kind.of(type);
        return kind == null
                ? List.of()
                : IntStream.rangeClosed(Math.max(1, kind.oldest), kind.newest)
                        .mapToObj(Integer::toString)
                        .toList();
    }

    /** Reads text that begins at its identifier line, or at blank lines before that. Findings count from firstLine. */
    public static Reading read(String text, int firstLine) {
        return read(text, firstLine, Messages.MAX_LINES);
    }

    /** The same, leaving a text unread that has more lines than this, or four times as many fields. */
    public static Reading read(String text, int firstLine, int mostLines) {
        Findings findings = new Findings();
        LineCursor lines = atIdentifier(text, firstLine);
        Identifier identifier = Identifier.of(lines.content());
        String type = identifier.type();
        if (!lines.text().startsWith(type, lines.from())) {
            findings.warn("LOWER_CASE", lines.number(), 1, "The message is in lower case; send it in capitals.");
            lines = atIdentifier(capitals(text), firstLine);
        }
        Kind kind = Kind.of(type);
        if (kind == null) {
            return untyped(text, identifier, lines.number(), findings);
        }
        if (isTooLong(text, mostLines)) {
            return unread(text, kind, identifier, mostLines);
        }
        Layout layout = layout(kind, identifier, lines, findings);
        Content content =
                kind.content == Answer.class ? Answers.read(layout, lines, findings) : layout.read(lines, findings);
        if (content instanceof StatusReport report && lacksStatus(report)) {
            findings.error(
                    "SEGMENT_MISSING",
                    lines.number() - 1,
                    0,
                    "A shipment has neither a status line nor OSI, so the message may be cut off; send it in full.");
        }
        return new Reading(Summaries.of(content, type, identifier.version()), content, findings.inOrder());
    }

    /**
     * Writes content as the given type and version, or the newest version where none is given. Lines end in CR LF. What
     * is written reads back with no error, but for a wrong check digit, which is never corrected.
     */
    public static Writing write(Content content, String type, @Nullable String version) {
        Kind kind = Kind.of(type);
        if (kind == null) {
            return new Writing.Refused("Apron does not write " + Ascii.quote(type) + "; choose a type such as FWB.");
        }
        if (!kind.content.isInstance(content)) {
            return new Writing.Refused(
                    "This kind of message cannot become " + type + "; choose a type of its own kind.");
        }
        int number =
                version == null ? kind.newest : VERSION.matcher(version).matches() ? Integer.parseInt(version) : -1;
        if (kind.newest == 0 && number > 0) {
            // Some partners put a version on the types that have none. It changes nothing but the first line.
            Writing plain = write(content, type, null);
            return plain instanceof Writing.Written written
                    ? new Writing.Written(
                            type + "/" + number + written.text().substring(type.length()), written.losses())
                    : plain;
        }
        if (!kind.has(number)) {
            return new Writing.Refused("Apron does not write that version of " + type + "; choose one of "
                    + String.join(", ", versions(type)) + ".");
        }
        Layout layout = kind.layout(number);
        List<Loss> losses = new ArrayList<>();
        return checked(
                content instanceof Answer answer
                        ? Answers.write(layout, answer)
                        : layout.write(Preparation.of(content, number, losses), losses));
    }

    /** Whatever combination of values a description did not foresee, a faulty message does not leave. */
    private static Writing checked(Writing writing) {
        if (writing instanceof Writing.Written written) {
            Reading reading = read(written.text(), 1);
            for (Finding finding : reading.findings()) {
                if (finding.isError() && !finding.code().equals(Layout.CHECK_DIGIT)) {
                    return new Writing.Refused("The converted message would be faulty. " + finding.text());
                }
            }
            return new Writing.Written(written.text(), written.losses(), reading);
        }
        return writing;
    }

    private static boolean isTooLong(String text, int mostLines) {
        return text.length() > mostLines
                && (text.lines().count() > mostLines
                        || text.chars().filter(c -> c == '/').count() > 4L * mostLines);
    }

    /** A waybill or a house list names its one shipment at the top, and can still be routed by it. */
    private static Reading unread(String text, Kind kind, Identifier identifier, int mostLines) {
        Summary named = kind.content == Waybill.class || kind.content == HouseList.class
                ? Answers.named(text.strip().lines().limit(2).toList(), identifier.type(), identifier.version())
                : null;
        String problem = "The message has over " + mostLines + " lines or " + 4 * mostLines
                + " fields, and was not read; send it in smaller pieces.";
        return new Reading(
                named != null ? named : Summary.of(identifier.type(), identifier.version()),
                new Content.Text(text),
                List.of(Finding.error("MESSAGE_TOO_LONG", 0, 0, problem)));
    }

    /** A newer status code in a layout of its own is an unknown segment. */
    private static boolean lacksStatus(StatusReport report) {
        for (ShipmentStatus shipment : report.shipments()) {
            if (shipment.events().isEmpty()
                    && shipment.customs().isEmpty()
                    && shipment.remarks().isEmpty()) {
                return report.unknown().isEmpty();
            }
        }
        return false;
    }

    private static LineCursor atIdentifier(String text, int firstLine) {
        LineCursor lines = new LineCursor(text, text.startsWith("\ufeff") ? 1 : 0, firstLine);
        lines.nextFilled();
        return lines;
    }

    private static String capitals(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = Ascii.upper(chars[i]);
        }
        return new String(chars);
    }

    private static Layout layout(Kind kind, Identifier identifier, LineCursor line, Findings findings) {
        int version = identifier.version() == null ? kind.newest : Integer.parseInt(identifier.version());
        Layout layout = kind.layout(version);
        if (!identifier.isExact()) {
            findings.warn(
                    "IDENTIFIER",
                    line.number(),
                    1,
                    Ascii.quote(line.content()) + " was read as " + layout.name() + "; write just that on this line.");
        } else if (kind.oldest > 0 && (identifier.version() == null || !kind.has(version))) {
            findings.warn(
                    "VERSION_UNKNOWN",
                    line.number(),
                    4,
                    "The version is missing or unknown, so this was read as " + layout.name() + "; send one from "
                            + kind.oldest + " to " + kind.newest + ".");
        }
        return layout;
    }

    private static Reading untyped(String text, Identifier identifier, int line, Findings findings) {
        Summary summary = Summary.of(null, null);
        if (SUMMARISED.contains(identifier.type())) {
            List<String> lines = text.strip().lines().limit(2).toList();
            Summary named = Answers.named(lines, identifier.type(), identifier.version());
            summary = named != null ? named : Summary.of(identifier.type(), identifier.version());
        } else {
            findings.error(
                    "MESSAGE_TYPE_UNKNOWN", line, 1, "This is no Cargo-IMP type; start with one such as FWB/16.");
        }
        return new Reading(summary, new Content.Text(text), findings.inOrder());
    }
}
