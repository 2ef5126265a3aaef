package dev.apron.bench.hub;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import dev.apron.bench.rig.Loopback;
import dev.apron.bench.rig.Server;
import dev.apron.bench.rig.Site;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Cassandra as {@code apron cluster up} runs it, with a commit log that is synced before each acknowledgement. */
record Ring(Server server, List<String> addresses) {
    static Ring start(Site site, String name, ApronHub.Launcher apron, String... options)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(apron.path(), "cluster", "up", "--data=" + site.scratch(name)));
        command.addAll(List.of(options));
        Server server = site.start(name, new ProcessBuilder(command));
        JsonNode ready = JsonMapper.shared().readTree(server.awaitLine("{"));
        return new Ring(
                server,
                ready.path("cassandra").valueStream().map(JsonNode::asString).toList());
    }

    String address(int node) {
        return addresses.get(node);
    }

    /** With the driver's own defaults, but for its patience and the requests that it lets be under way. */
    CqlSession connect(int node, String site) {
        return CqlSession.builder()
                .addContactPoint(new InetSocketAddress(
                        Loopback.HOST, URI.create("//" + address(node)).getPort()))
                .withLocalDatacenter(site)
                .withConfigLoader(DriverConfigLoader.fromString("""
                        datastax-java-driver {
                          basic.request.timeout = 40 s
                          advanced.metadata.schema.enabled = false
                          advanced.connection.max-requests-per-connection = 8192
                          advanced.netty.io-group.shutdown.quiet-period = 0
                          advanced.netty.admin-group.shutdown.quiet-period = 0
                        }"""))
                .build();
    }
}
