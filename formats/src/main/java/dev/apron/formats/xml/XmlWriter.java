package dev.apron.formats.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.formats.Ascii;
import dev.apron.formats.Content;
import dev.apron.formats.Finding;
import dev.apron.formats.Loss;
import dev.apron.formats.Messages;
import dev.apron.formats.Reading;
import dev.apron.formats.Writing;
import dev.apron.formats.model.Answer;
import dev.apron.formats.model.Differences;
import dev.apron.formats.model.Records;
import dev.apron.formats.model.Unknown;
import java.util.ArrayList;
import java.util.List;

/** Writes one document, and refuses if it would lose what must not be lost. */
final class XmlWriter {
    private XmlWriter() {}

    static Writing write(DocumentType type, Content content, XmlEnvelope header) {
        Element root = new Element(type.root(), null, 0, 0);
        List<Finding> findings = new ArrayList<>();
        Binding xml = Binding.writing(root, findings);
        String version = XmlEnvelope.bind(xml, header, type.purpose()).version();
        Content written;
        try {
            written = type.bind(xml, content);
        } catch (Binding.TooLarge e) {
            return new Writing.Refused("As " + type + " the message would be too large; send it in smaller pieces.");
        }
        for (Finding finding : findings) {
            if (finding.isError()) {
                return new Writing.Refused("The " + type + " would be incomplete: " + finding.text());
            }
        }
        List<Loss> losses = losses(content, written);
        for (Loss loss : losses) {
            if (Differences.isVital(loss)) {
                return new Writing.Refused(
                        type + " cannot carry " + loss.path() + " (" + Ascii.quote(loss.value()) + ") unchanged; "
                                + (type == DocumentType.XFHL
                                        ? "choose XFZB, which holds more."
                                        : "correct the message or choose another format."));
            }
        }
        List<Unknown> unknowns = Unknown.in(content);
        return unknowns.isEmpty()
                ? new Writing.Written(
                        Printer.document(root, type.namespace()),
                        List.copyOf(losses),
                        new Reading(Subjects.of(type, version, written, root), written, List.of()))
                : withUnknowns(type, root, unknowns, losses);
    }

    /** Positions go by order, so after an edit an unknown part could land where it says something else. It must not. */
    private static Writing withUnknowns(DocumentType type, Element root, List<Unknown> unknowns, List<Loss> losses) {
        String text = Printer.document(root, type.namespace());
        List<Unknown> dropped = unknowns;
        if (unknowns.stream().anyMatch(unknown -> CargoXml.keeps(type.name(), unknown))) {
            List<Unknown> unplaced = Leftovers.restore(root, unknowns);
            String restored = Printer.document(root, type.namespace());
            if (restored.length() > Messages.MAX_BYTES || meaning(restored).equals(meaning(text))) {
                text = restored;
                dropped = unplaced;
            }
        }
        for (Unknown unknown : dropped) {
            if (unknown.family() == Unknown.Family.XML && CargoXml.isVital(unknown)) {
                return new Writing.Refused(Leftovers.path(unknown)
                        + " has lost its place, and must not be dropped; send the message unchanged.");
            }
            losses.add(Loss.dropped("unknown." + Leftovers.path(unknown), unknown.text()));
        }
        return new Writing.Written(text, List.copyOf(losses));
    }

    /** The typed values of a document, and whether it lacks any that it needs. */
    private static List<Object> meaning(String document) {
        Reading reading = XmlReader.read(document.getBytes(UTF_8), 1).reading();
        Content content = reading.content();
        return List.of(
                content instanceof Content.Text ? content : Records.with((Record) content, "unknown", List.of()),
                reading.findings().stream()
                        .anyMatch(finding -> finding.isError() && finding.code().equals(Binding.MISSING)));
    }

    /** What an answer says of the answered message is only there to identify it. */
    private static List<Loss> losses(Content meant, Content written) {
        if (!(meant instanceof Answer answer)) {
            return Differences.between(meant, written);
        }
        return Differences.between(answer.with(Answer::about, null), ((Answer) written).with(Answer::about, null));
    }
}
