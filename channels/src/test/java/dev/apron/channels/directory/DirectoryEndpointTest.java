package dev.apron.channels.directory;

import static dev.apron.testkit.hub.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.apron.channels.Endpoints;
import dev.apron.channels.files.Shelf;
import dev.apron.core.journal.DeliveryState;
import dev.apron.core.journal.Position;
import dev.apron.testkit.channel.ReceivingPeer;
import dev.apron.testkit.hub.Rig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DirectoryEndpointTest extends Endpoints {
    private Shelf shelf;

    @Override
    protected ReceivingPeer peer() {
        shelf = new Shelf(spool().resolve("air/out"));
        return shelf.receiving("type: directory, path: air/out");
    }

    @Test
    void aFileIsNeverWrittenToUnderItsFinalName() throws Exception {
        open();
        WatchService watching = closing(shelf.path().getFileSystem().newWatchService());
        var watch = shelf.path().register(watching, StandardWatchEventKinds.ENTRY_MODIFY);

        Position id = rig.send(large(1 << 20));

        rig.awaitCount(DeliveryState.DELIVERED, 1);
        assertThat(watching.poll(1, TimeUnit.MINUTES)).isSameAs(watch);
        assertThat(watch.pollEvents().stream().map(event -> event.context().toString()))
                .containsOnly("." + id + "-0000.msg");
    }

    @Test
    void aPileOfFilesArrivesWhole() throws Exception {
        open();
        peer.stop();
        List<String> pile = IntStream.rangeClosed(1, 80)
                .mapToObj(serial -> Rig.waybill(serial, "PILE"))
                .toList();
        pile.forEach(rig::send);

        peer.resume();

        rig.awaitCount(DeliveryState.DELIVERED, pile.size());
        assertThat(texts(shelf.contents())).containsExactlyInAnyOrderElementsOf(pile);
    }

    @Test
    void aFileThatIsThereAlreadyIsNeverOverwritten() throws Exception {
        open();
        peer.stop();
        Position same = rig.send(Rig.waybill(1, "SAME"));
        Position other = rig.send(Rig.waybill(2, "OTHER"));
        Path away = spool().resolve("air/out.away");
        Files.writeString(away.resolve(same + "-0000.msg"), Rig.waybill(1, "SAME"));
        Files.writeString(away.resolve(other + "-0000.msg"), "the partner's own");

        peer.resume();

        rig.awaitCount(DeliveryState.DELIVERED, 1);
        rig.awaitCount(DeliveryState.PARKED, 1);
        assertThat(note(other)).contains("is there with other content");
        assertThat(texts(shelf.contents())).containsExactly(Rig.waybill(1, "SAME"), "the partner's own");
    }

    @Test
    void aFileNameThatCouldCollideOrLeaveTheFolderIsRefusedOnSaving() {
        assertThatThrownBy(() -> open(peer.settings(PATIENT) + ", fileName: \"{date}{time}.txt\""))
                .hasMessageContaining("without {id}");
        assertThatThrownBy(() -> open(peer.settings(PATIENT) + ", fileName: \"../{id}\""))
                .hasMessageContaining("unfit characters");
        assertThatThrownBy(() -> open(peer.settings(PATIENT) + ", fileName: \"{id}{awd}\""))
                .hasMessageContaining("no field {awd}");
    }

    @Test
    void anXmlDeclarationNamesTheCharsetThatTheFileIsIn() {
        open(peer.settings(PATIENT) + ", charset: ISO-8859-1");

        rig.send("<?xml version=\"1.0\" encoding=\"UTF-8\"?><Note>\u00dc</Note>");

        eventually(() -> assertThat(texts(shelf.contents()))
                .containsExactly("<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><Note>\u00dc</Note>"));
    }
}
