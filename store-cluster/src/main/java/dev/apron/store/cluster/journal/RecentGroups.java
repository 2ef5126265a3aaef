package dev.apron.store.cluster.journal;

import static java.util.Objects.requireNonNull;

import dev.apron.core.journal.Position;
import dev.apron.core.store.JournalStore.Visitor;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The newest groups of one epoch, so that followers who keep up cost Cassandra no reads. Any thread may read. */
final class RecentGroups {
    private static final long BYTES = 32 << 20;
    private static final int OVERHEAD = 128;

    private final ConcurrentSkipListMap<Position, List<byte[]>> groups = new ConcurrentSkipListMap<>();
    private long bytes;

    synchronized void add(Position first, List<byte[]> records) {
        if (groups.putIfAbsent(first, List.copyOf(records)) == null) {
            bytes += size(records);
        }
        while (bytes > BYTES) {
            bytes -= size(requireNonNull(groups.pollFirstEntry()).getValue());
        }
    }

    synchronized void clear() {
        groups.clear();
        bytes = 0;
    }

    synchronized void forget(Set<Position> replaced) {
        if (replaced.stream().anyMatch(position -> holding(position) != null)) {
            clear();
        }
    }

    byte @Nullable [] read(Position position) {
        Map.Entry<Position, List<byte[]>> group = holding(position);
        return group == null
                ? null
                : group.getValue()
                        .get((int) (position.sequence() - group.getKey().sequence()));
    }

    /** Returns the position after which the scan has to go on in Cassandra, or null if it is over. */
    @Nullable
    Position scan(Position after, Position until, Visitor visitor) throws IOException {
        Position next = after.plus(1);
        for (var group = holding(next); group != null; group = holding(next)) {
            List<byte[]> records = group.getValue();
            for (byte[] record :
                    records.subList((int) (next.sequence() - group.getKey().sequence()), records.size())) {
                if (next.compareTo(until) > 0 || !visitor.visit(next, record)) {
                    return null;
                }
                next = next.plus(1);
            }
        }
        return next.compareTo(until) > 0 ? null : next.plus(-1);
    }

    private Map.@Nullable Entry<Position, List<byte[]>> holding(Position position) {
        Map.Entry<Position, List<byte[]>> group = groups.floorEntry(position);
        return group != null
                        && position.compareTo(
                                        group.getKey().plus(group.getValue().size()))
                                < 0
                ? group
                : null;
    }

    private static long size(List<byte[]> records) {
        long size = OVERHEAD;
        for (byte[] record : records) {
            size += record.length;
        }
        return size;
    }
}
