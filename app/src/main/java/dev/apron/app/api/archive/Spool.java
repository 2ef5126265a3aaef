package dev.apron.app.api.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.app.api.Reply;
import dev.apron.app.api.Streamed;
import dev.apron.app.view.Json;
import dev.apron.core.billing.Csv;
import dev.apron.core.sql.Answer;
import dev.apron.core.sql.BadQuery;
import dev.apron.core.sql.Sql;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.ObjectWriter;

/**
 * The rows of an answer, in a file that has no name. So a query that fails midway gives an error and not a part, a large
 * answer takes no memory, and a slow reader does not hold the engine.
 */
final class Spool implements Answer, AutoCloseable {
    private static final long MOST_BYTES = 1L << 30;
    private static final ObjectWriter WRITER = Json.MAPPER.writer().with(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN);

    private final boolean csv;
    private final FileChannel file;
    private final OutputStream out;
    private long bytes;
    private boolean anyRow;

    Spool(Path folder, boolean csv) throws IOException {
        this.csv = csv;
        this.file = FileChannel.open(
                Files.createDirectories(folder).resolve("answer-" + UUID.randomUUID()),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        this.out = new BufferedOutputStream(Channels.newOutputStream(file));
    }

    @Override
    public void columns(List<String> names) throws IOException {
        write(csv ? Csv.row(names) : "\"columns\":" + WRITER.writeValueAsString(names) + ",\"rows\":[");
    }

    @Override
    public void row(List<@Nullable Object> values) throws IOException {
        List<@Nullable Object> tidy = new ArrayList<>(values);
        tidy.replaceAll(value -> value instanceof BigDecimal number ? number.stripTrailingZeros() : value);
        write(
                csv
                        ? Csv.row(tidy.stream().map(Spool::text).toList())
                        : (anyRow ? "," : "") + WRITER.writeValueAsString(tidy));
        anyRow = true;
    }

    /** Closes the spool when it has been sent. */
    Streamed reply(Sql.Extent extent) throws IOException {
        write(csv ? "" : "]}");
        out.flush();
        return new Streamed(csv ? Reply.CSV : Reply.JSON, body -> {
            try (this) {
                if (!csv) {
                    body.write(("{\"behind\":" + extent.behind() + ",\"complete\":" + extent.complete() + ",")
                            .getBytes(UTF_8));
                }
                Channels.newInputStream(file.position(0)).transferTo(body);
            }
        });
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void write(String text) throws IOException {
        byte[] encoded = text.getBytes(UTF_8);
        bytes += encoded.length;
        if (bytes > MOST_BYTES) {
            throw new BadQuery("its answer is larger than 1 GiB; select less");
        }
        out.write(encoded);
    }

    private static String text(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(Spool::text).collect(Collectors.joining(" "));
        }
        return value instanceof BigDecimal || value instanceof Map
                ? WRITER.writeValueAsString(value)
                : Objects.toString(value, "");
    }
}
