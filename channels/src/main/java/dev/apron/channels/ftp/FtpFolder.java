package dev.apron.channels.ftp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.apron.channels.files.Folder;
import dev.apron.channels.files.Names;
import dev.apron.config.history.Entry;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.net.ftp.FTPFile;
import org.apache.commons.net.ftp.FTPReply;
import org.apache.commons.net.ftp.parser.MLSxEntryParser;
import org.jspecify.annotations.Nullable;

/**
 * The working folder of an FTP session. Sizes and times come from the commands of RFC 3659, and never from the text of
 * LIST, which differs from server to server and has no seconds.
 */
final class FtpFolder implements Folder {
    private static final int LISTING_BYTES = MOST_LISTED * 128;

    private final FtpSession ftp;
    private final String place;
    private final boolean hasFacts;

    FtpFolder(FtpSession ftp, String place) throws IOException {
        this.ftp = ftp;
        this.place = place;
        this.hasFacts = ftp.hasFeature("MLST");
    }

    @Override
    public String locate(String name) {
        return place + "/" + name;
    }

    @Override
    public List<Entry> list() throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (String line : listing(hasFacts ? "MLSD" : "NLST")) {
            FTPFile facts = hasFacts ? MLSxEntryParser.parseEntry(line) : null;
            String name = (facts == null ? line : facts.getName()).replaceFirst("^\\./", "");
            if (Names.isPlain(name)) {
                Entry entry = hasFacts ? entry(name, facts) : find(name);
                if (entry != null) {
                    entries.add(entry);
                }
            }
        }
        return entries;
    }

    /** Asks in the same way as the listing, or the two might not agree. */
    @Override
    public @Nullable Entry find(String name) throws IOException {
        if (hasFacts) {
            return entry(name, ftp.mlistFile(name));
        }
        Long size = size(name);
        return size == null ? null : Entry.of(name, size, requireNonNullElse(ftp.mdtmInstant(name), Instant.EPOCH));
    }

    @Override
    public boolean has(String name) throws IOException {
        return size(name) != null;
    }

    /** Null if it is gone. This spares the round trip for its time. */
    private @Nullable Long size(String name) throws IOException {
        if (hasFacts) {
            Entry entry = find(name);
            return entry == null ? null : entry.size();
        }
        String size = ftp.getSize(name);
        if (size == null && ftp.getReplyCode() != FTPReply.FILE_UNAVAILABLE) {
            throw new IOException("the server tells no sizes ("
                    + ftp.getReplyString().strip() + "), so no file is known to be whole");
        }
        return size == null ? null : Long.valueOf(size.strip());
    }

    @Override
    public byte[] read(String name, int most) throws IOException {
        return ftp.fetch("RETR", name, most);
    }

    /** FTP has one reply for a file that is missing and one that may not be deleted. */
    @Override
    public void remove(String name) throws IOException {
        if (!ftp.deleteFile(name)) {
            IOException failure = ftp.failure(name);
            if (has(name)) {
                throw failure;
            }
        }
    }

    @Override
    public void write(String name, byte[] bytes) throws IOException {
        ftp.store(name, bytes);
        // A marker may be taken away at once.
        if (bytes.length > 0) {
            Folder.checkSize(name, requireNonNullElse(size(name), 0L), bytes);
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        if (!ftp.rename(from, to)) {
            throw ftp.failure(from);
        }
    }

    /** The reply does not tell a folder that is there from one that cannot be made. Its first use does. */
    @Override
    public void makeFolder(String name) throws IOException {
        ftp.makeDirectory(name);
    }

    @Override
    public void close() throws IOException {
        ftp.close();
    }

    private List<String> listing(String command) throws IOException {
        try {
            byte[] bytes = ftp.fetch(command, null, LISTING_BYTES);
            List<String> lines = new String(bytes, ISO_8859_1)
                    .lines()
                    .filter(line -> !line.isEmpty())
                    .toList();
            return bytes.length < LISTING_BYTES ? lines : lines.subList(0, lines.size() - 1);
        } catch (FileSystemException e) {
            // Some servers report an empty folder as a failure.
            if (ftp.getReplyString().toLowerCase(Locale.ROOT).contains("no files")) {
                return List.of();
            }
            throw e;
        }
    }

    private static @Nullable Entry entry(String name, @Nullable FTPFile facts) {
        return facts == null || !facts.isFile()
                ? null
                : Entry.of(name, facts.getSize(), requireNonNullElse(facts.getTimestampInstant(), Instant.EPOCH));
    }
}
