package dev.apron.core.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.apron.core.journal.MessageRecord.Addressing;
import dev.apron.core.journal.MessageRecord.Change;
import dev.apron.core.journal.MessageRecord.Content;
import dev.apron.core.journal.MessageRecord.Links;
import dev.apron.formats.AwbNumber;
import dev.apron.formats.Finding;
import dev.apron.formats.Summary;
import dev.apron.formats.Weight;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecordFormatTest {
    private static final Instant AT = Instant.parse("2027-01-02T03:04:05.678901Z");
    private static final Position ID = new Position(Long.MAX_VALUE, 1L << 40);
    private static final ChannelId AIR = new ChannelId("air", "api");

    @Test
    void everyFieldOfEveryKindComesBack() throws IOException {
        MessageRecord message = new MessageRecord(
                new Arrival(AT, new ChannelId("network", "mq"), List.of("FRAFMXA", "JFKFMXA")),
                "acme",
                MessageState.HELD,
                7,
                3,
                true,
                new Addressing("type-b", "FRAFF10", List.of("HDQAPXH"), "QK"),
                new Summary(
                        "FWB",
                        "16",
                        List.of(new AwbNumber("020", "12345675")),
                        List.of("H1"),
                        "FRA",
                        "JFK",
                        2,
                        new Weight(new BigDecimal("10.50"), Weight.Unit.L),
                        List.of("RCS")),
                new Links(1, ID, ID.plus(1), List.of(ID.plus(2)), List.of("memo")),
                List.of(
                        new Delivery(
                                AIR,
                                List.of("FRAFMXA"),
                                "address",
                                Delivery.Purpose.ANSWER,
                                DeliveryState.PARKED,
                                "why",
                                new byte[] {-1},
                                new Gist(
                                        Summary.of("XFSU", null),
                                        List.of(new Cargo.Event(
                                                new AwbNumber("020", "12345675"),
                                                "FRA",
                                                "JFK",
                                                2,
                                                "RCS",
                                                LocalDateTime.parse("2027-03-04T09:30"),
                                                "FRA",
                                                "XA0400",
                                                1)))),
                        new Delivery(AIR, List.of(), "", Delivery.Purpose.FORWARD, DeliveryState.WAITING, null, null)),
                new Content(
                        new byte[] {0, 1, -128},
                        new byte[0],
                        List.of(Finding.error("CODE", 2, 3, "Zürich")),
                        List.of(new Change("crlf", "air", "changed", "text", "a", "b"))));
        Progress progress = new Progress(List.of(new Progress.Step(
                new DeliveryId(ID, 9999), AIR, DeliveryState.WAITING, DeliveryState.DELIVERED, 300, AT, "HTTP 200")));
        Action action = new Action(
                AT, "admin", "maintenance", "hold", new TreeMap<>(Map.of("partner", "air", "endpoint", "api")));

        for (JournalRecord record : List.of(message, progress, action)) {
            assertThat(RecordFormat.read(RecordFormat.write(record)))
                    .usingRecursiveComparison()
                    .isEqualTo(record);
        }
    }

    @Test
    void aNewerVersionIsRefused() {
        assertThatThrownBy(() -> RecordFormat.read(new byte[] {99, 1})).hasMessageContaining("format 99");
    }

    @Test
    void idsSortAlikeAsValuesTextAndBytes() {
        Random random = new Random(1);
        List<Position> ids = Stream.generate(
                        () -> new Position(random.nextLong() >>> random.nextInt(1, 64), random.nextInt(1 << 30)))
                .limit(500)
                .sorted()
                .toList();

        assertThat(ids.stream().map(Position::toString).toList()).isSorted();
        assertThat(ids.stream().map(Position::toBytes).toList()).isSortedAccordingTo(Arrays::compareUnsigned);
        assertThat(ids).allMatch(id -> id.equals(Position.parse(id.toString())));
    }

    @Test
    void anEpochRisesEvenIfTheClockGoesBack() {
        long epoch = Position.START.nextEpoch(AT);

        assertThat(new Position(epoch, 1).nextEpoch(AT.minusSeconds(3600))).isGreaterThan(epoch);
    }
}
