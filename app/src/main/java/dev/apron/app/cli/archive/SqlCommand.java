package dev.apron.app.cli.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "sql",
        description = "Runs one SELECT on tables such as messages, consignments, status_events, deliveries and usage.")
public final class SqlCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "QUERY",
            description =
                    "Such as 'SELECT type, count(*) FROM messages GROUP BY type', or - to read it from standard input.")
    String query = "";

    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    RowsOutput rows = new RowsOutput();

    @Override
    public Integer call() throws IOException {
        HubClient client = hub.connect();
        byte[] text = query.equals("-") ? System.in.readNBytes(1 << 20) : query.getBytes(UTF_8);
        return rows.print(() -> client.stream("POST", "/api/v1/sql", text));
    }
}
