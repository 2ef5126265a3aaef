package dev.apron.core.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.Position;
import dev.apron.core.processing.Desk;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntriesTest {
    private static final String OWN = "020-76543213MUCSIN/T2K120\r\n";
    private static final String OTHER = "020-12345675FRAJFK/T2K120\r\n";

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aForwarderFindsASharedStatusOnlyByItsOwnShipments(boolean withText) throws Exception {
        Desk desk = Desk.with();
        desk.send("acme", "FWB/16\r\n" + OTHER);
        desk.send("bolt", "FWB/16\r\n" + OWN);
        MessageRecord status = desk.send(
                "air", "FSU/14\r\n" + OTHER + "RCS/04MAR0930/FRA/T2K120\r\n" + OWN + "FOH/04MAR0930/MUC/T2K120\r\n");
        List<Entry> entries = new ArrayList<>();

        new Entries(withText).add(new Position(1, 3), status, status.state(), entries);

        assertThat(entries)
                .filteredOn(entry -> entry.keys().contains(new Entry.Key(Field.VIEWER, "bolt")))
                .flatMap(Entry::keys)
                .map(Object::toString)
                .contains("awb=020-76543213", "status=FOH", "from=AIR", "type=FSU")
                .doesNotContain("awb=020-12345675", "status=RCS", "origin=FRA", "destination=JFK");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRecipientFindsAMessageByTheLaneOfItsCopy(boolean withText) throws Exception {
        Desk desk = Desk.with("air postprocessors: [{id: city, type: map-codes, stations: {JFK: NYC}}]");

        MessageRecord status = desk.send("acme", "FSU/14\r\n" + OTHER + "RCS/04MAR0930/FRA/T2K120\r\n", "FRAFMXA");

        assertThat(keys(status, "air", withText)).contains("destination=NYC").doesNotContain("destination=JFK");
        assertThat(keys(status, "acme", withText)).contains("destination=JFK").doesNotContain("destination=NYC");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRecipientCannotTryOutWhoElseWasNamedBesideTheMessage(boolean withText) throws Exception {
        MessageRecord waybill = Desk.with().send("acme", "FWB/16\r\n" + OTHER, "FRAFMXA", "JFKGH01");

        assertThat(keys(waybill, "air", withText)).contains("recipient=FRAFMXA").doesNotContain("recipient=JFKGH01");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRecipientFindsAMessageByTheSenderInItsOwnEnvelope(boolean withText) throws Exception {
        Desk desk = Desk.with(
                "air outbound: {out: {type: tray, envelope: {type: type-b, origin: HDQAPXH}}}",
                "handler outbound: {out: {type: tray, envelope: {type: none}}}");

        MessageRecord waybill =
                desk.send("acme", "QK FRAFMXA JFKGH01 MUCFF20\r\n.FRAFF10 021015\r\nFWB/16\r\n" + OTHER);

        assertThat(keys(waybill, "air", withText)).contains("sender=HDQAPXH").doesNotContain("sender=FRAFF10");
        assertThat(keys(waybill, "handler", withText)).contains("type=FWB").noneMatch(key -> key.startsWith("sender="));
        assertThat(keys(waybill, "bolt", withText)).contains("sender=FRAFF10");
        assertThat(keys(waybill, "acme", withText)).contains("sender=FRAFF10");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRecipientFindsAMessageByTheSenderInItsXml(boolean withText) throws Exception {
        Desk desk = Desk.with("air formats: {FSU: XFSU}", "air outbound: {out: {type: tray, envelope: {type: none}}}");

        MessageRecord status = desk.send(
                "acme", "QK FRAFMXA\r\n.FRAFF10 021015\r\nFSU/14\r\n" + OTHER + "RCS/04MAR0930/FRA/T2K120\r\n");

        assertThat(keys(status, "air", withText)).contains("type=XFSU", "sender=REUAGT87ACME");
    }

    private static List<String> keys(MessageRecord message, String viewer, boolean withText) {
        List<Entry> entries = new ArrayList<>();
        new Entries(withText).add(new Position(1, 3), message, message.state(), entries);
        return entries.stream()
                .filter(entry -> entry.keys().contains(new Entry.Key(Field.VIEWER, viewer)))
                .flatMap(entry -> entry.keys().stream())
                .map(Object::toString)
                .toList();
    }
}
