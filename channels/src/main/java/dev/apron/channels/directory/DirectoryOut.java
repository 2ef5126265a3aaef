package dev.apron.channels.directory;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.apron.channels.files.Dropoff;
import dev.apron.config.Doc;
import dev.apron.config.Inline;
import dev.apron.core.channel.Endpoint;
import dev.apron.core.channel.EndpointSettings;
import dev.apron.core.channel.LeavesTraces;
import dev.apron.core.channel.Premises;
import dev.apron.core.channel.Trial;
import dev.apron.core.journal.ChannelId;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of a folder that a partner takes files from. */
@JsonTypeName("directory")
@Doc("The hub writes each delivery as a file.")
public record DirectoryOut(
        @Doc("The folder, inside the spool.") String path,
        @Inline Dropoff dropoff) implements EndpointSettings, LeavesTraces {

    public DirectoryOut {
        Spool.check(path);
    }

    @Override
    public Endpoint open(Premises premises, ChannelId id) throws IOException {
        return dropoff.endpoint(Spool.open(premises, path), Spool.BATCH, premises, id);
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
