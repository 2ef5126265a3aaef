package dev.apron.config.model;

import dev.apron.config.Registry;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import tools.jackson.core.JacksonException;

/** The values in a {@link Registry}. Format 1 is that number as one byte, then a record as JSON, compressed by zlib. */
public final class Packed {
    private static final int FORMAT = 1;

    private Packed() {}

    public static byte[] write(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(FORMAT);
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(Trees.JSON.writeValueAsBytes(value));
        }
        return bytes.toByteArray();
    }

    public static <V> V read(String key, byte[] bytes, Class<V> type) throws IOException {
        if (bytes.length > 0 && bytes[0] > FORMAT) {
            throw newer(key);
        }
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(bytes, 1, bytes.length))) {
            return Trees.JSON.readValue(in.readAllBytes(), type);
        } catch (IOException | JacksonException e) {
            throw new IOException("the stored " + key + " is damaged; restore a backup", e);
        }
    }

    public static IOException newer(String what) {
        return new IOException(what + " was stored by a newer release; run that release");
    }
}
