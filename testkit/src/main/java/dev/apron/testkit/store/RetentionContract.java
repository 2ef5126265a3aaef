package dev.apron.testkit.store;

import static dev.apron.testkit.hub.Rig.eventually;
import static dev.apron.testkit.hub.Rig.waybill;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.apron.core.channel.Receipt;
import dev.apron.core.channel.Submission;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.core.outbox.Orders;
import dev.apron.core.replay.recording.Export;
import dev.apron.core.retention.Erased;
import dev.apron.core.retention.LegalHold;
import dev.apron.core.retention.Retention;
import dev.apron.formats.AwbNumber;
import dev.apron.testkit.hub.Rig;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What goes and what stays, on every store. */
public abstract class RetentionContract {
    private static final String PARTNERS = """
            hub: {retention: 30d}
            partners:
              acme: {inbound: {in: {type: rig}}%s}
              air: {addresses: [FRAFMXA], outbound: {out: {type: rig}}}
              sea: {addresses: [HAMFMXB], outbound: {out: {type: rig, envelope: {type: type-b, address: HAMFMXB}}}}
            """;

    private @Nullable Rig rig;
    private @Nullable Retention retention;

    protected abstract StoreFixture fixture();

    @BeforeEach
    protected void start() throws IOException {
        rig = new Rig(fixture());
        rig.configure(PARTNERS.formatted(", addresses: [FRAFF10]"));
        retention = new Retention(rig.hub(), rig.store());
    }

    @AfterEach
    protected void stop() {
        retention().close();
        rig().close();
    }

    @Test
    protected void whatIsDueGoesButNotWhatIsWaitingOrUnderALegalHold() throws Exception {
        Position old = send("HAMFMXB", waybill(1, "OLD"), "key");
        Position large = send("HAMFMXB", waybill(2, "LARGE" + "\r\n/X".repeat(6000)), null);
        Position evidence = send("HAMFMXB", waybill(3, "EVIDENCE"), null);
        rig().awaitCount(DeliveryState.DELIVERED, 3);
        rig().order(Orders.HOLD);
        Position waiting = rig().send(waybill(4, "WAITING"));
        assertThat(retention().hold(holdOn(requireNonNull(AwbNumber.parse("020-10000034")))))
                .isTrue();
        MessageRecord before = message(old);

        restartAfter(Duration.ofDays(29));
        Position young = send("HAMFMXB", waybill(5, "YOUNG"), null);
        rig().awaitCount(DeliveryState.DELIVERED, 4);
        restartAfter(Duration.ofDays(2));

        eventually(
                () -> assertThat(removed(old, large, evidence, waiting, young)).containsExactly(old, large));
        assertThat(journal()).doesNotContain("OLD", "LARGE").contains("EVIDENCE", "WAITING", "YOUNG");
        assertThat(message(old))
                .usingRecursiveComparison()
                .ignoringFields("content", "deliveries.bytes")
                .isEqualTo(before);

        rig().order(Orders.RELEASE);
        rig().awaitCount(DeliveryState.DELIVERED, 5);
        assertThat(retention().lift("claim", "test", "")).isTrue();

        eventually(() -> assertThat(removed(evidence, waiting, young)).containsExactly(evidence, waiting));
    }

    @Test
    protected void aPartnersOwnRetentionAppliesAtOnceAndDuplicatesAreStillKnown() throws Exception {
        Position id = send("FRAFMXA", waybill(1, "A"), "key");
        rig().awaitCount(DeliveryState.DELIVERED, 1);

        rig().configure(PARTNERS.formatted(", retention: 1ms"));

        eventually(() -> assertThat(removed(id)).containsExactly(id));
        assertThat(send("FRAFMXA", waybill(1, "A"), "key")).isEqualTo(id);
        assertThat(rig().hub().status().messages()).containsEntry(MessageState.DUPLICATE, 1L);
    }

    @Test
    protected void anErasureSparesAWaitingMessageButNotTheRestOfItsBatch() throws Exception {
        rig().order(Orders.HOLD);
        String batch = "\u0001QK FRAFMXA\r\n.FRAFF10 021015\r\n\u0002" + waybill(1, "WAITING") + "\u0003"
                + "\u0001QK HAMFMXB\r\n.FRAFF10 021015\r\n\u0002" + waybill(2, "PRIVATE") + "\u0003";
        Receipt receipt = rig().hub()
                .inlet(new ChannelId("acme", "in"))
                .submit(new Submission(batch.getBytes(UTF_8), List.of(), null))
                .join();
        Position waiting = Rig.idOf(receipt);
        rig().awaitCount(DeliveryState.DELIVERED, 1);

        assertThat(retention().erase("air", "test", "")).isEqualTo(new Erased(0, 0, 0));
        assertThat(retention().erase("acme", "test", "")).isEqualTo(new Erased(1, 1, 0));
        Position later = send("HAMFMXB", waybill(3, "LATER"), null);

        assertThat(journal()).doesNotContain("PRIVATE");
        assertThat(new String(rig().hub().archive().received(waiting, message(waiting)), UTF_8))
                .contains("WAITING");
        assertThat(exported())
                .hasLineCount(2)
                .contains(waiting.toString(), "WAITING", "LATER")
                .doesNotContain("PRIVATE");
        restartAfter(Duration.ZERO);
        rig().order(Orders.RELEASE);
        rig().awaitCount(DeliveryState.DELIVERED, 3);
        restartAfter(Duration.ZERO);
        eventually(() -> assertThat(retention().instructions().erasures()).isEmpty());
        assertThat(removed(waiting, later)).containsExactly(waiting);
    }

    private String exported() throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        new Export(rig().hub(), null, null).writeTo(lines);
        return lines.toString(UTF_8);
    }

    @Test
    protected void anErasureThatACrashInterruptsIsCompleted() throws Exception {
        Position id = rig().send(waybill(1, "PRIVATE"));
        rig().awaitCount(DeliveryState.DELIVERED, 1);
        rig().store().failReplacing(true);
        assertThatThrownBy(() -> retention().erase("acme", "test", "")).isInstanceOf(IOException.class);
        assertThat(removed(id)).isEmpty();

        retention().close();
        rig().crash();
        retention = new Retention(rig().hub(), rig().store());

        eventually(() -> assertThat(removed(id)).containsExactly(id));
        assertThat(rig().count(DeliveryState.DELIVERED)).isEqualTo(1);
    }

    protected Rig rig() {
        return requireNonNull(rig);
    }

    protected Retention retention() {
        return requireNonNull(retention);
    }

    protected void restartAfter(Duration time) throws IOException {
        retention().close();
        rig().restartAfter(time);
        retention = new Retention(rig().hub(), rig().store());
    }

    protected Position send(String to, String text, @Nullable String identity) {
        return rig().sendTo(to, text, identity);
    }

    private static LegalHold holdOn(AwbNumber awb) {
        return new LegalHold("claim", Instant.now(), "test", "", null, awb, null, null, null);
    }

    private MessageRecord message(Position id) throws IOException {
        return requireNonNull(rig().hub().message(id));
    }

    private List<Position> removed(Position... ids) throws IOException {
        List<Position> removed = new ArrayList<>();
        for (Position id : ids) {
            if (message(id).content().isRemoved()) {
                removed.add(id);
            }
        }
        return removed;
    }

    private String journal() throws IOException {
        StringBuilder all = new StringBuilder();
        rig().store().journal().scan(Position.START, rig().hub().committed(), (position, record) -> {
            all.append(new String(record, ISO_8859_1));
            return true;
        });
        return all.toString();
    }
}
