package dev.apron.bench.soak;

import static java.util.Objects.requireNonNull;

import dev.apron.bench.transports.Transport;
import dev.apron.bench.transports.TransportsScenario;
import dev.apron.testkit.traffic.Community;
import dev.apron.testkit.traffic.Participant;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Forwarders and airlines with one transport each, and a handler that gets a converted copy of every waybill. */
final class Neighbourhood {
    static final String HANDLER = "handler";
    static final Community COMMUNITY = Community.of(5, 4);
    static final BigDecimal SENT = new BigDecimal("0.05");
    static final BigDecimal DELIVERED = new BigDecimal("0.02");

    private static final List<String> TRANSPORTS =
            List.of("http", "directory", "ftps", "mail", "sftp-server", "artemis", "sftp", "mailbox", "matip");

    private final Map<String, Correspondent> parties = new LinkedHashMap<>();

    Neighbourhood(Transport.Setting setting, Consignments tally) throws Exception {
        for (int i = 0; i < TRANSPORTS.size(); i++) {
            add(COMMUNITY.participants().get(i).id(), TRANSPORTS.get(i), setting, tally);
        }
        add(HANDLER, "amqp", setting, tally);
    }

    /** The first posts by HTTP. */
    List<Correspondent> parties() {
        return List.copyOf(parties.values());
    }

    Correspondent party(String id) {
        return requireNonNull(parties.get(id));
    }

    String configuration(int variant) {
        StringBuilder yaml = new StringBuilder("partners:\n");
        for (Participant member : COMMUNITY.participants()) {
            yaml.append("  %s: {addresses: [%s], tariff: standard, %s}\n"
                    .formatted(member.id(), member.address(), party(member.id()).channels(variant)));
        }
        return yaml + """
                  %s: {addresses: [JFKGH01], tariff: standard, formats: {FWB: XFWB}, %s}
                routes:
                  - {id: copies, when: {type: [FWB]}, copyTo: [handler]}
                tariffs:
                  standard: {currency: EUR, sent: {perMessage: %s}, delivered: {perMessage: %s}}
                """.formatted(HANDLER, party(HANDLER).channels(variant), SENT, DELIVERED);
    }

    private void add(String id, String transport, Transport.Setting setting, Consignments tally) throws Exception {
        parties.put(
                id,
                setting.site()
                        .keep(new Correspondent(id, TransportsScenario.start(transport, setting), setting, tally)));
    }
}
