package dev.apron.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class PlacesTest {
    private final Places places = new Places();

    @Test
    void partnersShutOutNeitherOneAnotherNorTheStaff() {
        assertThat(takeAll("acme")).isEqualTo(3);
        assertThat(takeAll("bolt")).isEqualTo(3);
        assertThat(takeAll("air")).isEqualTo(1);
        assertThat(takeAll(null)).isEqualTo(3);

        places.leave("acme");

        assertThat(takeAll("acme")).isEqualTo(1);
    }

    @Test
    void theStaffLeavesRoomForPartners() {
        assertThat(takeAll(null)).isEqualTo(7);
        assertThat(takeAll("acme")).isEqualTo(3);
        assertThat(takeAll("bolt")).isZero();
    }

    private int takeAll(String partner) {
        int taken = 0;
        try {
            for (; taken < 100; taken++) {
                places.take(partner);
            }
        } catch (IOException full) {
            assertThat(full).hasMessageContaining("running or waiting");
        }
        return taken;
    }
}
