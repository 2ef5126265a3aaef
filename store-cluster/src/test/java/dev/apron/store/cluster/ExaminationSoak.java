package dev.apron.store.cluster;

import dev.apron.store.cluster.cassandra.Keyspace;
import dev.apron.store.cluster.local.SharedCassandra;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Run by {@code ./check faults}. */
@Tag("slow")
class ExaminationSoak {
    @Test
    void aPartitionOfOver100MegabytesIsFound() throws IOException {
        try (ClusterStore store = SharedCassandra.get().newCluster().lead()) {
            Keyspace keyspace = store.permanent();
            keyspace.define(
                    "foreign",
                    List.of("CREATE TABLE IF NOT EXISTS $.wide (id int, part int, data blob, PRIMARY KEY (id, part))"));
            for (int part = 0; part < 110; part++) {
                keyspace.write(
                        "INSERT INTO $.wide (id, part, data) VALUES (0, ?, ?)", part, ByteBuffer.allocate(1 << 20));
            }
            SharedCassandra.get().node().nodetool("flush", keyspace.name());
            SharedCassandra.get().node().nodetool("compact", keyspace.name(), "wide");

            ExaminationTest.assertFound(
                    Examination.of(store), "largest-partition", "MiB (wide on ", "something else writes");
        }
    }
}
