package dev.apron.store.cluster.local;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;

/** One real SolrCloud node on loopback. It keeps its data and its port, and so can be started again. */
public final class LocalSolr implements Companion {
    private static final List<String> ARTIFACTS = List.of("org.apache.solr:solr-test-framework:9.10.1");

    private static final String SOLR_XML = """
            <solr>
              <solrcloud>
                <str name="host">127.0.0.1</str>
                <int name="hostPort">${hostPort}</int>
                <str name="hostContext">solr</str>
                <int name="zkClientTimeout">20000</int>
              </solrcloud>
              <metrics enabled="false"/>
            </solr>
            """;

    private static final String LOGGING = """
            appender.out.type = Console
            appender.out.name = out
            appender.out.layout.type = PatternLayout
            appender.out.layout.pattern = %d %p %c{1} %m%n
            rootLogger.level = warn
            rootLogger.appenderRef.out.ref = out
            """;

    @Override
    public String name() {
        return "solr";
    }

    @Override
    public Started start(Path folder) throws IOException {
        Path jars = Jars.fetch(name(), ARTIFACTS);
        Files.writeString(Files.createDirectories(folder.resolve("home")).resolve("solr.xml"), SOLR_XML);
        Files.writeString(folder.resolve("log4j2.properties"), LOGGING);
        try (InputStream source = requireNonNull(LocalSolr.class.getResourceAsStream("TrialSolr.java.txt"))) {
            Files.copy(source, folder.resolve("TrialSolr.java"), StandardCopyOption.REPLACE_EXISTING);
        }
        String port = Integer.toString(ServerProcess.portKeptIn(folder));
        ProcessBuilder command = new ProcessBuilder(
                        Java17.java(),
                        "-Xmx768m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Dlog4j2.configurationFile=log4j2.properties",
                        "-Dsolr.log.dir=logs",
                        "-cp",
                        jars.resolve("*").toString(),
                        "TrialSolr.java",
                        port)
                .directory(folder.toFile());
        ServerProcess server = new ServerProcess("Solr", command, folder.resolve("solr.log")).readyAt("Solr is ready.");
        return new Started("http://127.0.0.1:" + port + "/solr", Map.of("127.0.0.1:" + port, server));
    }
}
