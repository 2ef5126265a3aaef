package dev.apron.app.api.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DoctorOperationTest {
    private static final long GIB = 1L << 30;

    @Test
    void aDiskWantsAGibibyteAndATenthFree() {
        assertThat(DoctorOperation.disk(20 * GIB, 100 * GIB).remedy()).isNull();
        assertThat(DoctorOperation.disk(9 * GIB, 100 * GIB).remedy()).contains("more room");
        assertThat(DoctorOperation.disk(GIB / 2, GIB).finding()).isEqualTo("0.5 of 1.0 GiB free");
        assertThat(DoctorOperation.disk(GIB / 2, GIB).ok()).isFalse();
    }
}
