package dev.apron.core.ledger;

import dev.apron.config.model.Packed;
import dev.apron.core.journal.Decoder;
import dev.apron.core.journal.Encoder;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Which imports on a shelf are complete, and whose blocks each has. An import has lists of its owners, and last of all
 * a note. Thread-safe.
 */
public final class Catalogue {
    private static final String NOTE = "#import";
    private static final String OWNERS = "#owners";
    private static final int NOTES_A_BUCKET = 10_000;
    private static final int OWNERS_A_LIST = 4096;

    private final Shelf shelf;
    private final Map<Long, Import> complete = new ConcurrentHashMap<>();
    private volatile boolean loaded;

    public Catalogue(Shelf shelf) {
        this.shelf = shelf;
    }

    /** Gives every block of the imports that are complete by now, and then their notes, for a {@link Shelving}. */
    public void copyTo(Block.Taker copy) throws IOException {
        List<Import> imports = all().values().stream()
                .sorted(Comparator.comparingInt(Import::number))
                .toList();
        Set<Long> batches = imports.stream().map(Import::batch).collect(Collectors.toSet());
        Map<String, Interval> times = new TreeMap<>();
        for (Import done : imports) {
            times.put(OWNERS + done.batch(), done.interval());
            owners(done).forEach(owner -> times.merge(owner, done.interval(), Interval::with));
        }
        for (Map.Entry<String, Interval> owner : times.entrySet()) {
            Pile pile = pile(owner.getKey(), owner.getValue());
            while (pile.peek() != null) {
                Block block = pile.take();
                if (batches.contains(block.batch())) {
                    copy.take(block);
                }
            }
        }
        for (Import done : imports) {
            copy.take(noteOf(done));
        }
    }

    /** By their batches. The map grows as more are completed. */
    Map<Long, Import> all() throws IOException {
        if (!loaded) {
            load();
        }
        return complete;
    }

    Set<String> owners(Import done) throws IOException {
        Set<String> owners = new TreeSet<>();
        Pile lists = pile(OWNERS + done.batch(), done.interval());
        while (lists.peek() != null) {
            owners.addAll(new Decoder(lists.take().bytes()).texts());
        }
        return owners;
    }

    /** @param part tells these lists from the import's others */
    static void list(List<String> owners, long batch, Interval interval, long part, Block.Taker blocks)
            throws IOException {
        int bucket = Span.MONTH.bucketOf(UsageFormat.micros(interval.from()));
        for (int i = 0; i < owners.size(); i += OWNERS_A_LIST) {
            Encoder list = new Encoder(1024).texts(owners.subList(i, Math.min(owners.size(), i + OWNERS_A_LIST)));
            blocks.take(new Block(OWNERS + batch, bucket, part, batch, i, list.toBytes()));
        }
    }

    synchronized void complete(Import done) throws IOException {
        loaded = false; // If this fails, only the shelf knows whether the import is complete.
        shelf.put(List.of(noteOf(done)), Duration.ZERO);
        complete.put(done.batch(), done);
        loaded = true;
    }

    private Pile pile(String owner, Interval interval) {
        return Pile.on(shelf, Span.MONTH, owner, interval, block -> null);
    }

    private static Block noteOf(Import done) throws IOException {
        return new Block(NOTE, -1 - (done.number() - 1) / NOTES_A_BUCKET, done.number(), 0, 0, Packed.write(done));
    }

    private synchronized void load() throws IOException {
        for (int bucket = 1; !loaded; bucket++) {
            List<Block> page = shelf.read(NOTE, -bucket, null);
            for (; !page.isEmpty(); page = shelf.read(NOTE, -bucket, page.get(page.size() - 1))) {
                for (Block note : page) {
                    Import done = Packed.read("list of imports", note.bytes(), Import.class);
                    complete.put(done.batch(), done);
                }
            }
            loaded = complete.size() < bucket * NOTES_A_BUCKET;
        }
    }
}
