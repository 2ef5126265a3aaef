package dev.apron.app.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.config.Registry;
import dev.apron.config.model.Model;
import dev.apron.config.secrets.MasterKey;
import dev.apron.config.secrets.Vault;
import dev.apron.core.settings.Configuration;
import dev.apron.core.store.Disk;
import dev.apron.store.cluster.redis.RedisSettings;
import dev.apron.store.cluster.solr.SolrSettings;
import dev.apron.store.cluster.spark.SparkSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a node makes its configuration from, besides what it has stored.
 *
 * @param file submitted as a change against the version of it that was last accepted
 * @param environment the values of {@code env:NAME}, and perhaps the key of the stored secrets
 * @param solr null to keep the search index in the data folder
 * @param redis null to keep the live view and the API's limits in the process
 * @param spark where the queries of a cluster run
 */
public record Setup(
        Model<Configuration> model,
        @Nullable Path file,
        Map<String, String> environment,
        @Nullable SolrSettings solr,
        @Nullable RedisSettings redis,
        SparkSettings spark) {
    private static final String KEY = "APRON_SECRET_KEY";
    private static final String FORMER_KEY = "APRON_FORMER_SECRET_KEY";

    public Setup(Model<Configuration> model, @Nullable Path file, Map<String, String> environment) {
        this(model, file, environment, null, null, SparkSettings.LOCAL);
    }

    Vault vault(DataFolder data, Registry registry) throws IOException {
        Vault vault = Vault.open(registry, key(data), environment, Clock.systemUTC());
        String former = environment.get(FORMER_KEY);
        if (former != null) {
            vault.takeOverFrom(MasterKey.parse(FORMER_KEY, former));
        }
        return vault;
    }

    Setup withoutFile() {
        return new Setup(model, null, environment, solr, redis, spark);
    }

    /** Whether the key opens all secrets that are stored, or will once the former key has handed them over. */
    boolean opens(DataFolder data, Registry registry) throws IOException {
        return environment.containsKey(FORMER_KEY)
                || Vault.open(registry, key(data), environment, Clock.systemUTC()).labels().stream()
                        .allMatch(Vault.Label::readable);
    }

    private MasterKey key(DataFolder data) throws IOException {
        return MasterKey.parse(
                environment.containsKey(KEY) ? KEY : data.secretKey().toString(), keyText(data));
    }

    String keyText(DataFolder data) throws IOException {
        String given = environment.get(KEY);
        if (given != null) {
            return given;
        }
        if (!Files.exists(data.secretKey())) {
            Disk.replace(data.secretKey(), (MasterKey.generate() + "\n").getBytes(UTF_8));
        }
        return Files.readString(data.secretKey(), ISO_8859_1);
    }

    /** Leaves out the environment, which holds secrets. */
    @Override
    public String toString() {
        return "Setup[" + file + "]";
    }
}
