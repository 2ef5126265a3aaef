package dev.apron.store.cluster.solr;

import static dev.apron.testkit.hub.Rig.waybill;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.apron.core.channel.Ports;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.search.Index;
import dev.apron.store.cluster.local.Companion;
import dev.apron.store.cluster.local.LocalSolr;
import dev.apron.store.cluster.local.ServerProcess;
import dev.apron.store.embedded.EmbeddedStore;
import dev.apron.testkit.store.SearchContract;
import dev.apron.testkit.store.StoreFixture;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SolrIndexTest extends SearchContract {
    @TempDir
    static Path solrFolder;

    private static Companion.Started solr;

    @TempDir
    Path folder;

    @BeforeAll
    static void startSolr() throws IOException {
        solr = new LocalSolr().start(solrFolder);
    }

    @AfterAll
    static void stopSolr() {
        solr.processes().values().forEach(ServerProcess::kill);
    }

    /** The index is under test, so the journal may be the one that starts at once. */
    @Override
    protected StoreFixture fixture() {
        return () -> new EmbeddedStore(folder);
    }

    /** Each test finds the entries of another journal there, which must go. Nothing listens at the first address. */
    @Override
    protected List<Index> indexes() throws IOException {
        String nobody = "http://127.0.0.1:" + Ports.free();
        return List.of(new SolrIndex(new SolrSettings(List.of(nobody, solr.address()), "test", null)));
    }

    @Override
    protected void deleteIndexes() {
        URI delete = URI.create(solr.address() + "/admin/collections?action=DELETE&name=test");
        HttpResponse<String> deleted = HttpClient.newHttpClient()
                .sendAsync(HttpRequest.newBuilder(delete).build(), HttpResponse.BodyHandlers.ofString())
                .join();
        assertThat(deleted.statusCode()).isEqualTo(200);
    }

    @Test
    void routingGoesOnWhileSolrIsStoppedAndTheIndexCatchesUp() throws Exception {
        rig().send(waybill(1, "A"));
        assertHolds(1);

        solr.processes().values().forEach(ServerProcess::close);
        try {
            rig().send(waybill(2, "B"), waybill(3, "C"));
            rig().awaitCount(DeliveryState.DELIVERED, 3);
            assertThat(rig().hub().status().lag().get("search")).isPositive();
            assertThatThrownBy(() -> search().find("OSI", null, null, 1)).hasMessageContaining("does not answer");
        } finally {
            startSolr();
        }

        await().ignoreExceptions().atMost(Duration.ofMinutes(2)).untilAsserted(() -> assertHolds(3));
    }
}
