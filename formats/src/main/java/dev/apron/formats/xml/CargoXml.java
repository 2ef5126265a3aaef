package dev.apron.formats.xml;

import dev.apron.formats.Content;
import dev.apron.formats.Loss;
import dev.apron.formats.Messages;
import dev.apron.formats.Reading;
import dev.apron.formats.Writing;
import dev.apron.formats.model.HouseList;
import dev.apron.formats.model.Records;
import dev.apron.formats.model.StatusReport;
import dev.apron.formats.model.Unknown;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads and writes Cargo-XML. Thread-safe. */
public final class CargoXml {
    private static final int MAX_TOTAL_LENGTH = 2 * Messages.MAX_BYTES;
    private static final String REGULATED = "(?:Customs(?:Note|Procedure|Amount)|Security|Dangerous|Hazard)";
    private static final Pattern VITAL_ELEMENT = Pattern.compile("(?i)" + REGULATED + "|/MasterConsignment$");
    private static final Pattern VITAL_INSIDE = Pattern.compile("(?i)<[\\w:]{0,60}" + REGULATED);
    private static final Pattern VITAL_ATTRIBUTE = Pattern.compile("(?i)Measure/@unitCode$|CustomsAmount/@currencyID$");

    /** A document's header, and all else that was read. */
    public record Read(XmlEnvelope header, Reading reading) {}

    private CargoXml() {}

    /** The version in which a type such as {@code XFWB} is written. */
    public static String version(String type) {
        return DocumentType.valueOf(type).version();
    }

    /** Reads bytes that begin with the document. Findings count from firstLine. No input makes this throw. */
    public static Read read(byte[] bytes, int firstLine) {
        return XmlReader.read(bytes, firstLine);
    }

    /**
     * Writes content as a type such as {@code XFWB}: one document, or one for each house of an XFZB and each shipment of
     * an XFSU. A date without its year is dropped; the converter completes such dates first.
     */
    public static List<Writing> write(Content content, String type, Dispatch dispatch) {
        DocumentType document = DocumentType.standingFor(type);
        Content empty = document == null ? null : document.empty();
        if (document == null || empty == null || empty.getClass() != content.getClass()) {
            return List.of(new Writing.Refused("This message cannot be written as " + type + "; choose another type."));
        }
        List<? extends Content> parts = parts(document, content);
        long length = 0;
        List<Writing> writings = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Writing writing = XmlWriter.write(document, parts.get(i), dispatch.header(document, content, i));
            length +=
                    writing instanceof Writing.Written written ? written.text().length() : 0;
            if (writing instanceof Writing.Refused) {
                return List.of(writing);
            } else if (length > MAX_TOTAL_LENGTH) {
                return List.of(new Writing.Refused(
                        "As " + type + " this would pass 16 MiB in all; send it in smaller pieces."));
            }
            writings.add(i > 0 && writing instanceof Writing.Written written ? renumbered(written, i) : writing);
        }
        return writings;
    }

    /**
     * Prepares content that was read from Cargo-XML for a target of any family. What is unknown, yet has a place in the
     * model near its own, is moved there, and the move is added to the losses.
     */
    public static Content portable(Content content, String type, List<Loss> losses) {
        List<Unknown> unknown = Unknown.in(content);
        if (unknown.stream().allMatch(one -> one.family() != Unknown.Family.XML || keeps(type, one))) {
            return content;
        }
        Content moved = content instanceof HouseList list ? HouseNotes.moved(list, losses) : content;
        List<Unknown> plain = Unknown.in(moved).stream()
                .map(one -> one.family() == Unknown.Family.XML ? one.with(Unknown::position, Leftovers.path(one)) : one)
                .toList();
        return (Content) Records.with((Record) moved, "unknown", plain);
    }

    /** Whether something unknown came from a document of this type, and so is written back into one. */
    public static boolean keeps(String type, Unknown unknown) {
        return Stream.of(DocumentType.values())
                .anyMatch(document ->
                        document.name().equals(type) && unknown.position().startsWith(document.root() + "/"));
    }

    /** Whether a message would be false without this unknown part: customs or security data, a unit, or a deletion. */
    public static boolean isVital(Unknown unknown) {
        String path = Leftovers.path(unknown);
        if (path.endsWith("/PurposeCode")) {
            return !unknown.text().matches("(?i)creation|update|response");
        }
        return path.contains("/@")
                ? VITAL_ATTRIBUTE.matcher(path).find()
                : VITAL_ELEMENT.matcher(path).find()
                        || VITAL_INSIDE.matcher(unknown.text()).find();
    }

    private static List<? extends Content> parts(DocumentType type, Content content) {
        if (type == DocumentType.XFZB
                && content instanceof HouseList list
                && list.houses().size() > 1) {
            return split(
                    list.houses(),
                    list.unknown(),
                    (house, unknown) -> new HouseList(
                            list.awb(), list.origin(), list.destination(), list.quantity(), List.of(house), unknown));
        }
        if (content instanceof StatusReport report && report.shipments().size() > 1) {
            return split(
                    report.shipments(),
                    report.unknown(),
                    (shipment, unknown) -> new StatusReport(List.of(shipment), unknown));
        }
        return List.of(content);
    }

    /** The unknowns go with the first part, so that each is reported once. */
    private static <P> List<Content> split(
            List<P> parts, List<Unknown> unknown, BiFunction<P, List<Unknown>, Content> make) {
        return IntStream.range(0, parts.size())
                .mapToObj(i -> make.apply(parts.get(i), i == 0 ? unknown : List.of()))
                .toList();
    }

    private static Writing renumbered(Writing.Written written, int index) {
        return new Writing.Written(
                written.text(),
                written.losses().stream()
                        .map(loss -> new Loss(
                                loss.kind(),
                                loss.path().replaceFirst("^(\\w+)\\[0]", "$1[" + index + "]"),
                                loss.value()))
                        .toList(),
                written.reading());
    }
}
