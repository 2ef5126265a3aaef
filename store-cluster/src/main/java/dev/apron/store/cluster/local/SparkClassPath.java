package dev.apron.store.cluster.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.core.store.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * What a JVM with Spark runs on. Apron's {@code spark} module comes as source, and is compiled once Spark has been
 * fetched, since building it with the hub would make everybody download Spark.
 *
 * @param jars the folder with Spark
 * @param connector goes last, since it has older copies of some of Spark's libraries in it
 * @param module Apron's own jar
 */
public record SparkClassPath(Path jars, Path connector, Path module) {
    private static final String CONNECTOR = "spark-cassandra-connector-assembly_2.12";
    private static final String CONNECTOR_VERSION = "3.5.1";
    private static final List<String> SPARK =
            List.of("org.apache.spark:spark-sql_2.12:3.5.10", "org.jspecify:jspecify:1.0.1");

    private static final List<String> OPENED = List.of(
            "java.lang",
            "java.lang.invoke",
            "java.lang.reflect",
            "java.io",
            "java.net",
            "java.nio",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "jdk.internal.ref",
            "sun.nio.ch",
            "sun.nio.cs",
            "sun.security.action",
            "sun.util.calendar");

    /** Takes minutes the first time. */
    public static synchronized SparkClassPath fetch() throws IOException {
        Path jars = Jars.fetch("spark", SPARK);
        Path connector = Jars.fetch(
                        "spark-connector", List.of("com.datastax.spark:" + CONNECTOR + ":" + CONNECTOR_VERSION))
                .resolve(CONNECTOR + "-" + CONNECTOR_VERSION + ".jar");
        Path source = Jars.installation().resolve("spark/src/main");
        List<Path> files;
        try (Stream<Path> all = Files.walk(source)) {
            files = all.filter(Files::isRegularFile).sorted().toList();
        }
        CRC32 edition = new CRC32();
        for (Path file : files) {
            edition.update(Files.readAllBytes(file));
        }
        Path module = jars.resolveSibling("apron-spark-" + Long.toHexString(edition.getValue()) + ".jar");
        SparkClassPath spark = new SparkClassPath(jars, connector, module);
        if (!Files.exists(module)) {
            spark.compile(source, files);
        }
        return spark;
    }

    /** The start of a command: options and the main class may follow. */
    public List<String> java() throws IOException {
        List<String> command = new ArrayList<>(List.of(Java17.java(), "-cp", toString()));
        OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.add("-Dlog4j2.configurationFile=dev/apron/spark/log4j2.properties");
        return command;
    }

    /** As {@code java -cp} takes it. */
    @Override
    public String toString() {
        return module + File.pathSeparator + jars.resolve("*") + File.pathSeparator + connector;
    }

    private void compile(Path source, List<Path> files) throws IOException {
        Path work = Files.createTempDirectory(module.getParent(), "compiling");
        try {
            String classes = work.resolve("classes").toString();
            List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", classes));
            arguments.addAll(List.of("-cp", toString()));
            files.stream()
                    .map(Path::toString)
                    .filter(file -> file.endsWith(".java"))
                    .forEach(arguments::add);
            run("javac", arguments);
            Path jar = work.resolve("module.jar");
            String resources = source.resolve("resources").toString();
            run("jar", List.of("cf", jar.toString(), "-C", classes, ".", "-C", resources, "."));
            Files.move(jar, module, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Folders.tryToDelete(work);
        }
    }

    private static void run(String tool, List<String> arguments) throws IOException {
        Path program = Java17.home().resolve("bin").resolve(tool);
        if (!Files.isExecutable(program)) {
            throw new IOException("there is no " + program + "; Spark needs a whole JDK 17, not only its runtime");
        }
        List<String> command = new ArrayList<>(List.of(program.toString(), "-J-XX:TieredStopAtLevel=1"));
        command.addAll(arguments);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException("Apron's part of Spark cannot be built (" + said.strip() + "); unpack Apron again");
        }
    }
}
