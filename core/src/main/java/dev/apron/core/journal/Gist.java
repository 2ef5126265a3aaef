package dev.apron.core.journal;

import dev.apron.formats.Message;
import dev.apron.formats.Reading;
import dev.apron.formats.Summary;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a recipient's copy tells, where a conversion or a processor has made that differ from the message.
 *
 * @param milestones null if they are the message's, and once the content is gone
 */
public record Gist(Summary summary, @Nullable List<Cargo.Event> milestones) {
    /** Null if the copy tells the same as the message. */
    public static @Nullable Gist of(Reading copy, Message message, Instant received) {
        List<Cargo.Event> own = Cargo.milestones(copy.content(), received);
        boolean same = own.equals(Cargo.milestones(message.content(), received));
        return same && copy.summary().equals(message.summary()) ? null : new Gist(copy.summary(), same ? null : own);
    }
}
