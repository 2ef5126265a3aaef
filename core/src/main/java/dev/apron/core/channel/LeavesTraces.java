package dev.apron.core.channel;

import dev.apron.core.journal.ChannelId;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of a channel whose opening can make something that stays, which a test of a draft must not. */
public interface LeavesTraces {
    /** The result of a test that makes nothing; null if opening would make nothing either. */
    @Nullable
    List<Trial.Result> foresee(Premises premises, ChannelId id) throws IOException;
}
