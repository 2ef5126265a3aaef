package dev.apron.core.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.core.channel.Parcel;
import dev.apron.core.processing.Desk;
import dev.apron.formats.Summary;
import java.util.List;
import org.junit.jupiter.api.Test;

class ViewTest {
    private static final String OF_ACME = "020-12345675FRAJFK/T2K120\r\n";
    private static final String OF_BOLT = "020-76543213MUCSIN/T2K120\r\n";

    @Test
    void aCopyThatTellsTheSameNotesNothing() throws Exception {
        Desk desk = Desk.with("air outbound: {out: {type: tray, envelope: {type: type-b}}}");

        MessageRecord waybill = desk.send("acme", "FWB/16\r\n" + OF_ACME, "FRAFMXA", "JFKGH01");

        assertThat(View.all(waybill)).map(View::isVerbatim).containsExactly(false, true);
        assertThat(waybill.deliveries()).map(Delivery::gist).containsOnlyNulls();
    }

    @Test
    void aFileIsNotNamedAfterAnotherForwardersShipment() throws Exception {
        Parcel ofBolt = Parcel.of(new DeliveryId(new Position(1, 3), 1), sharedStatus());

        assertThat(ofBolt.awb()).hasToString("020-76543213");
    }

    @Test
    void eachKnowsOnlyItsOwnShipmentsOfAStoredStatus() throws Exception {
        MessageRecord status = (MessageRecord) RecordFormat.read(RecordFormat.write(sharedStatus()));

        assertThat(awbs(status, "bolt")).containsExactly("020-76543213");
        assertThat(awbs(status, "air")).containsExactly("020-12345675", "020-76543213");
        assertThat(awbs(status, "handler")).isEmpty();
    }

    private static List<String> awbs(MessageRecord message, String partner) {
        return View.summaries(message, partner).stream()
                .map(Summary::awbs)
                .flatMap(List::stream)
                .map(Object::toString)
                .toList();
    }

    private static MessageRecord sharedStatus() throws Exception {
        Desk desk = Desk.with();
        desk.send("acme", "FWB/16\r\n" + OF_ACME);
        desk.send("bolt", "FWB/16\r\n" + OF_BOLT);
        return desk.send(
                "air",
                "FSU/14\r\n" + OF_ACME + "RCS/04MAR0930/FRA/T2K120\r\n" + OF_BOLT + "RCS/04MAR0930/MUC/T2K120\r\n");
    }
}
