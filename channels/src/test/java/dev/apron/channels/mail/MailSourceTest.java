package dev.apron.channels.mail;

import static dev.apron.testkit.hub.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.channels.Sources;
import dev.apron.core.journal.MessageState;
import dev.apron.testkit.channel.Peer;
import dev.apron.testkit.channel.SelfSigned;
import dev.apron.testkit.channel.SendingPeer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class MailSourceTest extends Sources {
    private static final String FROM = "From: Acme <cargo@acme.example>\r\n";

    private String protocol = "imap";
    private PostOffice office;

    @Override
    protected SendingPeer peer() throws Exception {
        return new SendingPeer() {
            {
                office = closing(new PostOffice(protocol, this));
                relay.leadTo(office.port());
            }

            @Override
            public String settings(Duration timeout) {
                return "type: mail, host: 127.0.0.1, port: %d, tls: none, user: hub, password: %s, interval: 50ms, timeout: %dms"
                        .formatted(relay.port(), SECRET, timeout.toMillis());
            }

            @Override
            public void send(byte[] message) throws Exception {
                office.receive(FROM + "Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n"
                        + "Content-Disposition: attachment; filename=fwb.txt\r\nContent-Transfer-Encoding: base64\r\n\r\n"
                        + Base64.getMimeEncoder().encodeToString(message) + "\r\n--b--\r\n");
            }

            @Override
            public int unacknowledged() {
                return office.mails("INBOX").size();
            }

            @Override
            public int refused() {
                return office.mails("Refused").size();
            }
        };
    }

    @Test
    void takesTheMessageFromABodyOverTlsAndArchivesTheMail() throws Exception {
        protocol = "imaps";
        open(another().settings(PATIENT).replace(", tls: none", "") + SelfSigned.trust() + ", archive: Done");

        office.receive(FROM + "Return-Path: <>\r\nAuto-Submitted: auto-generated\r\n\r\nHello,\r\n\r\n"
                + versions(0, 1).get(0) + "\r\nBest regards\r\nAcme\r\n");

        awaitTaken(versions(0, 1));
        assertThat(office.mails("Done")).hasSize(1);
    }

    @Test
    void waitingMailsOfAllSizesAreTakenWholeAndInOrder() throws Exception {
        List<String> texts = new ArrayList<>(versions(0, 6));
        texts.add(3, large(1 << 20));
        send(texts);

        open();

        eventually(() -> assertThat(peer.unacknowledged()).isZero());
        eventually(() -> assertThat(rig.air.texts())
                .containsExactlyInAnyOrderElementsOf(texts)
                .containsSubsequence(versions(0, 6)));
    }

    @Test
    void anAbsenceNoticeIsFilteredThoughItQuotesAWaybillButAnAutomaticAnswerIsNot() throws Exception {
        open();

        office.receive(FROM + "Auto-Submitted: auto-replied\r\n\r\nI am away until Monday.\r\n");
        office.receive(
                FROM + "Auto-Submitted: auto-replied\r\n\r\n" + versions(0, 1).get(0));
        office.receive(FROM + "Auto-Submitted: auto-replied\r\n\r\nFMA\r\nACK/FWB RECEIVED\r\n"
                + versions(0, 1).get(0));

        eventually(() -> assertThat(peer.unacknowledged()).isZero());
        assertThat(count(MessageState.FILTERED)).isEqualTo(2);
        assertThat(count(MessageState.ROUTED) + count(MessageState.REJECTED)).isEqualTo(1);
    }

    @Test
    void aBounceIsHeldWithTheDeliveryThatItIsAboutAndIsNotRouted() throws Exception {
        open();

        office.receive("""
                From: MAILER-DAEMON@mx.acme.example
                Content-Type: multipart/report; report-type=delivery-status; boundary=b

                --b
                Content-Type: message/delivery-status

                Diagnostic-Code: smtp; 550 mailbox full
                --b
                Content-Type: message/rfc822

                Apron-Delivery-Id: 0ABC-0001

                %s
                --b--
                """.replace("\n", "\r\n").formatted(versions(0, 1).get(0)));

        eventually(() -> assertThat(count(MessageState.HELD)).isEqualTo(1));
        assertThat(rig.hub().message(rig.hub().committed()).content().findings().toString())
                .contains("delivery 0ABC-0001 has bounced (smtp; 550 mailbox full)");
    }

    @Test
    void logsInWithATokenWhereTheProviderHasEndedPasswords() throws Exception {
        peer.changePassword(PostOffice.TOKEN);
        open(peer.settings(PATIENT).replace("password: " + Peer.SECRET, office.oauth2()));

        send(versions(0, 1));

        awaitTaken(versions(0, 1));
    }

    @Test
    void mailFromAStrangerIsHeld() throws Exception {
        open(peer.settings(PATIENT) + ", senders: \"@acme.example\"");

        office.receive("From: \"cargo@acme.example\" <cargo@not-acme.example>\r\n\r\n"
                + versions(1, 2).get(0));
        send(versions(0, 1));

        awaitTaken(versions(0, 1));
        assertThat(count(MessageState.HELD)).isEqualTo(1);
    }

    @Test
    void mailThatCannotBeRemovedIsTakenOnceAndReportedAndLaterMailGoesOn() throws Exception {
        open(peer.settings(PATIENT) + ", archive: Forbidden");

        send(versions(0, 2));
        eventually(() -> assertThat(status().reason()).startsWith("2 mails stay in the folder"));
        send(versions(2, 3));

        eventually(() -> assertThat(rig.air.texts()).containsExactlyElementsOf(versions(0, 3)));
        assertThat(count(MessageState.DUPLICATE)).isZero();
    }
}
