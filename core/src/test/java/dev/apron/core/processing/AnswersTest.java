package dev.apron.core.processing;

import static dev.apron.core.processing.Desk.answer;
import static dev.apron.core.processing.Desk.codes;
import static dev.apron.core.processing.Desk.receivers;
import static dev.apron.core.processing.Desk.sent;
import static dev.apron.core.processing.Texts.AWB;
import static dev.apron.core.processing.Texts.FFA;
import static dev.apron.core.processing.Texts.FFR;
import static dev.apron.core.processing.Texts.FSU;
import static dev.apron.core.processing.Texts.FWB;
import static dev.apron.core.processing.Texts.edifact;
import static dev.apron.core.processing.Texts.fhl;
import static dev.apron.core.processing.Texts.fna;
import static dev.apron.core.processing.Texts.typeB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.core.journal.ChannelId;
import dev.apron.core.journal.Delivery;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.formats.AwbNumber;
import dev.apron.formats.Message;
import dev.apron.formats.Messages;
import dev.apron.formats.model.Answer;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnswersTest {
    static Stream<String> replies() {
        return Stream.of(
                fna(FWB),
                fna("FWB/16\r\n" + AWB + "FRAJFK/T2K120\r\n"),
                fna(AWB + "\r\n"),
                "FMA\r\nACK/RECEIVED\r\n" + FWB,
                FSU,
                FSU.replace("FSU", "FSA"),
                typeB("HDQAPXH", "FRAFMXA 040930", fna(FWB)),
                typeB("HDQAPXH", "FRAFMXA 040930", FSU),
                typeB("FRAFF10", "FRAFMXA 040930", FSU));
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.MethodSource("replies")
    void aReplyReachesTheSenderOfTheWaybillAndIsLinkedToIt(String reply) throws Exception {
        Desk desk = Desk.with();
        desk.send("acme", FWB);
        Position waybill = desk.lastId();
        desk.send("bolt", FWB, "JFKGH01");
        desk.send("bolt", fhl("B1"));

        MessageRecord record = desk.send("air", reply);

        assertThat(receivers(record)).containsExactly("acme");
        assertThat(record.links().answers()).isEqualTo(waybill);
        assertThat(sent(record, 0)).isEqualTo(reply);
    }

    @Test
    void aMachineWhoseRepliesComeAsBatchesIsAnsweredOnlySoOftenToo() throws Exception {
        Desk desk = Desk.with();
        String batch = "ZCZC\r\nThank you\r\nNNNN\r\nZCZC\r\nGoodbye\r\nNNNN\r\n";
        for (int reply = 0; reply < 20; reply++) {
            assertThat(desk.sendAll("acme", batch))
                    .extracting(record -> record.deliveries().size())
                    .containsExactly(1, 1);
        }

        assertThat(desk.sendAll("acme", batch))
                .extracting(record -> record.deliveries().size())
                .containsExactly(0, 0);
    }

    @Test
    void aMachineThatRepliesToEachRejectionInNewWordsIsAnsweredOnlySoOftenADay() throws Exception {
        Desk desk = Desk.with();
        for (int ticket = 0; ticket < 20; ticket++) {
            desk.now = desk.now.plusSeconds(1800);
            assertThat(answer(desk.send("acme", "Thank you. Your ticket is " + ticket)))
                    .contains("FNA");
        }

        MessageRecord last = desk.send("acme", "Thank you again");

        assertThat(last.deliveries()).isEmpty();
        assertThat(last.content().findings()).last().extracting("code").isEqualTo("ANSWER_NOT_SENT");
        assertThat(answer(desk.send("acme", FWB, "NOBODY1"))).contains("FNA");
        assertThat(answer(desk.send("bolt", "Hello"))).contains("FNA");
        desk.now = desk.now.plusSeconds(86_400);
        assertThat(answer(desk.send("acme", "Hello"))).contains("FNA");
    }

    @Test
    void forwardersWhoShareAMasterGetTheAnswersToTheirOwnHouses() throws Exception {
        Desk desk = Desk.with();
        desk.send("acme", fhl("A1"));
        desk.send("bolt", fhl("B1"));

        assertThat(receivers(desk.send("air", fna(fhl("A1"))))).containsExactly("acme");
        assertThat(receivers(desk.send("air", fna(fhl("B1"))))).containsExactly("bolt");
    }

    @Test
    void aBookingBringsItsAnswerAndStatusesUntilAWaybillComes() throws Exception {
        Desk desk = Desk.with();
        desk.send("bolt", FFR);

        assertThat(receivers(desk.send("air", FSU))).containsExactly("bolt");
        desk.send("acme", FWB);
        assertThat(receivers(desk.send("air", FSU))).containsExactly("acme");
        assertThat(receivers(desk.send("air", FFA))).containsExactly("bolt");
    }

    @Test
    void whoeverGotACopyCanAnswerButAStrangerReachesOnlyTheCarrier() throws Exception {
        Desk desk = Desk.with("routes: [{id: copy, when: {type: FWB}, copyTo: handler}]");
        desk.send("acme", FWB);

        assertThat(receivers(desk.send("handler", fna(FWB)))).containsExactly("acme");
        MessageRecord stranger = desk.send("bolt", FSU);
        assertThat(receivers(stranger)).containsExactly("air");
        assertThat(stranger.links().answers()).isNull();
    }

    @Test
    void aWaybillThatWasRefusedBringsNoStatuses() throws Exception {
        Desk desk = Desk.with("air acceptsFrom: acme");
        desk.send("acme", FWB);
        desk.send("bolt", FWB);

        assertThat(receivers(desk.send("air", FSU))).containsExactly("acme");
    }

    @Test
    void eachForwarderSeesOnlyItsOwnShipmentsInAStatus() throws Exception {
        String other = "020-76543213";
        Desk desk = Desk.with();
        desk.send("acme", FWB);
        desk.send("bolt", FWB.replace(AWB, other));

        MessageRecord record = desk.send("air", FSU + FSU.replace(AWB, other).substring("FSU/14\r\n".length()));

        assertThat(receivers(record)).containsExactly("acme", "bolt");
        assertThat(sent(record, 0)).isEqualTo(FSU);
        assertThat(sent(record, 1)).isEqualTo(FSU.replace(AWB, other));
    }

    @Test
    void aReplyToSomeoneBehindARelayIsAddressedToTheirOrigin() throws Exception {
        Desk desk = Desk.with("acme outbound: {}");
        desk.send("network", typeB("FRAFMXA", "DSGTPXZ 040815 REUAGT87ACME", FWB));

        MessageRecord record = desk.send("air", typeB("HDQAPXH", "FRAFMXA 040930 REUAGT87ACME", FSU));

        assertThat(receivers(record)).containsExactly("network");
        assertThat(sent(record, 0)).isEqualTo(typeB("DSGTPXZ", "FRAFMXA 040930 REUAGT87ACME", FSU));
    }

    @Test
    void aRejectionIsAnFnaThatReadsBackAndNamesReasonAndMessage() throws Exception {
        String fna = answer(Desk.with().send("acme", FWB, "FRAFMZZ"));

        Message read = Messages.read(fna.getBytes(UTF_8)).get(0);
        assertThat(read.findings()).isEmpty();
        assertThat(fna)
                .startsWith("FNA/1\r\nACK/RECIPIENT UNKNOWN - NO PARTNER HAS THE ADDRESS FRAFMZZ")
                .endsWith(FWB);
    }

    @Test
    void aRejectionReturnsInTheEnvelopeThatTheMessageCameIn() throws Exception {
        Desk desk = Desk.with();

        assertThat(answer(desk.send("network", typeB("FRAFMZZ", "DSGTPXZ 040815 REUAGT87NOBODY", FWB))))
                .startsWith("QK DSGTPXZ\r\n.HDQAPXH 040815 REUAGT87NOBODY\r\nFNA/1\r\n");
        assertThat(answer(desk.send("acme", edifact("REUAGT87ACME/FRA01", "REUAIR08ZZZ", FWB))))
                .startsWith("UNB+IATA:1+HDQAPXH:PIMA+REUAGT87ACME/FRA01:PIMA+270304:0815+")
                .contains("+CIMFNA:1+ACCESS9'FNA/1");
    }

    @Test
    void aSenderOfCargoXmlIsRejectedWithAnXfnm() throws Exception {
        String xfwb = sent(Desk.with("air formats: {FWB: XFWB}").send("acme", FWB), 0);

        Message read = Messages.read(
                        answer(Desk.with().send("acme", xfwb, "FRAFMZZ")).getBytes(UTF_8))
                .get(0);

        assertThat(read.hasErrors()).isFalse();
        assertThat(read.summary().type()).isEqualTo("XFNM");
        assertThat(read.summary().awbs()).containsExactly(AwbNumber.parse(AWB));
        assertThat(((Answer) read.content()).accepted()).isFalse();
        assertThat(String.join(" ", ((Answer) read.content()).reasons())).contains("FRAFMZZ");
    }

    @Test
    void theHubsAnswersTakeTheFormatAndEndpointThatTheSenderAskedFor() throws Exception {
        Desk desk = Desk.with(
                "acme formats: {FNA: XFNM}",
                "acme acknowledge: FWB",
                "acme outbound: {out: {type: tray}, answers: {type: tray, when: {type: [FNA, FMA]}}}");

        for (MessageRecord record : List.of(desk.send("acme", FWB), desk.send("acme", FWB, "FRAFMZZ"))) {
            assertThat(answer(record)).contains("iata:response");
            assertThat(record.deliveries())
                    .last()
                    .extracting(Delivery::endpoint)
                    .isEqualTo(new ChannelId("acme", "answers"));
        }
    }

    @Test
    void anAnswerThatCannotBeAddressedIsNotedInTheRecord() throws Exception {
        MessageRecord record = Desk.with("air outbound: {out: {type: tray, envelope: {type: type-b}}}")
                .send("air", FWB);

        assertThat(record.state()).isEqualTo(MessageState.REJECTED);
        assertThat(codes(record)).contains("RECIPIENT_MISSING", "ANSWER_NOT_SENT");
    }

    @Test
    void anFnaThatEchoesABrokenMessageIsStillConverted() throws Exception {
        Desk desk = Desk.with("acme formats: {FNA: XFNM}");
        String broken = FWB.replace("CVD/EUR", "CVD/E").replace("RTG/JFKXA", "");
        desk.send("acme", broken);

        assertThat(sent(desk.send("air", fna(broken)), 0)).contains("iata:response", "CONSIGNEE NOT KNOWN");
    }

    @Test
    void aReplyInAnInterchangeKeepsTheOfficeAndAccessReferenceOfTheOriginal() throws Exception {
        Desk desk = Desk.with("acme outbound: {out: {type: tray, envelope: {type: edifact}}}");
        desk.send("acme", edifact("REUAGT87ACME/FRA01", "REUAIR08XAA", FWB));

        assertThat(sent(desk.send("air", fna(FWB)), 0))
                .startsWith("UNB+IATA:1+REUAIR08XAA:PIMA+REUAGT87ACME/FRA01:PIMA+")
                .contains("+ACCESS9'FNA/1");
    }

    @Test
    void onlyTheConfiguredTypesAreConfirmed() throws Exception {
        Desk desk = Desk.with("acme acknowledge: [FWB, FNA]");

        assertThat(answer(desk.send("acme", FWB)))
                .startsWith("FMA\r\nACK/RECEIVED")
                .endsWith(FWB);
        assertThat(answer(desk.send("acme", fhl("A1")))).isNull();
        assertThat(answer(desk.send("acme", fna(FWB), "FRAFMXA"))).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FNA/1\r\nACK/NO\r\nFWB/16\r\n020-12345675FRAJFK/T2K120\r\n",
                "FMA\r\n",
                "fna/1\r\n",
                "FFA/4\r\n",
                "FSA/12\r\n",
                "\u0007NA/1\r\nACK/NO\r\n"
            })
    void anAnswerIsNeverAnsweredEvenIfItIsBroken(String text) throws Exception {
        MessageRecord record = Desk.with().send("air", text);

        assertThat(record.state()).isEqualTo(MessageState.REJECTED);
        assertThat(record.deliveries()).isEmpty();
    }

    @Test
    void aRelayIsNotHandedBackItsOwnAddresses() throws Exception {
        Desk desk = Desk.with();

        MessageRecord mixed = desk.send("network", typeB("LHRFMXB FRAFMXA", "DSGTPXZ", FWB));
        MessageRecord stray = desk.send("network", typeB("LHRFMXB", "DSGTPXZ", FWB));

        assertThat(mixed.deliveries())
                .extracting(delivery -> delivery.endpoint().partner())
                .containsExactly("air");
        assertThat(codes(stray)).contains("ROUTING_LOOP");
        assertThat(stray.deliveries()).isEmpty();
    }

    @Test
    void theHubsOwnEnvelopeIsNotTakenBackFromARelay() throws Exception {
        MessageRecord record = Desk.with().send("network", typeB("FRAFMXA", "HDQAPXH 040815 REUAGT87ACME", FWB));

        assertThat(record.state()).isEqualTo(MessageState.REJECTED);
        assertThat(record.from()).isEqualTo("network");
        assertThat(record.deliveries()).isEmpty();
    }

    @Test
    void aMessageThatKeepsComingRoundIsHeldUntilTheLoopHasRested() throws Exception {
        Desk desk = Desk.with("handler relay: true");
        String text = typeB("LHRFMXB", "DSGTPXZ 040815", FWB);
        for (int lap = 0; lap < 20; lap++) {
            assertThat(receivers(desk.send("handler", text))).containsExactly("network");
        }

        MessageRecord stopped = desk.send("handler", text);
        desk.now = desk.now.plus(Duration.ofMinutes(11));

        assertThat(stopped.state()).isEqualTo(MessageState.HELD);
        assertThat(codes(stopped)).contains("ROUTING_LOOP");
        assertThat(receivers(desk.send("handler", text))).containsExactly("network");
    }

    @Test
    void equalTextFromAPartnerIsNeverTakenForALoop() throws Exception {
        Desk desk = Desk.with();
        for (int i = 0; i < 30; i++) {
            assertThat(receivers(desk.send("acme", FWB))).containsExactly("air");
        }
    }
}
