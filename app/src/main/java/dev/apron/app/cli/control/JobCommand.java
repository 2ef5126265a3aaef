package dev.apron.app.cli.control;

import dev.apron.app.cli.client.HubClient;
import dev.apron.app.cli.client.HubOptions;
import dev.apron.app.cli.client.Query;
import dev.apron.app.cli.terminal.Exit;
import dev.apron.app.cli.terminal.Output;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "job", description = "Lists, pauses, resumes and cancels the jobs that re-send or reprocess.")
public final class JobCommand {
    @Command(description = "Lists them, newest first.")
    int list(@Mixin HubOptions hub, @Mixin Output output) throws IOException {
        JsonNode jobs = hub.connect().get(new Query("jobs").toString()).path("jobs");
        return output.entries(jobs, "id", "verb", "state", "done", "total", "at", "by", "why");
    }

    @Command(description = "Hands no more messages to the endpoints until it is resumed.")
    int pause(@Parameters(paramLabel = "ID") String id, @Mixin ActionOptions action, @Mixin Output output)
            throws IOException {
        return change(id, "pause", action, output);
    }

    @Command(description = "Lets a paused job go on.")
    int resume(@Parameters(paramLabel = "ID") String id, @Mixin ActionOptions action, @Mixin Output output)
            throws IOException {
        return change(id, "resume", action, output);
    }

    @Command(description = "Ends a job, and cancels its deliveries that still wait.")
    int cancel(@Parameters(paramLabel = "ID") String id, @Mixin ActionOptions action, @Mixin Output output)
            throws IOException {
        return change(id, "cancel", action, output);
    }

    private static int change(String id, String verb, ActionOptions action, Output output) throws IOException {
        JsonNode job = action.post(new Query("jobs/" + HubClient.encode(id) + "/" + verb));
        long matched = job.path("deliveries").path("matched").asLong(0);
        long missed = job.path("deliveries").path("missed").asLong(0);
        if (output.json) {
            output.json(job);
        } else {
            output.line("The job is " + job.path("state").asString() + ", after "
                    + job.path("done").asString() + " of "
                    + Output.counted(job.path("total").asLong(), "message", "messages") + ".");
            if (matched > missed) {
                output.line(Output.counted(matched - missed, "delivery", "deliveries") + " cancelled.");
            }
            DeliveryCommand.missed(missed, output);
        }
        return missed > 0 ? Exit.NEGATIVE : 0;
    }
}
