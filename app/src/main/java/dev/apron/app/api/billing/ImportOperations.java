package dev.apron.app.api.billing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.apron.app.api.Access;
import dev.apron.app.api.Call;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Refusal;
import dev.apron.app.view.Json;
import dev.apron.config.Words;
import dev.apron.core.hub.Hub;
import dev.apron.core.ledger.Import;
import dev.apron.core.ledger.Imports;
import dev.apron.core.ledger.Refused;
import dev.apron.core.ledger.files.Field;
import dev.apron.core.ledger.files.Notation;
import dev.apron.core.ledger.files.UsageBatch;
import dev.apron.core.ledger.files.UsageFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Outside records for the ledger: a usage file, or a batch from a program. */
public final class ImportOperations {
    private static final String API = "/api/v1/ledger";

    /**
     * An import, as it is shown.
     *
     * @param known whether it had been made before, so that nothing has changed
     * @param unused the columns of the file that were passed over
     */
    private record View(
            int number,
            String source,
            long records,
            Instant from,
            Instant until,
            Instant at,
            String by,
            @Nullable Boolean known,
            @Nullable List<String> unused) {
        View(Import done, @Nullable Boolean known, @Nullable List<String> unused) {
            this(
                    done.number(),
                    done.source(),
                    done.records(),
                    done.interval().from(),
                    done.interval().until(),
                    done.at(),
                    done.by(),
                    known,
                    unused);
        }
    }

    private final Hub hub;
    private final Imports imports;
    private final Uploads uploads;

    private ImportOperations(Hub hub, Imports imports, Path folder) {
        this.hub = hub;
        this.imports = imports;
        this.uploads = new Uploads(folder);
    }

    public static List<Operation> of(Hub hub, Imports imports, Path folder) {
        ImportOperations self = new ImportOperations(hub, imports, folder);
        return List.of(
                Operation.get(
                        API + "/imports",
                        Access.BILL,
                        "The complete imports, newest first.",
                        call -> Map.of(
                                "imports",
                                imports.list().stream()
                                        .map(done -> new View(done, null, null))
                                        .toList())),
                importing(Operation.post(
                                API + "/imports", Access.BILL, "Imports a CSV file, whole or not at all.", self::file))
                        .query("map", "The heading of each field, such as party=phone_number,time=call_time.")
                        .query("decimal", "The decimal mark of quantities.")
                        .query("charset", "By default, UTF-8.")
                        .query("name", "What to call the file in an error.")
                        .query("upload", "The upload that holds the file up to its last piece, which is the body.")
                        .query("offset", "The size of that upload."),
                Operation.put(
                                API + "/uploads/{id}",
                                Access.BILL,
                                "Stores a piece of a file of more than 8 MiB, under an id of the caller's choice.",
                                call -> Map.of("size", self.uploads.add(call.path("id"), offset(call), call.body())))
                        .query("offset", "Where in the file the piece begins."),
                importing(Operation.post(
                        API + "/records",
                        Access.BILL,
                        "Imports a JSON array of objects with id, party, time, counterpart, channel and quantity, whole or not at all.",
                        self::batch)));
    }

    private static Operation importing(Operation operation) {
        return operation
                .query("source", "Whose records these are.")
                .query("zone", "The time zone of times that name none. By default, UTC.")
                .query("timeFormat", "A pattern such as dd/MM/yyyy HH:mm, or epoch-seconds or epoch-millis.")
                .query("author", "Who imports them.");
    }

    private View file(Call call) throws IOException {
        String upload = call.query("upload");
        try (InputStream before = upload == null ? InputStream.nullInputStream() : uploads.take(upload, offset(call))) {
            Map<Field, String> map = requireNonNullElse(call.query("map", Field::headings), Map.of());
            Charset charset = requireNonNullElse(call.query("charset", ImportOperations::charset), UTF_8);
            InputStream bytes = new SequenceInputStream(before, new ByteArrayInputStream(call.body()));
            try (UsageFile file = new UsageFile(
                    requireNonNullElse(call.query("name"), "the file"),
                    bytes,
                    charset,
                    source(call),
                    map,
                    notation(call, call.query("decimal")))) {
                return add(call, file, file.unused());
            }
        } catch (Refused e) {
            throw refusal(e);
        }
    }

    private View batch(Call call) throws IOException {
        try {
            JsonNode records = Json.MAPPER.readTree(call.body());
            if (!records.isArray()) {
                throw new Refused("the body is no JSON array; put the records between [ and ]");
            }
            return add(call, new UsageBatch(records.iterator(), source(call), notation(call, ".")), null);
        } catch (JacksonException e) {
            throw new Refusal(400, "The body is not JSON; send an array of records.");
        } catch (Refused e) {
            throw refusal(e);
        }
    }

    private View add(Call call, Imports.Records records, @Nullable List<String> unused) throws IOException, Refused {
        if (hub.trouble() != null) {
            throw Refusal.unavailable(hub.trouble());
        }
        Imports.Result result = imports.add(source(call), records, call.author());
        return new View(result.done(), result.known(), unused);
    }

    private static Refusal refusal(Refused refused) {
        return new Refusal(422, refused.getMessage() + ". Nothing was imported.");
    }

    private static String source(Call call) {
        return requireNonNullElse(call.query("source"), "");
    }

    private static long offset(Call call) {
        return requireNonNullElse(call.query("offset", text -> text.equals("0") ? 0 : UsageQuery.count(text)), 0L);
    }

    private static Notation notation(Call call, @Nullable String decimal) {
        String zone = requireNonNullElse(call.query("zone"), "UTC");
        try {
            return new Notation(ZoneId.of(zone), call.query("timeFormat"), decimal);
        } catch (DateTimeException e) {
            throw new Refusal(400, Words.quote(zone) + " is no time zone; write it like Europe/Berlin.");
        } catch (IllegalArgumentException e) {
            throw new Refusal(400, e.getMessage() + ".");
        }
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("name a character set such as UTF-16 or windows-1252", e);
        }
    }
}
