package dev.apron.app.api.messages;

import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.api.Reply;
import dev.apron.app.api.Streamed;
import dev.apron.app.view.Json;
import dev.apron.app.view.MessageView;
import dev.apron.core.hub.Hub;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.search.Hit;
import dev.apron.core.search.NearMisses;
import dev.apron.core.search.Search;
import dev.apron.formats.AwbNumber;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.node.ObjectNode;

/** Finding messages. Each is written as soon as it is read, so a page of large ones needs little memory. */
public final class SearchOperations {
    private static final int PAGE = 50;
    private static final int LARGEST_PAGE = 1000;
    private static final int LONGEST_TRACE = 10_000;
    private static final int NEAR_MISSES = 100;

    /** Airlines use a number again, so traffic after such a gap belongs to another shipment. */
    private static final Duration GAP = Duration.ofDays(90);

    private final Hub hub;
    private final Search search;

    private SearchOperations(Hub hub, Search search) {
        this.hub = hub;
        this.search = search;
    }

    public static List<Operation> of(Hub hub, Search search) {
        SearchOperations operations = new SearchOperations(hub, search);
        return List.of(
                Operation.get(
                                "/api/v1/search",
                                Access.TRAFFIC,
                                "The messages that match an expression, newest first.",
                                operations::search)
                        .showingPayloads()
                        .query("q", "The expression, in Lucene's classic syntax.")
                        .query("limit", "The size of the page, up to " + LARGEST_PAGE + " (default: " + PAGE + ").")
                        .query("after", "The `next` of the page before."),
                Operation.get(
                                "/api/v1/trace/{awb}",
                                Access.TRAFFIC,
                                "All messages about a waybill, oldest first.",
                                operations::trace)
                        .showingPayloads()
                        .query("partner", "For staff: only what this partner may see, to hand on to it."));
    }

    private Streamed search(Call call) throws IOException, InterruptedException {
        int limit = call.limit(PAGE, LARGEST_PAGE);
        String partner = call.caller().partner();
        Search.Found found;
        try {
            found = search.find(
                    requireNonNullElse(call.query("q"), ""), partner, call.query("after", Hit::parse), limit + 1);
        } catch (IllegalArgumentException e) {
            throw new Refusal(400, "The search is wrong: " + e.getMessage() + ".");
        }
        ObjectNode head = Json.MAPPER.createObjectNode().put("behind", found.behind());
        if (found.hits().size() > limit) {
            head.put("next", found.hits().get(limit - 1).toString());
        }
        List<Hit> hits = found.hits().stream().limit(limit).toList();
        // The audit log does not keep the words, and so says what they found.
        call.note("found", hits.stream().map(hit -> hit.id().toString()).collect(Collectors.joining(" ")));
        return page(head, hits, partner, (hit, json) -> {});
    }

    private Streamed trace(Call call) throws IOException, InterruptedException {
        AwbNumber awb = AwbNumber.parse(call.path("awb").replaceAll("[\\h\\p{Pd}]", ""));
        if (awb == null) {
            throw new Refusal(400, "This is no waybill's number; give its eleven digits, as in 020-12345675.");
        }
        String partner = call.caller().partner() != null ? call.caller().partner() : call.query("partner");
        Search.Found found = search.about(awb, partner, LONGEST_TRACE + 1);
        List<Hit> hits =
                new ArrayList<>(found.hits().stream().limit(LONGEST_TRACE).toList());
        Collections.reverse(hits);
        ObjectNode head = Json.MAPPER
                .createObjectNode()
                .put("awb", awb.toString())
                .put("behind", found.behind())
                .put("complete", found.hits().size() == hits.size());
        if (hits.isEmpty()) {
            head.putPOJO("nearMisses", nearMisses(awb, partner));
        }
        Map<Hit, Integer> shipments = shipments(hits);
        return page(head, hits, partner, (hit, json) -> json.put("shipment", shipments.get(hit)));
    }

    private static Map<Hit, Integer> shipments(List<Hit> oldestFirst) {
        Map<Hit, Integer> shipments = new HashMap<>();
        int shipment = 0;
        for (int i = 0; i < oldestFirst.size(); i++) {
            Hit hit = oldestFirst.get(i);
            if (i == 0 || hit.received() - oldestFirst.get(i - 1).received() >= TimeUnit.MICROSECONDS.convert(GAP)) {
                shipment++;
            }
            shipments.put(hit, shipment);
        }
        return shipments;
    }

    private List<AwbNumber> nearMisses(AwbNumber awb, @Nullable String partner) throws IOException {
        List<MessageRecord> messages = new ArrayList<>();
        for (Hit hit : search.near(awb, partner, NEAR_MISSES)) {
            MessageRecord message = hub.message(hit.id());
            if (message != null) {
                messages.add(message);
            }
        }
        return NearMisses.in(messages, awb, partner);
    }

    private Streamed page(ObjectNode head, List<Hit> hits, @Nullable String partner, BiConsumer<Hit, ObjectNode> more) {
        return new Streamed(Reply.JSON, out -> {
            JsonGenerator json = Json.MAPPER.createGenerator(out);
            json.writeStartObject();
            head.properties().forEach(field -> json.writePOJOProperty(field.getKey(), field.getValue()));
            json.writeArrayPropertyStart("messages");
            for (Hit hit : hits) {
                // The journal has the last word on who sees what, and an index that is behind may know of too much.
                MessageView view = MessageView.of(hub, hit.id(), partner);
                if (view != null && !view.isRemoved()) {
                    ObjectNode message = view.json();
                    more.accept(hit, message);
                    json.writeTree(message);
                }
            }
            json.writeEndArray().writeEndObject().flush();
        });
    }
}
