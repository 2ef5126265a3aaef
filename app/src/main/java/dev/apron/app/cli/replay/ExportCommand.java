package dev.apron.app.cli.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.client.PeriodOptions;
import dev.apron.app.cli.terminal.Failure;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "export", description = "Writes archived traffic as a recording, on standard output.")
public final class ExportCommand implements Callable<Integer> {
    @Mixin
    PeriodOptions period = new PeriodOptions();

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        HubClient client = hub.connect();
        char[] block = new char[64 << 10];
        try (Reader in = new InputStreamReader(period.export(client), UTF_8)) {
            for (int read = in.read(block); read >= 0; read = in.read(block)) {
                output.out().write(block, 0, read);
                // The standard stream keeps its failures to itself, and a full disk must not pass for a whole
                // recording.
                if (output.out().checkError() || System.out.checkError()) {
                    throw new Failure("the recording could not be written to its end; check the disk or the pipe");
                }
            }
        } catch (IOException e) {
            throw new Failure("the hub broke off, so the recording is not whole; see its log, and export again");
        }
        return 0;
    }
}
