package dev.apron.channels.sftp.server;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.apron.channels.directory.Spool;
import dev.apron.channels.files.Dropoff;
import dev.apron.config.Default;
import dev.apron.config.Doc;
import dev.apron.core.channel.Endpoint;
import dev.apron.core.channel.EndpointSettings;
import dev.apron.core.channel.LeavesTraces;
import dev.apron.core.channel.Premises;
import dev.apron.core.channel.Template;
import dev.apron.core.channel.Trial;
import dev.apron.core.journal.ChannelId;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of the folder from which a partner fetches by SFTP. */
@JsonTypeName("sftp-server")
@Doc("The hub writes each delivery into the partner's folder `out`. The partner's login is an inbound `sftp-server`.")
public record SftpServerOut(
        @Doc("The name of each file. It must hold `{id}`, and names sort in order if they begin with it.")
        @Default("{id}.msg")
        Template fileName)
        implements EndpointSettings, LeavesTraces {

    public SftpServerOut {
        var unused = new Dropoff(fileName, null, null);
    }

    @Override
    public @Nullable List<Trial.Result> foresee(Premises premises, ChannelId id) {
        return Home.foresee(premises, id.partner(), "out");
    }

    @Override
    public Endpoint open(Premises premises, ChannelId id) throws IOException {
        return new Dropoff(fileName, null, null).endpoint(Home.out(premises, id.partner()), Spool.BATCH, premises, id);
    }
}
