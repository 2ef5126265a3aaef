package dev.apron.channels.sftp;

import static dev.apron.testkit.hub.Rig.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.apron.channels.Sources;
import dev.apron.channels.files.FileServer;
import dev.apron.channels.files.Shelf;
import dev.apron.core.journal.MessageState;
import dev.apron.testkit.channel.OpenSsh;
import dev.apron.testkit.channel.SendingPeer;
import dev.apron.testkit.hub.Rig;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SftpSourceTest extends Sources {
    @Override
    protected SendingPeer peer() throws Exception {
        return FileServer.sending(MinaServer::new, folder.resolve("server"));
    }

    @Test
    void takesFilesFromOpenSshAndArchivesThem() throws Exception {
        OpenSsh sshd = closing(new OpenSsh(folder));
        setSecret("key", sshd.privateKey());
        Shelf shelf = new Shelf(sshd.files());
        Files.createSymbolicLink(
                sshd.files().resolve("link"),
                Files.writeString(folder.resolve("elsewhere"), Rig.waybill(3, "NOT SENT")));
        shelf.put(large(1 << 20).getBytes(UTF_8));

        open(sshd.settings("secret:key") + ", interval: 50ms, settle: 1ms, archive: done");

        eventually(() ->
                assertThat(new Shelf(sshd.files().resolve("done")).names()).hasSize(1));
        eventually(() -> assertThat(rig.air.texts()).containsExactly(large(1 << 20)));
        assertThat(shelf.names()).containsExactly("link");
    }

    @Test
    void filesThatAreReadSideBySideAreTakenInTheirOrder() throws Exception {
        OpenSsh sshd = closing(new OpenSsh(folder));
        setSecret("key", sshd.privateKey());
        Shelf shelf = new Shelf(sshd.files());
        for (String version : versions(0, 70)) {
            shelf.put(version.getBytes(UTF_8));
        }

        open(sshd.settings("secret:key") + ", interval: 50ms, settle: 1ms, archive: done");

        eventually(() -> assertThat(rig.air.texts()).containsExactlyElementsOf(versions(0, 70)));
        eventually(() ->
                assertThat(new Shelf(sshd.files().resolve("done")).names()).hasSize(70));
    }

    @Test
    void aFileThatCannotBeDeletedIsTakenOnceAndReported() throws Exception {
        OpenSsh sshd = closing(new OpenSsh(folder, "ForceCommand internal-sftp -R"));
        setSecret("key", sshd.privateKey());
        new Shelf(sshd.files()).put(versions(0, 1).get(0).getBytes(UTF_8));

        open(sshd.settings("secret:key") + ", interval: 50ms, settle: 1ms, path: \"" + sshd.files() + "\"");

        eventually(() -> assertThat(status().reason()).contains("Permission denied"));
        steadily(() -> assertThat(count(MessageState.ROUTED)).isEqualTo(1));
        assertThat(count(MessageState.DUPLICATE)).isZero();
    }
}
