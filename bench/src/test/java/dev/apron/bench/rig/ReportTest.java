package dev.apron.bench.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
    private final Report report = new Report(List.of("ours", "stock", "async"), List.of("stock", "async"));

    @Test
    void ratiosAreTakenRoundByRoundAgainstTheBestPeerOfThatRound() {
        add("ours", 0, 3000, 6000, 2000);
        add("stock", 0, 1000, 1000, 1000);
        add("async", 0, 500, 1500, 800);

        assertThat(report.toString().replaceAll(" +", " "))
                .contains("| ours | 3,000 (2,000-6,000) |")
                .contains("| ours / async | 4.00 (2.50-6.00) | 6.00 4.00 2.50 |")
                .contains("| ours / best peer | 3.00 (2.00-4.00) | 3.00 4.00 2.00 |")
                .doesNotContain("disturbs");
    }

    @Test
    void aBusyMachineIsPointedOut() {
        add("ours", 0, 3000);
        add("stock", 0.5, 1000);
        add("async", 0, 1000);

        assertThat(report.toString()).contains("up to 0.50 cores, which disturbs the figures");
    }

    private void add(String candidate, double otherCores, int... perSecond) {
        for (int rate : perSecond) {
            report.add(new Window(candidate, 2 * rate, 2 * rate, 0, 2, 0, 1, 2, 3, 40, 20, 300, otherCores));
        }
    }
}
