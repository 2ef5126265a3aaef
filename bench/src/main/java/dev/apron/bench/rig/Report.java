package dev.apron.bench.rig;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The medians of each candidate, and their ratios. Those are taken round by round, since a machine's speed drifts. */
final class Report {
    private static final double DISTURBING_CORES = 0.2;

    private final List<String> candidates;
    private final List<String> peers;
    private final List<Window> windows = new ArrayList<>();

    Report(List<String> candidates, List<String> peers) {
        this.candidates = candidates;
        this.peers = peers;
    }

    void add(Window window) {
        windows.add(window);
    }

    @Override
    public String toString() {
        return figures() + "\n" + ratios() + fanOut() + checks();
    }

    private Table figures() {
        Table table = new Table(List.of(
                "Candidate",
                "Messages a second",
                "p50 / p80 / p99 ms",
                "CPU us a message",
                "Rig us",
                "Drain s",
                "Resident MiB"));
        for (String name : candidates) {
            table.add(List.of(
                    name,
                    spread(name, Window::perSecond).format("%,.0f"),
                    median(name, Window::p50) + " / " + median(name, Window::p80) + " / " + median(name, Window::p99),
                    median(name, Window::cpuMicros),
                    median(name, Window::rigMicros),
                    median(name, Window::drainSeconds),
                    spread(name, Window::residentMebibytes).format("%.0f")));
        }
        return table;
    }

    /** Each of ours against each peer, against the peer that was fastest in that round, and against our first. */
    private String ratios() {
        List<String> ours =
                candidates.stream().filter(name -> !peers.contains(name)).toList();
        if (ours.isEmpty() || candidates.size() == 1) {
            return "";
        }
        Table table = new Table(List.of("Messages a second", "Ratio", "Round by round"));
        for (String name : ours) {
            for (String peer : peers) {
                table.add(ratio(name, peer, List.of(peer)));
            }
            if (peers.size() > 1) {
                table.add(ratio(name, "best peer", peers));
            }
            if (!name.equals(ours.get(0))) {
                table.add(ratio(name, ours.get(0), ours.subList(0, 1)));
            }
        }
        return table + "\n";
    }

    private List<String> ratio(String name, String label, List<String> rivals) {
        double[] ratios = IntStream.range(0, windowsOf(name).size())
                .mapToDouble(round -> best(List.of(name), round) / best(rivals, round))
                .toArray();
        return List.of(
                name + " / " + label,
                Spread.of(Arrays.stream(ratios)).format("%.2f"),
                Arrays.stream(ratios).mapToObj(Report::decimal).collect(joining(" ")));
    }

    private String fanOut() {
        return candidates.stream()
                .filter(name -> windowsOf(name).stream().anyMatch(window -> window.deliveries() > window.messages()))
                .map(name ->
                        "%s made %s deliveries a second, %s a message. Converted ones were checked for recipient, format and AWB.%n"
                                .formatted(
                                        name,
                                        spread(name, window -> window.deliveries() / window.seconds())
                                                .format("%,.0f"),
                                        median(name, window -> (double) window.deliveries() / window.messages())))
                .collect(joining());
    }

    private String checks() {
        double others =
                Spread.of(windows.stream().mapToDouble(Window::otherCores)).most();
        return String.format(
                Locale.ROOT,
                "All %,d acknowledged messages were delivered byte for byte%s, with %,d repeats.%n"
                        + "Other processes used up to %.2f cores%s.%n",
                windows.stream().mapToLong(Window::messages).sum(),
                fanOut().isEmpty() ? "" : " or converted",
                windows.stream().mapToLong(Window::repeats).sum(),
                others,
                others > DISTURBING_CORES ? ", which disturbs the figures: measure again on a quiet machine" : "");
    }

    private double best(List<String> names, int round) {
        return names.stream()
                .mapToDouble(name -> windowsOf(name).get(round).perSecond())
                .max()
                .orElseThrow();
    }

    private String median(String name, ToDoubleFunction<Window> figure) {
        return decimal(spread(name, figure).median());
    }

    private Spread spread(String name, ToDoubleFunction<Window> figure) {
        return Spread.of(windowsOf(name).stream().mapToDouble(figure));
    }

    private List<Window> windowsOf(String name) {
        return windows.stream()
                .filter(window -> window.candidate().equals(name))
                .toList();
    }

    private static String decimal(double number) {
        return Double.isNaN(number) ? "-" : String.format(Locale.ROOT, number < 10 ? "%.2f" : "%.1f", number);
    }
}
