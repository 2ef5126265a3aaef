package dev.apron.app.cli.replay;

import dev.apron.app.cli.terminal.Output;
import dev.apron.app.view.ReplayPage;
import dev.apron.app.view.SideBySide;
import dev.apron.core.replay.Report;
import dev.apron.core.replay.Report.Example;
import dev.apron.core.replay.Report.Group;
import java.util.Arrays;
import java.util.List;

/** A replay's report for the terminal. */
final class ReplayText {
    private static final int MOST_LISTED = 40;
    private static final int MOST_SHOWN = 10;
    private static final int MOST_ROWS = 6;
    private static final int WIDTH = 56;

    private final Output output;

    ReplayText(Output output) {
        this.output = output;
    }

    void print(Report report) {
        report.groups().stream().limit(MOST_SHOWN).forEach(this::show);
        list("Differences", report.groups().stream().map(ReplayPage::title).toList());
        list(
                "Accepted",
                report.acceptedGroups().stream()
                        .map(group -> ReplayPage.title(group) + ". " + group.reason())
                        .toList());
        ReplayPage.notes(report).forEach(this::list);
        output.line(report.verdict());
    }

    private void show(Group group) {
        Example example = group.examples().get(0);
        output.line(ReplayPage.title(group));
        output.line("  " + example.caption());
        output.table(
                List.of("", "RECORDED", "REPLAYED"),
                SideBySide.of(example).stream()
                        .filter(SideBySide.Row::differs)
                        .limit(MOST_ROWS)
                        .map(ReplayText::cells)
                        .toList());
        output.line("");
    }

    /** Of long lines, the part where they begin to differ. */
    private static List<String> cells(SideBySide.Row row) {
        int parting =
                Arrays.mismatch(row.recorded().toCharArray(), row.replayed().toCharArray());
        int from = parting < WIDTH - 10 ? 0 : parting - WIDTH / 3;
        return List.of("", clipped(row.recorded(), from), clipped(row.replayed(), from));
    }

    private static String clipped(String line, int from) {
        String rest = (from > 0 ? "..." : "") + line.substring(from);
        return rest.length() > WIDTH ? rest.substring(0, WIDTH - 3) + "..." : rest;
    }

    private void list(String heading, List<String> items) {
        if (!items.isEmpty()) {
            output.line(heading + ":");
            items.stream().limit(MOST_LISTED).forEach(item -> output.line("  " + item));
            if (items.size() > MOST_LISTED) {
                output.line("  and " + (items.size() - MOST_LISTED) + " more, which --html and --json list");
            }
            output.line("");
        }
    }
}
