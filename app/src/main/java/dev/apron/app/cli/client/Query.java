package dev.apron.app.cli.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The path of a request with its parameters. */
public final class Query {
    private final StringBuilder text;

    public Query(String path) {
        text = new StringBuilder("/api/v1/").append(path).append('?');
    }

    /** Null is left out, and each of a list is given. */
    public Query with(String name, @Nullable Object value) {
        if (value instanceof List<?> values) {
            values.forEach(one -> with(name, one));
        } else if (value != null) {
            text.append(name)
                    .append('=')
                    .append(HubClient.encode(value.toString()))
                    .append('&');
        }
        return this;
    }

    @Override
    public String toString() {
        return text.substring(0, text.length() - 1);
    }
}
