package dev.apron.core.processing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.apron.config.InvalidConfiguration;
import dev.apron.config.model.Model;
import dev.apron.core.channel.Endpoint;
import dev.apron.core.channel.EndpointSettings;
import dev.apron.core.channel.Inlet;
import dev.apron.core.channel.Premises;
import dev.apron.core.channel.Source;
import dev.apron.core.channel.SourceSettings;
import dev.apron.core.journal.Arrival;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.journal.Delivery.Purpose;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Stored;
import dev.apron.core.processors.BuiltIn;
import dev.apron.core.processors.Draft;
import dev.apron.core.processors.Outcome;
import dev.apron.core.processors.Postprocessor;
import dev.apron.core.processors.Preprocessor;
import dev.apron.core.processors.Situation;
import dev.apron.core.settings.Configuration;
import dev.apron.formats.Finding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A hub without sockets or disk: one revision, and a recall in memory. */
public final class Desk implements Recall {
    /** Two forwarders, an airline, its handler and a network. Tests add to it. */
    public static final String COMMUNITY = """
            hub:
              addresses: [HDQAPXH, CCSPROVIDER]
            partners:
              acme:
                addresses: [FRAFF10, "REUAGT87ACME*"]
                outbound: {out: {type: tray}}
                #acme
              bolt:
                addresses: [MUCFF20, REUAGT87BOLT]
                outbound: {out: {type: tray}}
                #bolt
              air:
                addresses: ["?????XA", REUAIR08XAA]
                awbPrefixes: ["020"]
                outbound: {out: {type: tray}}
                #air
              handler:
                addresses: [JFKGH01, JFKGHXA]
                outbound: {out: {type: tray}}
                #handler
              network:
                relay: true
                addresses: ["?????XB", "?????XC"]
                outbound: {out: {type: tray}}
                #network
            """;

    private final Map<String, Stored<MessageRecord>> memos = new HashMap<>();
    private final Revision revision;
    private Position last = new Position(1, 0);
    Instant now = Instant.parse("2027-03-04T08:15:00Z");
    int questions;

    /** A channel that is never opened. */
    @JsonTypeName("tray")
    public record Tray(@Nullable String path) implements EndpointSettings, SourceSettings {
        @Override
        public Endpoint open(Premises premises, ChannelId id) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Source open(Premises premises, Inlet inlet) {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<String> claims() {
            return path == null ? List.of() : List.of("the tray " + path);
        }
    }

    @JsonTypeName("broken")
    public record Broken() implements Preprocessor, Postprocessor {
        @Override
        public Outcome apply(Draft draft, Situation situation) {
            throw new IllegalStateException("out of order");
        }
    }

    private Desk(String yaml) throws InvalidConfiguration {
        revision = new Revision(7, read(yaml));
    }

    public static Configuration read(String yaml) throws InvalidConfiguration {
        List<Class<?>> types = new ArrayList<>(new BuiltIn().types());
        types.addAll(List.of(Tray.class, Broken.class));
        return Model.of(Configuration.class, types, Configuration::problems).read("apron.yaml", yaml);
    }

    /** The community with further settings, each as {@code partner key: value} or as {@code routes: ...}. */
    public static Desk with(String... settings) throws InvalidConfiguration {
        return new Desk(yaml(settings));
    }

    public static String yaml(String... settings) {
        String yaml = COMMUNITY;
        for (String setting : settings) {
            String[] words = setting.split(" ", 2);
            String mark = "#" + words[0] + "\n";
            if (words[0].endsWith(":")) {
                yaml += setting + "\n";
            } else if (words[1].startsWith("outbound:")) {
                yaml = yaml.replace("outbound: {out: {type: tray}}\n    " + mark, words[1] + "\n    " + mark);
            } else {
                yaml = yaml.replace(mark, mark + "    " + words[1] + "\n");
            }
        }
        return yaml;
    }

    Revision revision() {
        return revision;
    }

    Arrival arrival(String via, String... to) {
        return new Arrival(now, new ChannelId(via, "in"), List.of(to));
    }

    List<MessageRecord> sendAll(String via, String text, String... to) {
        List<MessageRecord> records = revision.process(arrival(via, to), text.getBytes(ISO_8859_1), this);
        for (MessageRecord record : records) {
            last = last.plus(1);
            record.links().memos().forEach(memo -> memos.put(memo, new Stored<>(last, record)));
        }
        return records;
    }

    public MessageRecord send(String via, String text, String... to) {
        List<MessageRecord> records = sendAll(via, text, to);
        assertThat(records).hasSize(1);
        return records.get(0);
    }

    Position lastId() {
        return last;
    }

    @Override
    public Stored<MessageRecord> find(String memo) {
        questions++;
        return memos.get(memo);
    }

    /** The partners that get the message itself. */
    static List<String> receivers(MessageRecord record) {
        return record.deliveries().stream()
                .filter(delivery -> delivery.purpose() == Purpose.FORWARD && delivery.state() == DeliveryState.WAITING)
                .map(delivery -> delivery.endpoint().partner())
                .toList();
    }

    static String sent(MessageRecord record, int delivery) {
        return new String(record.outbound(delivery), ISO_8859_1);
    }

    /** The hub's own answer, or null. */
    static String answer(MessageRecord record) {
        int last = record.deliveries().size() - 1;
        return last >= 0 && record.deliveries().get(last).purpose() == Purpose.ANSWER ? sent(record, last) : null;
    }

    static List<String> codes(MessageRecord record) {
        return record.content().findings().stream().map(Finding::code).toList();
    }
}
