package dev.apron.channels.mail;

import dev.apron.channels.Causes;
import dev.apron.channels.calling.Dialer;
import dev.apron.channels.calling.Poller;
import dev.apron.config.SecretRef;
import dev.apron.config.Secrets;
import dev.apron.core.channel.Inlet;
import dev.apron.core.channel.Receipt;
import dev.apron.core.channel.Submission;
import dev.apron.core.channel.Trial;
import dev.apron.core.channel.Trial.Step;
import jakarta.mail.FetchProfile;
import jakarta.mail.Flags;
import jakarta.mail.Folder;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.UIDFolder;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.eclipse.angus.mail.iap.CommandFailedException;
import org.eclipse.angus.mail.imap.IMAPFolder;
import org.eclipse.angus.mail.imap.IMAPMessage;
import org.eclipse.angus.mail.imap.IMAPStore;
import org.jspecify.annotations.Nullable;

/** Takes each mail whole, oldest first, and removes it once it is stored. Its UID tells it from a mail that is like it. */
final class Imap implements Dialer<Imap.Box>, Poller.Collector<Imap.Box> {
    static final String REFUSED = "Refused";

    private static final int BATCH_MAILS = 256;
    private static final int BATCH_BYTES = 4 << 20;
    private static final Duration REFUSAL_SHOWN = Duration.ofHours(1);

    record Box(IMAPStore store) implements Closeable {
        @Override
        public void close() throws IOException {
            try {
                store.close();
            } catch (MessagingException e) {
                throw new IOException(e);
            }
        }
    }

    private final MailIn settings;
    private final MailServer server;

    /** Stored, but not yet seen to be gone. For these only the removal is tried again. */
    private final Set<String> taken = new HashSet<>();

    /** Mail that has stayed in the folder though the hub is done with it, which later polls must look past. */
    private int stuck;

    private @Nullable String fault;
    private Instant refusedAt = Instant.EPOCH;

    Imap(MailIn settings, MailServer server) {
        this.settings = settings;
        this.server = server;
    }

    @Override
    public Box dial(Trial trial, Secrets secrets) throws IOException {
        // Fetching in pieces of 16 KiB, the library's habit, would cost a round trip for each.
        IMAPStore store = new IMAPStore(server.session("imap", Map.of("peek", true, "fetchsize", "1048576")), null);
        // RFC 5530 has codes for trouble that is not the password's fault.
        server.connect(
                store, trial, secrets, reply -> !reply.matches("(?s).*\\[(UNAVAILABLE|INUSE|LIMIT|SERVERBUG)].*"));
        return new Box(store);
    }

    @Override
    public List<SecretRef> credentials() {
        return server.credentials();
    }

    @Override
    public boolean collect(Box box, Inlet inlet, Trial trial) throws IOException {
        try {
            trial.begin(Step.FOLDER);
            IMAPFolder folder = (IMAPFolder) box.store().getFolder(settings.folder());
            folder.open(Folder.READ_WRITE);
            try {
                return collect(folder, inlet, trial);
            } finally {
                if (folder.isOpen()) {
                    folder.close(false);
                }
            }
        } catch (MessagingException e) {
            throw new IOException(e);
        }
    }

    @Override
    public @Nullable String complaint() {
        if (stuck > 0) {
            return stuck + " mails stay in the folder"
                    + (fault == null ? ", as the server does not delete them" : " (" + fault + ")");
        }
        return refusedAt.plus(REFUSAL_SHOWN).isAfter(Instant.now())
                ? "a mail of over 8 MiB was moved to the folder " + REFUSED
                : null;
    }

    private boolean collect(IMAPFolder folder, Inlet inlet, Trial trial) throws IOException, MessagingException {
        trial.begin(Step.READ);
        Message[] mails = folder.getMessages(1, Math.min(folder.getMessageCount(), stuck + BATCH_MAILS));
        FetchProfile facts = new FetchProfile();
        facts.add(UIDFolder.FetchProfileItem.UID);
        facts.add(FetchProfile.Item.SIZE);
        facts.add(FetchProfile.Item.FLAGS);
        folder.fetch(mails, facts);
        Map<Message, String> done = new LinkedHashMap<>();
        Set<Message> oversized = new HashSet<>();
        List<CompletableFuture<Receipt>> receipts = new ArrayList<>();
        Map<Long, byte[]> fetched = Contents.ofFirst(
                folder, Arrays.copyOfRange(mails, Math.min(stuck, mails.length), mails.length), BATCH_BYTES);
        long bytes = 0;
        for (int i = 0; i < mails.length && bytes < BATCH_BYTES; i++) {
            String identity = settings.user() + "/" + settings.folder() + " " + folder.getUIDValidity() + " "
                    + folder.getUID(mails[i]);
            done.put(mails[i], identity);
            if (!taken.contains(identity)) {
                byte[] ready = fetched.get(folder.getUID(mails[i]));
                byte[] content = ready != null ? ready : Contents.of((IMAPMessage) mails[i]);
                if (content == null) {
                    oversized.add(mails[i]);
                    continue;
                }
                CompletableFuture<Receipt> receipt =
                        inlet.submit(new Submission(content, List.of(), identity + " " + Arrays.hashCode(content)));
                receipts.add(receipt);
                bytes += content.length;
                if (receipt.isCompletedExceptionally()) {
                    break;
                }
            }
        }
        // One that fails ends the poll here, with nothing removed.
        receipts.forEach(CompletableFuture::join);
        done.forEach((mail, identity) -> {
            if (!oversized.contains(mail)) {
                taken.add(identity);
            }
        });
        trial.begin(Step.DELETE);
        remove(folder, done.keySet(), oversized);
        Set<String> left = done.keySet().stream()
                .filter(mail -> !mail.isExpunged())
                .map(done::get)
                .collect(Collectors.toSet());
        taken.retainAll(left);
        stuck = left.size();
        return stuck < done.size();
    }

    /** A mail that is marked already has been copied before, and is not copied again. */
    private void remove(IMAPFolder folder, Set<Message> mails, Set<Message> oversized) throws MessagingException {
        fault = null;
        Map<Optional<String>, List<Message>> byTarget = new HashMap<>();
        for (Message mail : mails) {
            if (!mail.isSet(Flags.Flag.DELETED)) {
                byTarget.computeIfAbsent(
                                Optional.ofNullable(oversized.contains(mail) ? REFUSED : settings.archive()),
                                target -> new ArrayList<>())
                        .add(mail);
            }
        }
        for (Map.Entry<Optional<String>, List<Message>> group : byTarget.entrySet()) {
            Message[] some = group.getValue().toArray(Message[]::new);
            attempt(() -> {
                if (group.getKey().isPresent()) {
                    copy(folder, some, group.getKey().get());
                }
                folder.setFlags(some, new Flags(Flags.Flag.DELETED), true);
            });
        }
        refusedAt = oversized.isEmpty() ? refusedAt : Instant.now();
        if (!mails.isEmpty()) {
            boolean exact = ((IMAPStore) folder.getStore()).hasCapability("UIDPLUS");
            attempt(() -> folder.expunge(exact ? mails.toArray(Message[]::new) : null));
        }
    }

    private static void copy(IMAPFolder from, Message[] mails, String name) throws MessagingException {
        Folder target = from.getStore().getFolder(name);
        if (!target.exists()) {
            target.create(Folder.HOLDS_MESSAGES);
        }
        from.copyMessages(mails, target);
    }

    private interface Command {
        void run() throws MessagingException;
    }

    /** That the server says no to some mail must not stop the rest. A broken connection does. */
    private void attempt(Command command) throws MessagingException {
        try {
            command.run();
        } catch (MessagingException e) {
            if (!(e instanceof jakarta.mail.FolderNotFoundException)
                    && !Causes.includes(e, CommandFailedException.class)) {
                throw e;
            }
            fault = Causes.of(e);
        }
    }
}
