package dev.apron.app.cli.messages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.app.cli.Apron;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertCommandTest {
    private static final String HOUSES = """
            FHL/5
            MBI/020-12345675FRAJFK/T5K80
            HBS/ACME1/FRAJFK/2/K30//PUMPS
            HBS/ACME2/FRAJFK/3/K50//VALVES
            """;
    private static final String STATUS = "FSU/14\r\n020-12345675FRAJFK/T4\r\nRCS/30DEC0930/FRA/T4\r\n";

    @TempDir
    Path directory;

    private record Run(int exit, String out, String err) {}

    private Run convert(String message, String... options) throws IOException {
        Path file = Files.writeString(directory.resolve("message"), message);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] arguments = Stream.concat(Stream.of("convert", file.toString()), Stream.of(options))
                .toArray(String[]::new);
        int exit = Apron.run(new PrintWriter(out, true), new PrintWriter(err, true), arguments);
        return new Run(exit, out.toString(), err.toString());
    }

    @Test
    void theResultGoesToStandardOutputAndEachLossToStandardError() throws IOException {
        Run there = convert(STATUS, "--to", "XFSU", "--date", "2020-01-02", "--recipient", "FRAFF10");

        assertThat(there.exit()).isZero();
        assertThat(there.out()).startsWith("<?xml").contains("2019-12-30T09:30:00", "schemeID=\"T\">FRAFF10<");
        assertThat(there.err().lines()).containsExactly("assumed shipments[0].events[0].at.year: 2019");
        assertThat(convert(there.out(), "--to", "fsu/14").out()).isEqualTo(STATUS);
    }

    @Test
    void severalResultsGetAFileEachAndNoneIsOverwritten() throws IOException {
        String out = directory.resolve("out").toString();

        assertThat(convert(HOUSES, "--to", "XFZB", "--out", out)).isEqualTo(new Run(0, "", ""));
        assertThat(Path.of(out, "XFZB-00002.xml")).content().contains("ACME2").doesNotContain("ACME1");
        assertThat(convert(HOUSES, "--to", "XFZB", "--out", out).err()).contains("exists already");
    }

    @Test
    void aRefusalIsANegativeAnswerAndAnUnknownTargetIsWrongUsage() throws IOException {
        Run refused = convert(STATUS, "--to", "XFWB");
        Run unknown = convert(STATUS, "--to", "FSU/99");

        assertThat(refused).extracting(Run::exit, Run::out).containsExactly(1, "");
        assertThat(refused.err()).contains("choose from FSU, FSA, XFSU");
        assertThat(unknown.exit()).isEqualTo(2);
        assertThat(unknown.err()).contains("from 2 to 15");
    }
}
