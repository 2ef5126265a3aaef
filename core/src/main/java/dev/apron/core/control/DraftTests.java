package dev.apron.core.control;

import dev.apron.core.channel.Endpoint;
import dev.apron.core.channel.LeavesTraces;
import dev.apron.core.channel.Premises;
import dev.apron.core.channel.Source;
import dev.apron.core.channel.Trial;
import dev.apron.core.control.Endpoints.Tested;
import dev.apron.core.hub.Hub;
import dev.apron.core.hub.Switchboard;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.settings.Inbound;
import dev.apron.core.settings.Outbound;
import java.io.IOException;
import java.util.List;

/** Tests the connection of a channel that is not saved yet. It is opened as a change would, and closed again. */
public final class DraftTests {
    private final Hub hub;
    private final Premises premises;

    public DraftTests(Hub hub, Premises premises) {
        this.hub = hub;
        this.premises = premises;
    }

    public Tested test(ChannelId id, Outbound settings) {
        return tested(id, settings.transport(), () -> {
            try (Endpoint endpoint = settings.open(premises, id)) {
                return endpoint.test();
            }
        });
    }

    /** The source is never started, so it takes no message. */
    public Tested test(ChannelId id, Inbound settings) {
        return tested(id, settings.transport(), () -> {
            try (Source source = settings.open(premises, hub.inlet(id))) {
                return source.test();
            }
        });
    }

    private interface Attempt {
        List<Trial.Result> steps() throws IOException;
    }

    private Tested tested(ChannelId id, Object transport, Attempt attempt) {
        if (hub.switchboard().isShadow()) {
            return new Tested(id, false, List.of(), "this is a shadow hub, which calls no other system");
        }
        try {
            List<Trial.Result> foreseen =
                    transport instanceof LeavesTraces traces ? traces.foresee(premises, id) : null;
            List<Trial.Result> steps = foreseen != null ? foreseen : attempt.steps();
            return new Tested(id, steps.stream().allMatch(Trial.Result::passed), steps, null);
        } catch (IOException | RuntimeException e) {
            return new Tested(id, false, List.of(), Switchboard.whyNotOpen(e));
        }
    }
}
