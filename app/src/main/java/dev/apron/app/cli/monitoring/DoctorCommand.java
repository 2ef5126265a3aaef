package dev.apron.app.cli.monitoring;

import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;

@Command(name = "doctor", description = "Checks a hub and its store, and gives each finding its remedy.")
public final class DoctorCommand implements Callable<Integer> {
    @Mixin
    HubOptions hub = new HubOptions();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        List<List<String>> rows = new ArrayList<>();
        boolean well = true;
        for (JsonNode check : hub.connect().get("/api/v1/doctor").path("checks")) {
            boolean ok = check.path("ok").asBoolean();
            well &= ok;
            rows.add(List.of(
                    check.path("check").asString(),
                    ok ? "ok" : "see to",
                    check.path("finding").asString()));
            if (!ok) {
                rows.add(List.of("", "", check.path("remedy").asString()));
            }
            if (output.json) {
                output.json(check);
            }
        }
        if (!output.json) {
            output.table(List.of("CHECK", "STATE", "FINDING"), rows);
        }
        return well ? 0 : Exit.NEGATIVE;
    }
}
