package dev.apron.channels.mail;

import dev.apron.core.channel.Submission;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.angus.mail.iap.Response;
import org.eclipse.angus.mail.imap.IMAPFolder;
import org.eclipse.angus.mail.imap.IMAPMessage;
import org.eclipse.angus.mail.imap.protocol.BODY;
import org.eclipse.angus.mail.imap.protocol.FetchResponse;
import org.eclipse.angus.mail.imap.protocol.UID;
import org.jspecify.annotations.Nullable;

/** Fetches the bytes of mails. No more is asked for than may be held, since a server's sizes can be wrong. */
final class Contents {
    private Contents() {}

    /** Null if it is too large, which is known before it is read unless the server's figure is wrong. */
    static byte @Nullable [] of(IMAPMessage mail) throws IOException, MessagingException {
        if (mail.getSizeLong() > Submission.LIMIT) {
            return null;
        }
        try (InputStream in = mail.getMimeStream()) {
            byte[] content = in.readNBytes(Submission.LIMIT + 1);
            return content.length > Submission.LIMIT ? null : content;
        }
    }

    /**
     * As many of these consecutive mails as fit into {@code room} bytes, by their UIDs and in one round trip. The library would make one for each.
     * A mail that has not come in just the size that the server gave for it is left out, to be fetched alone.
     */
    static Map<Long, byte[]> ofFirst(IMAPFolder folder, Message[] mails, int room) throws MessagingException {
        Map<Long, Long> sizes = new HashMap<>();
        long largest = 0;
        for (Message mail : mails) {
            long size = ((IMAPMessage) mail).getSizeLong();
            if (Math.max(largest, size) * (sizes.size() + 1) > room) {
                break;
            }
            largest = Math.max(largest, size);
            sizes.put(folder.getUID(mail), size);
        }
        Map<Long, byte[]> contents = new HashMap<>();
        if (sizes.size() > 1) {
            String command = "FETCH " + mails[0].getMessageNumber() + ":" + mails[sizes.size() - 1].getMessageNumber()
                    + " (UID BODY.PEEK[]<0." + (largest + 1) + ">)";
            // If the server says no, it does so again for the mail at fault.
            for (Response response : (Response[]) folder.doCommand(protocol -> {
                Response[] responses = protocol.command(command, null);
                protocol.notifyResponseHandlers(responses);
                return responses;
            })) {
                if (response instanceof FetchResponse fetch) {
                    UID uid = fetch.getItem(UID.class);
                    BODY body = fetch.getItem(BODY.class);
                    if (uid != null
                            && body != null
                            && body.getByteArray() != null
                            && body.getByteArray().getCount() == sizes.getOrDefault(uid.uid, -1L)) {
                        contents.put(uid.uid, body.getByteArray().getNewBytes());
                    }
                }
            }
        }
        return contents;
    }
}
