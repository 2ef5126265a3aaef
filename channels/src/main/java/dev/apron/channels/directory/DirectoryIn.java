package dev.apron.channels.directory;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.apron.channels.calling.Poller;
import dev.apron.channels.files.Pickup;
import dev.apron.config.Default;
import dev.apron.config.Doc;
import dev.apron.config.Inline;
import dev.apron.core.channel.Inlet;
import dev.apron.core.channel.LeavesTraces;
import dev.apron.core.channel.Premises;
import dev.apron.core.channel.Source;
import dev.apron.core.channel.SourceSettings;
import dev.apron.core.channel.Trial;
import dev.apron.core.journal.ChannelId;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of a folder that a partner drops files into. */
@JsonTypeName("directory")
@Doc("The hub takes files from a folder. Names that begin with a dot, or end in `.tmp` or `.part`, are left alone.")
public record DirectoryIn(
        @Doc("The folder, inside the spool.") String path,
        @Doc("How often to look.") @Default("500ms") Duration interval,
        @Inline Pickup pickup)
        implements SourceSettings, LeavesTraces {

    public DirectoryIn {
        Spool.check(path);
        Poller.check(interval);
    }

    @Override
    public boolean takesCopies() {
        return true;
    }

    @Override
    public Source open(Premises premises, Inlet inlet) throws IOException {
        return pickup.source(Spool.open(premises, path), Spool.claim(path), interval, premises, inlet);
    }

    @Override
    public @Nullable List<Trial.Result> foresee(Premises premises, ChannelId id) {
        return Spool.foresee(premises, path);
    }

    @Override
    public List<String> claims() {
        return List.of(Spool.claim(path));
    }
}
