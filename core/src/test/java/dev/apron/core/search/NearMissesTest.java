package dev.apron.core.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.core.journal.MessageRecord;
import dev.apron.core.processing.Desk;
import dev.apron.formats.AwbNumber;
import java.util.List;
import org.junit.jupiter.api.Test;

class NearMissesTest {
    @Test
    void aForwarderIsOfferedOnlyItsOwnShipmentsOfASharedStatus() throws Exception {
        String ofAcme = "020-12345675FRAJFK/T2K120\r\n";
        String ofBolt = "020-12345605FRAJFK/T2K120\r\n";
        String event = "RCS/04MAR0930/FRA/T2K120\r\n";
        Desk desk = Desk.with();
        desk.send("acme", "FWB/16\r\n" + ofAcme);
        desk.send("bolt", "FWB/16\r\n" + ofBolt);
        List<MessageRecord> status = List.of(desk.send("air", "FSU/14\r\n" + ofAcme + event + ofBolt + event));
        AwbNumber mistyped = new AwbNumber("020", "12345695");

        assertThat(NearMisses.in(status, mistyped, "bolt")).hasToString("[020-12345605]");
        assertThat(NearMisses.in(status, mistyped, "handler")).isEmpty();
        assertThat(NearMisses.in(status, mistyped, null)).hasToString("[020-12345675, 020-12345605]");
    }
}
