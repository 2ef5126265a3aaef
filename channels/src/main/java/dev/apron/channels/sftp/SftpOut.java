package dev.apron.channels.sftp;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.apron.channels.files.Dropoff;
import dev.apron.config.Doc;
import dev.apron.config.Inline;
import dev.apron.core.channel.Endpoint;
import dev.apron.core.channel.EndpointSettings;
import dev.apron.core.channel.Premises;
import dev.apron.core.journal.ChannelId;
import java.util.List;

/** The settings of a partner's SFTP server that the hub delivers to. */
@JsonTypeName("sftp")
@Doc("The hub writes each delivery as a file on the partner's SFTP server.")
public record SftpOut(@Inline SftpAccount account, @Inline Dropoff dropoff) implements EndpointSettings {
    @Override
    public Endpoint open(Premises premises, ChannelId id) {
        return dropoff.endpoint(
                account.dialer(premises), Math.max(Dropoff.REMOTE_BATCH, 8 * account.filesAtOnce()), premises, id);
    }

    @Override
    public List<String> claims() {
        return List.of("the folder " + account.place());
    }

    @Override
    public List<String> oldAlgorithms() {
        return account.oldAlgorithms();
    }
}
