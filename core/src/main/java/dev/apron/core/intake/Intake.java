package dev.apron.core.intake;

import dev.apron.core.books.Memos;
import dev.apron.core.channel.Inlet;
import dev.apron.core.channel.Loop;
import dev.apron.core.channel.Receipt;
import dev.apron.core.channel.Receipt.Line;
import dev.apron.core.channel.Submission;
import dev.apron.core.channel.Unavailable;
import dev.apron.core.hub.Threads;
import dev.apron.core.journal.Archive;
import dev.apron.core.journal.Arrival;
import dev.apron.core.journal.ChannelId;
import dev.apron.core.journal.Journal;
import dev.apron.core.journal.MessageRecord;
import dev.apron.core.journal.MessageRecord.Addressing;
import dev.apron.core.journal.MessageRecord.Content;
import dev.apron.core.journal.MessageRecord.Links;
import dev.apron.core.journal.MessageState;
import dev.apron.core.journal.Position;
import dev.apron.core.journal.Stored;
import dev.apron.core.processing.Recall;
import dev.apron.core.processing.Revision;
import dev.apron.formats.Finding;
import dev.apron.formats.Summary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Processes submissions and puts their records into the journal. Thread-safe.
 *
 * <p>Most messages ask recall nothing, and are processed in batches. Those that do ask, and those whose
 * order matters, take turns on one thread, so that each sees all that came before it.
 */
public final class Intake implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Intake.class);

    /** Processing more than this would keep a whole batch waiting. */
    private static final int SMALL = 32 << 10;

    private static final long BYTES_UNDER_WAY = 48 << 20;

    /** What a submission costs in memory beside its bytes. */
    private static final int OVERHEAD = 1024;

    private static final Recall NO_RECALL = memo -> {
        throw new MustAsk();
    };

    private final Journal journal;
    private final Memos memos;
    private final Duplicates duplicates;
    private final Supplier<Revision> revision;
    private final Loop loop;
    private final ExecutorService small = Threads.single("intake");
    private final ExecutorService large = Threads.single("intake-large");
    private final ExecutorService inTurn = Threads.single("intake-in-turn");
    private final ExecutorService rehearsing = Threads.pool("intake-rehearsal", 16);
    private final Batches batches;
    private final Turns turns;
    private final Clock clock;
    private final LongConsumer latency;
    private final AtomicLong underWay = new AtomicLong();

    /** The latency takes the nanoseconds from each submission's receipt until it is stored. */
    public Intake(
            Journal journal,
            Memos memos,
            Archive archive,
            Supplier<Revision> revision,
            Loop loop,
            Clock clock,
            LongConsumer latency) {
        this.journal = journal;
        this.memos = memos;
        this.duplicates = new Duplicates(memos, archive);
        this.revision = revision;
        this.loop = loop;
        this.batches = new Batches(loop, small, journal::flush);
        this.turns = new Turns(inTurn, journal::flush);
        this.clock = clock;
        this.latency = latency;
    }

    public Inlet inlet(ChannelId id) {
        return new Inlet() {
            @Override
            public ChannelId id() {
                return id;
            }

            @Override
            public CompletableFuture<Receipt> submit(Submission submission) {
                return accept(id, submission, true);
            }

            @Override
            public CompletableFuture<Receipt> submitUnordered(Submission submission) {
                return accept(id, submission, submission.identity() != null);
            }
        };
    }

    public Executor inTurn() {
        return inTurn;
    }

    /** Whether all submissions have their answer. */
    public boolean isIdle() {
        return underWay.get() == 0;
    }

    @Override
    public void close() {
        List.of(small, large, inTurn, rehearsing).forEach(ExecutorService::shutdown);
    }

    private CompletableFuture<Receipt> accept(ChannelId via, Submission submission, boolean ordered) {
        String trouble = journal.trouble();
        if (trouble == null && underWay.get() > BYTES_UNDER_WAY) {
            trouble = "the hub is busy";
        }
        if (trouble != null) {
            return CompletableFuture.failedFuture(new Unavailable(trouble));
        }
        Job job =
                new Job(new Arrival(clock.instant().truncatedTo(ChronoUnit.MICROS), via, submission.to()), submission);
        if (ordered) {
            job.takeTurn();
        } else if (job.isLarge()) {
            large.execute(() -> {
                job.run(NO_RECALL);
                journal.flush();
            });
        } else {
            loop.enter(() -> batches.add(() -> job.run(NO_RECALL)));
        }
        return job.receipt;
    }

    /** One submission on its way. */
    private final class Job {
        final CompletableFuture<Receipt> receipt = new CompletableFuture<>();
        final long began = System.nanoTime();
        final Arrival arrival;
        final Submission submission;

        /** Read once, and at once: a change must neither split a message nor pull its source from under it. */
        final Revision rules = revision.get();

        Job(Arrival arrival, Submission submission) {
            this.arrival = arrival;
            this.submission = submission;
            underWay.addAndGet(cost());
        }

        boolean isLarge() {
            return submission.bytes().length > SMALL;
        }

        void takeTurn() {
            if (memos.isRemote() && !isLarge()) {
                rehearsing.execute(this::rehearse);
            }
            turns.add(() -> run(memos), isLarge());
        }

        /** Asks the server what its turn will ask, so that the round trips of many submissions overlap. */
        void rehearse() {
            try {
                String identity = submission.identity();
                if (!receipt.isDone() && (identity == null || duplicates.earlier(arrival, identity) == null)) {
                    rules.process(arrival, submission.bytes(), memos);
                }
            } catch (RuntimeException | StackOverflowError e) {
                LOG.debug("A rehearsal has failed; the turn itself will report that", e);
            }
        }

        void run(Recall recall) {
            try {
                String identity = submission.identity();
                Stored<MessageRecord> earlier = identity == null ? null : duplicates.earlier(arrival, identity);
                if (earlier != null) {
                    repeat(earlier);
                    return;
                }
                List<MessageRecord> messages = process(recall);
                store(
                        identity == null ? messages : Duplicates.remember(messages, identity),
                        first -> lines(first, messages));
            } catch (MustAsk e) {
                takeTurn();
            } catch (Unavailable e) {
                fail(e);
            } catch (IOException | UncheckedIOException e) {
                fail(new Unavailable("the store cannot be read: " + e.getMessage()));
            } catch (RuntimeException e) {
                // Or else the sender, and those behind it in the batch, would wait for ever.
                LOG.error("A submission from {} could not be stored", arrival.via(), e);
                fail(new Unavailable("the hub failed on it, and its log has the cause"));
            }
        }

        List<MessageRecord> process(Recall recall) {
            try {
                return rules.process(arrival, submission.bytes(), recall);
            } catch (MustAsk | UncheckedIOException e) {
                throw e;
            } catch (RuntimeException | StackOverflowError e) {
                LOG.error("A message from {} is held, since processing it failed", arrival.via(), e);
                return List.of(held(e));
            }
        }

        MessageRecord held(Throwable fault) {
            String text = "the hub failed on this message (" + fault.getClass().getSimpleName()
                    + "), and keeps it for its operator";
            return new MessageRecord(
                    arrival,
                    arrival.via().partner(),
                    MessageState.HELD,
                    rules.number(),
                    submission.bytes().length,
                    false,
                    new Addressing("none", null, List.of(), null),
                    Summary.of(null, null),
                    new Links(0, null, null, List.of(), List.of()),
                    List.of(),
                    new Content(submission.bytes(), null, List.of(Finding.error("HUB_FAULT", 0, 0, text)), List.of()));
        }

        void repeat(Stored<MessageRecord> earlier) throws IOException {
            Position first = Duplicates.first(earlier);
            if (duplicates.isRepeat(earlier, submission)) {
                List<Line> lines = IntStream.rangeClosed(
                                0, earlier.record().links().index())
                        .mapToObj(i -> new Line(first.plus(i), MessageState.DUPLICATE, List.of()))
                        .toList();
                store(List.of(Duplicates.repeat(earlier, arrival, submission.bytes(), rules.number())), own -> lines);
            } else {
                answer(new Receipt.Conflict(first));
            }
        }

        void store(List<MessageRecord> messages, Function<Position, List<Line>> lines) throws Unavailable {
            var unused = memos.append(journal, messages).stored().whenComplete((first, failure) -> {
                if (failure != null) {
                    fail(failure);
                } else if (!journal.isWriter()) {
                    fail(new Unavailable("this hub may no longer be the active one"));
                } else {
                    latency.accept(System.nanoTime() - began);
                    answer(new Receipt.Taken(lines.apply(first)));
                }
            });
        }

        void answer(Receipt given) {
            receipt.complete(given);
            underWay.addAndGet(-cost());
        }

        void fail(Throwable cause) {
            receipt.completeExceptionally(cause);
            underWay.addAndGet(-cost());
        }

        long cost() {
            return (long) submission.bytes().length + OVERHEAD;
        }
    }

    private static List<Line> lines(Position first, List<MessageRecord> messages) {
        List<Line> lines = new ArrayList<>(messages.size());
        for (MessageRecord message : messages) {
            lines.add(new Line(
                    first.plus(lines.size()), message.state(), message.content().findings()));
        }
        return lines;
    }

    /** Ends processing that needs recall on a thread that must not wait for it. */
    private static final class MustAsk extends RuntimeException {
        MustAsk() {
            super(null, null, false, false);
        }
    }
}
