package dev.apron.config.secrets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.apron.config.MemoryRegistry;
import dev.apron.config.SecretRef;
import dev.apron.config.model.Trees;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;

class VaultTest {
    private static final SecretRef TOKEN = SecretRef.parse("secret:token");

    private final MemoryRegistry registry = new MemoryRegistry();
    private Instant now = Instant.EPOCH;

    private final Map<String, String> keys = Map.of("key", MasterKey.generate(), "other", MasterKey.generate());

    private Vault open(String key) throws IOException {
        return Vault.open(registry, MasterKey.parse(key, keys.get(key)), Map.of("SET", "x", "EMPTY", ""), () -> now);
    }

    @Test
    void storesNothingReadableWithoutTheKey() throws Exception {
        open("key").set("token", "hunter2", Duration.ZERO, "ana");

        byte[] stored = registry.get("secret/token");
        byte[] json = new InflaterInputStream(new ByteArrayInputStream(stored, 1, stored.length)).readAllBytes();
        assertThat(new String(Trees.JSON.readTree(json).path("value").binaryValue(), ISO_8859_1)
                        + new String(json, UTF_8))
                .doesNotContain("hunter2");
        assertThat(open("key").reveal(TOKEN)).isEqualTo("hunter2");
        assertThatThrownBy(() -> open("other").reveal(TOKEN)).hasMessageContaining("under another key");
    }

    @Test
    void theOldValueIsAcceptedForTheOverlapAlsoAfterARestartAndARepeat() throws Exception {
        Vault vault = open("key");
        vault.set("token", "old", Duration.ZERO, "ana");
        vault.set("token", "new", Duration.ofHours(1), "ana");
        assertThat(vault.set("token", "new", Duration.ofHours(1), "ana").version())
                .isEqualTo(2);

        assertThat(open("key").accepted(TOKEN)).containsExactly("new", "old");
        assertThat(vault.reveal(TOKEN)).isEqualTo("new");
        now = now.plus(Duration.ofHours(1));
        assertThat(vault.accepted(TOKEN)).containsExactly("new");
    }

    @Test
    void aNewKeyTakesOverFromTheFormer() throws Exception {
        open("key").set("token", "old", Duration.ZERO, "ana");
        open("key").set("token", "new", Duration.ofHours(1), "ana");

        open("other").takeOverFrom(MasterKey.parse("key", keys.get("key")));

        assertThat(open("other").accepted(TOKEN)).containsExactly("new", "old");
        assertThat(open("key").labels()).noneMatch(Vault.Label::readable);
    }

    @Test
    void withNoOverlapTheOldValueEndsAtOnce() throws Exception {
        Vault vault = open("key");
        vault.set("token", "old", Duration.ZERO, "ana");
        vault.set("token", "new", Duration.ZERO, "ana");

        assertThat(vault.accepted(TOKEN)).containsExactly("new");
    }

    @Test
    void whatIsMissingOrEmptyIsNamedWithItsRemedy() throws Exception {
        Vault vault = open("key");

        assertThat(vault.reveal(SecretRef.parse("env:SET"))).isEqualTo("x");
        assertThatThrownBy(() -> vault.reveal(SecretRef.parse("env:EMPTY"))).hasMessageContaining("EMPTY is not set");
        assertThatThrownBy(() -> vault.reveal(TOKEN)).hasMessageContaining("apron secret set token");
        assertThatThrownBy(() -> vault.set("token", " ", Duration.ZERO, "ana")).hasMessageContaining("empty");
        assertThatThrownBy(() -> vault.set("a/b", "x", Duration.ZERO, "ana")).hasMessageContaining("name");
    }
}
