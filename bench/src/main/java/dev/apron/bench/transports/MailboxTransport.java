package dev.apron.bench.transports;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.bench.rig.Loopback;
import dev.apron.bench.rig.Poster;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A partner with no server: it posts one message at a time, and fetches and confirms a hundred at a time. */
final class MailboxTransport implements Transport {
    private static final String TOKEN = "measured-mailbox";

    private final int port;
    private List<byte[]> received = List.of();

    MailboxTransport(Setting setting) {
        port = setting.hubPort();
        setting.environment().put("POSTER", TOKEN + "-in");
        setting.environment().put("FETCHER", TOKEN + "-out");
    }

    @Override
    public String inbound() {
        return "type: http, token: \"env:POSTER\"";
    }

    @Override
    public String outbound() {
        return "type: mailbox, token: \"env:FETCHER\"";
    }

    @Override
    public Sending prepare(List<byte[]> messages) {
        return () -> Poster.postAll(Loopback.url(port, "/api/v1/messages"), TOKEN + "-in", messages, 1);
    }

    @Override
    public void fetch(int count) throws IOException, InterruptedException {
        received = new ArrayList<>();
        for (long waiting = count; received.size() < count && waiting > 0; ) {
            JsonNode fetched = JsonMapper.shared().readTree(Loopback.get(request("mailboxes/out")));
            waiting = fetched.required("waiting").longValue();
            fetched.findValuesAsString("payload").forEach(text -> received.add(text.getBytes(UTF_8)));
            String ids = JsonMapper.shared().writeValueAsString(Map.of("ids", fetched.findValuesAsString("id")));
            Loopback.get(request("mailboxes/out/confirm").POST(HttpRequest.BodyPublishers.ofString(ids)));
        }
    }

    @Override
    public List<byte[]> take() {
        List<byte[]> taken = received;
        received = List.of();
        return taken;
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(Loopback.url(port, "/api/v1/" + path))
                .header("Authorization", "Bearer " + TOKEN + "-out");
    }
}
