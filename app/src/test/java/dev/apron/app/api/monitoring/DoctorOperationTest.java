package dev.apron.app.api.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.core.hub.Status;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.outbox.EndpointStatus;
import dev.apron.core.store.Diagnosis;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DoctorOperationTest {
    private static final long GIB = 1L << 30;

    @Test
    void aHubInTroubleGetsARemedyForEachFinding() {
        Instant now = Instant.parse("2026-03-01T12:00:00Z");
        EndpointStatus down = new EndpointStatus(
                new ChannelId("air", "api"),
                EndpointStatus.State.DOWN,
                7,
                2,
                now.minusSeconds(1200),
                "refused",
                null,
                null,
                null,
                null);
        Status status = new Status(
                1,
                Map.of(),
                Map.of(DeliveryState.PARKED, 2L),
                Map.of("search", 100_000L, "ledger", 3L),
                List.of(),
                List.of(down),
                "the disk is full");

        assertThat(DoctorOperation.examine(status, now))
                .allMatch(found -> !found.ok() && found.remedy() != null)
                .extracting(Diagnosis::finding)
                .containsExactly(
                        "the disk is full",
                        "100000 records (search)",
                        "20 minutes (" + down.endpoint() + ")",
                        "2 deliveries");
        assertThat(DoctorOperation.examine(
                        new Status(1, Map.of(), Map.of(), Map.of(), List.of(), List.of(), null), now))
                .hasSize(4)
                .allMatch(Diagnosis::ok);
    }

    @Test
    void aDiskWantsAGibibyteAndATenthFree() {
        assertThat(DoctorOperation.disk(20 * GIB, 100 * GIB).remedy()).isNull();
        assertThat(DoctorOperation.disk(9 * GIB, 100 * GIB).remedy()).contains("more room");
        assertThat(DoctorOperation.disk(GIB / 2, GIB).finding()).isEqualTo("0.5 of 1.0 GiB free");
        assertThat(DoctorOperation.disk(GIB / 2, GIB).ok()).isFalse();
    }
}
