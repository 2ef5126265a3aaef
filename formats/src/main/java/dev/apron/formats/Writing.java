package dev.apron.formats;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one family's writer makes of typed content. */
public sealed interface Writing {
    /**
     * The message without an envelope, and all that it could not take.
     *
     * @param reading the summary and content that a reader will get, if the writer knows them
     */
    record Written(String text, List<Loss> losses, @Nullable Reading reading) implements Writing {
        public Written(String text, List<Loss> losses) {
            this(text, losses, null);
        }
    }

    /** Nothing was written, since the message would be false or incomplete. The reason names cause and remedy. */
    record Refused(String reason) implements Writing {}
}
