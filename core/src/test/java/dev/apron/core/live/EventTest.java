package dev.apron.core.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.Position;
import dev.apron.core.processing.Desk;
import org.junit.jupiter.api.Test;

class EventTest {
    private static final String OF_ACME = "020-12345675FRAJFK/T2K120\r\n";
    private static final String OF_BOLT = "020-76543213MUCSIN/T2K120\r\n";
    private static final String RECEIVED = "RCS/04MAR0930/FRA/T2K120\r\n";

    @Test
    void aRecipientSeesTheTypeOfItsCopy() throws Exception {
        Event event =
                event(Desk.with("acme formats: {FSU: XFSU}").send("air", "FSU/14\r\n" + OF_ACME + RECEIVED, "FRAFF10"));

        assertThat(event.seenBy("acme")).contains("\"type\":\"XFSU\"");
        assertThat(event.seenBy("air")).contains("\"type\":\"FSU\"");
    }

    @Test
    void aRecipientSeesTheWaybillOfItsCopy() throws Exception {
        Desk desk = Desk.with();
        desk.send("acme", "FWB/16\r\n" + OF_ACME);
        desk.send("bolt", "FWB/16\r\n" + OF_BOLT);

        Event event = event(desk.send("air", "FSU/14\r\n" + OF_ACME + RECEIVED + OF_BOLT + RECEIVED));

        assertThat(event.seenBy("bolt")).contains("\"awb\":\"020-76543213\"").doesNotContain("12345675", "acme");
        assertThat(event.seenBy(null)).contains("acme", "bolt").doesNotContain("awb");
    }

    private static Event event(MessageRecord message) {
        return Event.of(new Position(1, 3), message);
    }
}
