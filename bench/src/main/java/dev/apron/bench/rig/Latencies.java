package dev.apron.bench.rig;

import dev.apron.bench.rig.PacedLoad.Percentiles;
import dev.apron.bench.rig.PacedLoad.Spans;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Lets hubs take turns at fixed rates, and keeps the table of their latencies. */
public final class Latencies {
    public record Entrant(String name, Subject subject, PacedLoad load) {}

    private final List<Entrant> entrants;
    private final Table table = new Table(
            List.of("Messages a second", "Candidate", "Stored, p50 / p80 / p99 ms", "Delivered, p50 / p80 / p99 ms"));

    public Latencies(List<Entrant> entrants) {
        this.entrants = entrants;
    }

    /** Returns each entrant's medians over the rounds. */
    public List<Spans> measure(int perSecond, int rounds, int seconds) throws IOException, InterruptedException {
        if (perSecond < 1) {
            throw new Spoiled("There would be nothing to measure; give --rates as 1 or more.");
        }
        List<List<Spans>> windows =
                entrants.stream().<List<Spans>>map(entrant -> new ArrayList<>()).toList();
        for (int turn = 0; turn < rounds * entrants.size(); turn++) {
            // Each round begins with another entrant.
            int next = (turn + turn / entrants.size()) % entrants.size();
            Entrant entrant = entrants.get(next);
            Spans spans = entrant.load().send(perSecond, seconds);
            System.err.printf("%,6d a second %-16s %s%n", perSecond, entrant.name(), spans);
            windows.get(next).add(spans);
            entrant.subject().tidy();
            entrant.subject().server().awaitQuiet();
        }
        List<Spans> medians = windows.stream()
                .map(own -> new Spans(
                        Percentiles.median(own.stream().map(Spans::stored).toList()),
                        Percentiles.median(own.stream().map(Spans::delivered).toList())))
                .toList();
        for (int i = 0; i < entrants.size(); i++) {
            table.add(List.of(
                    String.format(Locale.ROOT, "%,d", perSecond),
                    entrants.get(i).name(),
                    medians.get(i).stored().toString(),
                    medians.get(i).delivered().toString()));
        }
        return medians;
    }

    @Override
    public String toString() {
        return table.toString();
    }
}
