package dev.apron.bench.transports;

import dev.apron.bench.rig.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A partner that sends to the hub and receives from it by one transport. Its servers end with the site. */
public interface Transport {
    /** The value of {@code env:PASSWORD} in the hub. */
    String PASSWORD = "measured-Pa55word";

    /** What a transport needs to start. The spool is the hub's. */
    record Setting(Site site, Path spool, int hubPort, Map<String, String> environment) {}

    interface Starter {
        Transport start(Setting setting) throws Exception;
    }

    /** What is timed. */
    interface Sending {
        void run() throws Exception;
    }

    /** The hub has taken only the first few of the messages, and the others can be sent again. */
    final class Refused extends IOException {
        private static final long serialVersionUID = 1;
        private final int taken;

        Refused(int taken, String reason) {
            super(reason);
            this.taken = taken;
        }

        public int taken() {
            return taken;
        }
    }

    /** The source's settings, in YAML without the braces. */
    String inbound();

    String outbound();

    /** The most bytes that it has room for in a message. */
    default int largest() {
        return Integer.MAX_VALUE;
    }

    /** Whether the partner calls a port that the channel opens. The hub cannot tell a repeat that comes this way. */
    default boolean callsTheChannel() {
        return false;
    }

    /** Gets the messages ready. Sending them need not wait for the hub to take them. */
    Sending prepare(List<byte[]> messages) throws Exception;

    /** Called when the endpoint is released, for a partner that fetches its deliveries. Timed. */
    default void fetch(int count) throws Exception {}

    /** What has been delivered since the last call. Not timed. */
    List<byte[]> take() throws Exception;

    /** Fetches and takes what is there by now, for a partner that cannot know how much will come. */
    default List<byte[]> collect() throws Exception {
        try {
            fetch(Integer.MAX_VALUE);
        } catch (IOException hubIsAway) {
            // What came before is taken all the same.
        }
        return take();
    }

    /** Ends a session that the partner keeps, and opens another when it next needs one. */
    default void hangUp() throws IOException {}
}
