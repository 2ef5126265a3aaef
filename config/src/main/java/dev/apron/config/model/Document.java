package dev.apron.config.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.ToIntFunction;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import tools.jackson.databind.JsonNode;

/** Configuration as it was written, before it is read into records. It knows the line of each setting. */
public final class Document {
    public static final int MAX_BYTES = 32 << 20;
    public static final String BASE_REVISION = "baseRevision";
    static final int MOST_PROBLEMS = 100;

    private final String name;
    private final JsonNode tree;
    private final ToIntFunction<List<String>> lineOf;

    /**
     * A document from another format than YAML.
     *
     * @param lineOf the line of a path, counted from 1, or 0 if the document does not hold that path
     */
    public Document(String name, JsonNode tree, ToIntFunction<List<String>> lineOf) {
        this.name = name;
        this.tree = tree;
        this.lineOf = lineOf;
    }

    /** Stands for a change that nobody wrote down, so that its problems have a name but no lines. */
    public static Document named(String name) {
        return new Document(name, Trees.JSON.createObjectNode(), path -> 0);
    }

    /** Reads YAML, of which JSON is a part. */
    public static Document parse(String name, byte[] bytes) throws InvalidConfiguration {
        return YamlReader.read(name, text(name, bytes));
    }

    /** UTF-8, or what a byte order mark says. */
    public static String text(String name, byte[] bytes) throws InvalidConfiguration {
        if (bytes.length > MAX_BYTES) {
            throw new InvalidConfiguration(place(name, 0) + "it is larger than " + (MAX_BYTES >> 20)
                    + " MiB; check that it is the right file");
        }
        try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return text.toString();
        } catch (IOException e) {
            throw new InvalidConfiguration(place(name, 0) + "it is not UTF-8; save it as UTF-8");
        }
    }

    public static Document parse(String name, String text) throws InvalidConfiguration {
        return parse(name, text.getBytes(UTF_8));
    }

    public static Document parse(Path file) throws IOException, InvalidConfiguration {
        return parse(file.toString(), bytesOf(file));
    }

    /** The file, or just enough of it to be refused as too large. */
    public static byte[] bytesOf(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder; name a file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(MAX_BYTES + 1);
        } catch (NoSuchFileException e) {
            throw new IOException(file + " does not exist; check the name", e);
        }
    }

    public String name() {
        return name;
    }

    public JsonNode tree() {
        return tree;
    }

    /** The revision that this document is an edit of, if it says so. */
    public OptionalLong baseRevision() throws InvalidConfiguration {
        JsonNode base = tree.path(BASE_REVISION);
        if (base.isMissingNode() || base.isNull()) {
            return OptionalLong.empty();
        }
        if (!base.isValueNode() || !base.asString().matches("\\d{1,18}")) {
            throw refusal(
                    List.of(Problem.at("this is not a revision; keep the number from the export", BASE_REVISION)));
        }
        return OptionalLong.of(Long.parseLong(base.asString()));
    }

    /** The problems in the order of their lines, each with file and line. */
    public InvalidConfiguration refusal(List<Problem> problems) {
        List<String> reasons = new ArrayList<>(problems.stream()
                .limit(MOST_PROBLEMS)
                .map(problem -> Map.entry(lineOf.applyAsInt(problem.path()), problem))
                .sorted(Map.Entry.comparingByKey())
                .map(placed -> place(name, placed.getKey()) + placed.getValue())
                .toList());
        if (problems.size() > MOST_PROBLEMS) {
            reasons.add(place(name, 0) + "there are more problems; correct these first");
        }
        return new InvalidConfiguration(
                reasons, problems.stream().limit(MOST_PROBLEMS).toList());
    }

    /** How a reason starts. Line 0 stands for the whole file. */
    public static String place(String name, int line) {
        return line > 0 ? name + ":" + line + ": " : name + ": ";
    }
}
