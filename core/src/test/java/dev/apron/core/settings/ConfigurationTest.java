package dev.apron.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.apron.config.model.Model;
import dev.apron.core.processing.Desk;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
    @Test
    void whatIsWrittenReadsBackTheSame() throws Exception {
        Configuration configuration = Desk.read(Desk.yaml(
                "acme tariff: standard",
                "acme rateLimit: 200/s",
                "acme retention: 90d",
                "air formats: {FWB: FWB/16, FHL: FHL/4}",
                "air rules: {PARTY: off}",
                "air outbound: {api: {type: tray, rateLimit: 50/m, envelope: {type: type-b, address: FRAFMXA}}, answers: {type: tray, when: {type: [FNA, FMA]}, fallback: api}}",
                "routes: [{id: houses, when: {to: [air], type: [FHL], destination: [JFK]}, copyTo: [handler]}]",
                "tariffs: {standard: {currency: EUR, sent: {perMessage: 0.05}, delivered: {perMessage: 0.02}}}"));
        String yaml = Model.of(Configuration.class, List.of(Desk.Tray.class), Configuration::problems)
                .yaml(configuration);

        assertThat(Desk.read(yaml)).isEqualTo(configuration);
        assertThat(configuration.partners().get("acme").rateLimit().perSecond()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "bolt awbPrefixes: ['020'] | 020 already belongs to bolt",
                "bolt awbPrefixes: [20] | write three digits",
                "bolt tariff: gold | there is no tariff \"gold\"",
                "bolt rateLimit: 0/s | is not a rate",
                "bolt acceptsFrom: acne | did you mean \"acme\"",
                "bolt rules: {AWB_CHECKDIGIT: reject} | did you mean \"AWB_CHECK_DIGIT\"",
                "bolt formats: {FWB: XFSU} | FWB cannot be converted to XFSU",
                "bolt formats: {FBW: FWB/16} | FBW cannot be converted",
                "bolt formats: {FWB/17: FWB/16} | without a version",
                "bolt inbound: {a: {type: tray, path: x}, b: {type: tray, path: x}} | the tray x is already used by bolt/a",
                "bolt inbound: {'a/b': {type: tray}} | cannot be an id",
                "bolt outbound: {a: {type: tray}, b: {type: tray}} | only one can be the default",
                "bolt outbound: {a: {type: tray, when: {type: FWB}}} | take it off one",
                "bolt outbound: {a: {type: tray, fallback: b}} | there is no endpoint \"b\"",
                "bolt outbound: {a: {type: tray, fallback: a}} | lead back to a",
                "bolt outbound: {a: {type: tray, envelope: {type: type-b, address: FRA}}} | is not a Type B address",
                "routes: [{id: r, when: {not: {to: nobody}}, copyTo: air}] | there is no partner \"nobody\"",
                "routes: [{id: r, when: {type: 'FWB, FHL'}, copyTo: air}] | write several as a list",
                "routes: [{id: r, copyTo: handlr}] | did you mean \"handler\"",
                "routes: [{id: r, redirectTo: FRAFMZZ}] | no partner with the id or address",
                "routes: [{id: r}] | add copyTo or redirectTo"
            })
    void aFaultIsRefusedWithItsLineAndRemedy(String setting, String text) {
        assertThatThrownBy(() -> Desk.read(Desk.yaml(setting)))
                .hasMessageMatching("apron.yaml:\\d+.*")
                .hasMessageContaining(text);
    }

    @ParameterizedTest
    @CsvSource({
        "fraff10, FRAFF10 already belongs to acme",
        "HDQAPXH, already belongs to the hub",
        "REUAGT87ACME*, already belongs to acme",
        "MUC????, neither lies inside the other",
        "A*B*, more than one *"
    })
    void anAddressHasOneOwner(String address, String text) {
        assertThatThrownBy(() -> Desk.read(Desk.COMMUNITY.replace("MUCFF20", "'" + address + "'")))
                .hasMessageContaining(text);
    }

    @Test
    void anEndpointMayNotWriteWhereASourceReads() {
        assertThatThrownBy(() -> Desk.read(Desk.yaml(
                        "acme outbound: {out: {type: tray, path: x}}", "bolt inbound: {in: {type: tray, path: x}}")))
                .hasMessageContaining("the tray x is read by bolt/in");
    }

    @Test
    void oneClashIsFoundAmongFiveThousandPartners() {
        StringBuilder yaml = new StringBuilder("partners:\n");
        for (int i = 0; i < 5000; i++) {
            String airline = i < 1000 ? ", '?????" + Integer.toString(36 + i, 36) + "'" : "";
            yaml.append("  p%d: {addresses: ['REUAGT87P%04d*', 'FRA%04d'%s]}\n".formatted(i, i, i, airline));
        }

        assertThatThrownBy(() -> Desk.read(yaml + "  late: {addresses: ['REUAGT8?P4711/FRA01']}\n"))
                .hasMessageMatching(".*overlaps REUAGT87P4711\\* of p4711.*");
    }
}
