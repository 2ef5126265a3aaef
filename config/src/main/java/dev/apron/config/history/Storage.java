package dev.apron.config.history;

import dev.apron.config.InvalidConfiguration;
import dev.apron.config.model.Document;
import dev.apron.config.model.Model;
import dev.apron.config.model.Packed;
import java.io.IOException;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * A model together with its past.
 *
 * @param migrations the first leads from version 1 to 2; only ever appended to
 */
public record Storage<T>(Model<T> model, List<Migration> migrations) {
    /** A whole configuration as it is stored. */
    public record Snapshot(int model, ObjectNode tree) {}

    public int version() {
        return migrations.size() + 1;
    }

    public Snapshot snapshot(T value) {
        return new Snapshot(version(), model.json(value));
    }

    /** Migrates and reads a snapshot. An error calls it by the name. */
    public T load(String name, Snapshot snapshot) throws IOException {
        if (snapshot.model() > version()) {
            throw Packed.newer(name);
        }
        ObjectNode tree = snapshot.model() == version()
                ? snapshot.tree()
                : snapshot.tree().deepCopy();
        migrations.subList(snapshot.model() - 1, migrations.size()).forEach(migration -> migration.apply(tree));
        try {
            return model.bind(new Document(name, tree, path -> 0));
        } catch (InvalidConfiguration e) {
            throw new IOException(e.reasons().get(0) + " (if a plug-in was removed, put it back)", e);
        }
    }
}
