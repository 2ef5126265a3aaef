package dev.apron.bench.hub;

import dev.apron.bench.rig.Waybills;
import dev.apron.bench.rig.Waybills.Copy;
import dev.apron.bench.rig.Waybills.Template;
import dev.apron.formats.Messages;
import dev.apron.formats.convert.Conversion;
import dev.apron.formats.convert.Converter;
import dev.apron.formats.convert.Target;
import dev.apron.testkit.traffic.Community;
import dev.apron.testkit.traffic.Participant;
import dev.apron.testkit.traffic.Traffic;
import dev.apron.testkit.traffic.Transmission;
import java.net.URI;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Mixed traffic, the formats that its recipients take, and the deliveries that are due, known without asking the hub. */
final class Mixture {
    static final Community COMMUNITY = Community.of(40, 9);

    private static final List<Participant> PARTNERS = COMMUNITY.participants();
    private static final int HANDLER = PARTNERS.size();
    private static final int CUSTOMS = HANDLER + 1;

    /** One forwarder in so many sends its waybills as XFWB. */
    private static final int XML_SENDERS = 4;

    private static final Map<String, String> XML = Map.of("FWB", "XFWB", "FHL", "XFZB", "FSU", "XFSU", "FFM", "XFFM");

    /** What a third of the partners take each. */
    private static final List<Map<String, String>> FORMATS =
            List.of(Map.of(), Map.of("FWB", "FWB/17", "FHL", "FHL/5", "FSU", "FSU/15", "FFM", "FFM/7"), XML);

    /** The ends of the documents, which also show that they are whole. */
    private static final Map<String, String> ENDS = Map.of(
            "XFWB", ":Waybill>", "XFZB", ":HouseWaybill>", "XFSU", ":StatusMessage>", "XFFM", ":FlightManifest>");

    private Mixture() {}

    static Waybills messages(long seed) {
        return new Waybills(Stream.generate(new Traffic(COMMUNITY, seed)::next)
                .limit(Waybills.TEMPLATES)
                .map(Mixture::template)
                .toList());
    }

    static String configuration(URI receiver) {
        StringBuilder yaml = new StringBuilder("hub:\n  addresses: [HDQAPXH]\npartners:\n");
        for (int i = 0; i < PARTNERS.size(); i++) {
            yaml.append(HubScenario.partner(PARTNERS.get(i), URI.create(receiver.toString() + i)))
                    .append("    formats: %s\n".formatted(yaml(formatsOf(i))));
        }
        return yaml + """
                  handler: {addresses: [JFKGH01], outbound: {api: {type: http, url: "%1$s%2$d"}}}
                  customs: {addresses: [JFKCU01], outbound: {api: {type: http, url: "%1$s%3$d"}}, formats: %4$s}
                routes:
                  - {id: handling, when: {type: [FWB, FHL, FFM]}, copyTo: [handler]}
                  - {id: filing, when: {type: [FWB, FHL]}, copyTo: [customs]}
                """.formatted(receiver, HANDLER, CUSTOMS, yaml(XML));
    }

    private static Template template(Transmission message) {
        String type = message.type();
        boolean asXml = type.equals("FWB") && PARTNERS.indexOf(message.sender()) % XML_SENDERS == 0;
        String sentAs = asXml ? "XFWB" : message.text().lines().findFirst().orElseThrow();
        List<Integer> recipients = new ArrayList<>(List.of(PARTNERS.indexOf(message.recipient())));
        if (!type.equals("FSU")) {
            recipients.add(HANDLER);
        }
        if (type.equals("FWB") || type.equals("FHL")) {
            recipients.add(CUSTOMS);
        }
        List<Copy> copies = new ArrayList<>();
        for (int recipient : recipients) {
            String wanted = formatsOf(recipient).getOrDefault(type, sentAs);
            copies.add(new Copy(recipient, wanted.equals(sentAs) ? null : ENDS.getOrDefault(wanted, wanted + "\r\n")));
        }
        return Template.of(message, asXml ? xml(message) : message.typeB(), copies);
    }

    private static Map<String, String> formatsOf(int recipient) {
        return recipient == HANDLER ? Map.of() : recipient == CUSTOMS ? XML : FORMATS.get(recipient % FORMATS.size());
    }

    private static byte[] xml(Transmission waybill) {
        Conversion conversion = Converter.convert(
                Messages.read(waybill.typeB()).get(0),
                Target.parse("XFWB"),
                waybill.sentAt().toInstant(ZoneOffset.UTC));
        return ((Conversion.Converted) conversion).messages().get(0);
    }

    private static String yaml(Map<String, String> formats) {
        return formats.toString().replace("=", ": ");
    }
}
