package dev.apron.store.cluster.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.apron.core.sql.Answer;
import dev.apron.core.sql.BadQuery;
import dev.apron.core.sql.Engine;
import dev.apron.core.sql.Lost;
import dev.apron.core.sql.Query;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The hub's end of a conversation with {@code dev.apron.spark.server.Conversation}, where its words are described. Each
 * query has a connection of its own, and closing that cancels it.
 */
final class SparkEngine implements Engine {
    private static final int IDS_A_PIECE = 4096;

    /** How the JVM ends when it is out of memory. */
    private static final int OUT_OF_MEMORY = 3;

    /** For Spark to read the list of stretches and to find a worker, before the query's own time begins. */
    private static final Duration PREPARING = Duration.ofMinutes(2);

    private final SparkProcess spark;
    private final String keyspace;

    SparkEngine(SparkProcess spark, String keyspace) {
        this.spark = spark;
        this.keyspace = keyspace;
    }

    @Override
    public void run(Query query, Answer answer) throws IOException, InterruptedException {
        try (Call call = new Call(spark.running())) {
            call.ask(query);
            call.allow(PREPARING, () -> new IOException("Spark does not answer; see " + spark.log()));
            call.expect('B');
            call.allow(query.patience(), () -> BadQuery.tooSlow(query.patience()));
            call.expect('C');
            List<String> names = call.names();
            answer.columns(names);
            while (call.expect('R')) {
                answer.row(call.row(names.size()));
            }
        }
    }

    /** Something on the connection, whose failure is Spark's and not the caller's. */
    private interface Exchange<T> {
        T run() throws IOException;
    }

    private final class Call implements AutoCloseable {
        private final SparkProcess.Run run;
        private final SocketChannel channel;
        private final DataInputStream in;
        private final DataOutputStream out;
        private CompletableFuture<Boolean> overdue = new CompletableFuture<>();
        private volatile @Nullable Exception lateness;

        Call(SparkProcess.Run run) throws IOException {
            this.run = run;
            try {
                channel = run.connect();
            } catch (IOException e) {
                run.process().kill();
                throw ended(e);
            }
            in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel), 1 << 16));
            out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16));
        }

        void ask(Query query) throws IOException, InterruptedException {
            for (Map.Entry<String, Query.Hits> hits : query.hits().entrySet()) {
                List<String> ids = new ArrayList<>();
                try {
                    hits.getValue().each(id -> {
                        ids.add(id.toString());
                        if (ids.size() == IDS_A_PIECE) {
                            sendHits(hits.getKey(), ids);
                        }
                    });
                    sendHits(hits.getKey(), ids);
                } catch (Unsent e) {
                    throw broken(e.failure);
                }
            }
            exchange(() -> {
                out.write('Q');
                write(keyspace);
                write(query.sql());
                out.writeLong(query.period().since().toEpochMilli());
                out.writeLong(query.period().until().toEpochMilli());
                out.flush();
                return true;
            });
        }

        /** Hangs up after this time, in place of the time that was allowed before. */
        void allow(Duration time, Supplier<Exception> failure) {
            overdue.complete(false);
            overdue = new CompletableFuture<Boolean>().completeOnTimeout(true, time.toMillis(), TimeUnit.MILLISECONDS);
            var unused = overdue.thenAccept(late -> {
                if (late) {
                    lateness = failure.get();
                    hangUp();
                }
            });
        }

        /** False at the end of the answer. */
        boolean expect(char wanted) throws IOException, InterruptedException {
            char word = (char) exchange(in::readUnsignedByte).intValue();
            if (word == wanted || word == 'E') {
                return word == wanted;
            }
            String reason = exchange(this::text);
            throw switch (word) {
                case 'W' -> BadQuery.notReading();
                case 'O' -> BadQuery.reachingOut();
                case 'M' -> BadQuery.tooLarge();
                case 'X' -> new BadQuery(reason);
                case 'L' -> throw new Lost(reason);
                default -> throw new IOException("Spark cannot answer: " + reason);
            };
        }

        List<String> names() throws IOException, InterruptedException {
            return exchange(() -> values(in.readInt())).stream()
                    .map(String::valueOf)
                    .toList();
        }

        List<@Nullable Object> row(int width) throws IOException, InterruptedException {
            return exchange(() -> values(width));
        }

        @Override
        public void close() {
            overdue.complete(false);
            hangUp();
        }

        private <T> T exchange(Exchange<T> exchange) throws IOException, InterruptedException {
            try {
                return exchange.run();
            } catch (IOException e) {
                throw broken(e);
            }
        }

        private IOException broken(IOException cause) throws InterruptedException {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            Exception late = lateness;
            if (late instanceof BadQuery slow) {
                throw slow;
            }
            if (late instanceof IOException silent) {
                run.process().kill();
                return silent;
            }
            if (run.process().endsWith(OUT_OF_MEMORY)) {
                throw BadQuery.tooLarge();
            }
            return ended(cause);
        }

        private IOException ended(IOException cause) {
            return new IOException(
                    "Spark has ended, as " + spark.log() + " explains; ask again, which starts it anew", cause);
        }

        private void hangUp() {
            try {
                channel.close();
            } catch (IOException e) {
                // Then Spark cannot be told to stop.
                run.process().kill();
            }
        }

        private void sendHits(String table, List<String> ids) {
            try {
                out.write('H');
                write(table);
                write(String.join(" ", ids));
                ids.clear();
            } catch (IOException e) {
                throw new Unsent(e);
            }
        }

        private void write(String text) throws IOException {
            byte[] bytes = text.getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }

        private String text() throws IOException {
            byte[] bytes = new byte[in.readInt()];
            in.readFully(bytes);
            return new String(bytes, UTF_8);
        }

        private List<@Nullable Object> values(int count) throws IOException {
            List<@Nullable Object> values = new ArrayList<>(count);
            for (int i = 0; i < count; i++) {
                values.add(value());
            }
            return values;
        }

        private @Nullable Object value() throws IOException {
            return switch (in.readUnsignedByte()) {
                case 's' -> text();
                case 'b' -> in.readBoolean();
                case 'i' -> in.readLong();
                case 'f' -> in.readFloat();
                case 'd' -> in.readDouble();
                case 'n' -> new BigDecimal(text());
                case 't' -> Instant.ofEpochSecond(in.readLong(), in.readInt());
                case 'c' -> LocalDateTime.parse(text());
                case 'y' -> LocalDate.ofEpochDay(in.readLong());
                case 'l' -> values(in.readInt());
                case 'm' -> {
                    Map<String, @Nullable Object> entries = new LinkedHashMap<>();
                    for (int left = in.readInt(); left > 0; left--) {
                        entries.put(String.valueOf(value()), value());
                    }
                    yield entries;
                }
                default -> null;
            };
        }
    }

    /** Carries a failure of the connection through a search. */
    private static final class Unsent extends RuntimeException {
        private final IOException failure;

        Unsent(IOException failure) {
            this.failure = failure;
        }
    }
}
