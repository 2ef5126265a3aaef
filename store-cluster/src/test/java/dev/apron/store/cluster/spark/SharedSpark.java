package dev.apron.store.cluster.spark;

import dev.apron.core.sql.Answer;
import dev.apron.core.sql.Engine;
import dev.apron.core.sql.Period;
import dev.apron.core.sql.Query;
import dev.apron.core.store.Folders;
import dev.apron.store.cluster.ClusterStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One Spark JVM for all tests of this JVM, on the shared Cassandra node. */
final class SharedSpark {
    /** Tests are short, and their tables small. */
    static final List<String> QUICK = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Dspark.sql.shuffle.partitions=1",
            "-Dspark.sql.codegen.wholeStage=false");

    private static SparkProcess process;

    private SharedSpark() {}

    static synchronized Engine engine(ClusterStore store) throws IOException {
        if (process == null) {
            Path folder = Files.createTempDirectory("apron-spark-test");
            process = new SparkProcess(
                    new SparkSettings("local[2]", QUICK), store.cluster().cassandra(), folder);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                process.close();
                Folders.tryToDelete(folder);
            }));
        }
        return process.engine(store);
    }

    static List<List<Object>> rows(Engine engine, Query query) throws IOException, InterruptedException {
        List<List<Object>> rows = new ArrayList<>();
        engine.run(query, new Answer() {
            @Override
            public void columns(List<String> names) {}

            @Override
            public void row(List<Object> values) {
                rows.add(values);
            }
        });
        return rows;
    }

    static List<List<Object>> rows(Engine engine, String sql) throws IOException, InterruptedException {
        return rows(engine, new Query(sql, Map.of(), Period.ALWAYS, Duration.ofMinutes(2)));
    }
}
