package dev.apron.channels.sftp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.util.security.SecurityUtils;

/** SSH keys, as settings and secrets hold them. */
public final class Keys {
    private static final Pattern FINGERPRINT = Pattern.compile("SHA256:[A-Za-z0-9+/]{43}");

    /** A line of a {@code .pub} file, of {@code known_hosts} or of {@code ssh-keyscan}. */
    private static final Pattern LINE = Pattern.compile("(?:ssh|ecdsa)-\\S+ +(AAAA[A-Za-z0-9+/]+={0,2})(?:\\s|$)");

    private Keys() {}

    /** Of a public key as an operator has written it. Throws {@link IllegalArgumentException} if it is none. */
    public static String fingerprint(String written) {
        Matcher line = LINE.matcher(written);
        if (line.find()) {
            byte[] digest = DigestUtils.sha256(Base64.getDecoder().decode(line.group(1)));
            return "SHA256:" + Base64.getEncoder().withoutPadding().encodeToString(digest);
        }
        Matcher fingerprint = FINGERPRINT.matcher(written);
        if (!fingerprint.find()) {
            throw new IllegalArgumentException(
                    "this is no public key; give the line of its .pub file, or its fingerprint, which begins with SHA256:");
        }
        return fingerprint.group();
    }

    public static boolean isAmong(PublicKey key, List<String> written) {
        return written.stream().map(Keys::fingerprint).anyMatch(KeyUtils.getFingerPrint(key)::equals);
    }

    public static String describe(PublicKey key) {
        return KeyUtils.getKeyType(key) + " " + KeyUtils.getFingerPrint(key);
    }

    /** The failure names where the key is from, and repeats nothing of it. */
    public static KeyPair read(String pem, String from) throws IOException {
        try {
            return SecurityUtils.loadKeyPairIdentities(
                            null,
                            NamedResource.ofName(from),
                            new ByteArrayInputStream(pem.getBytes(UTF_8)),
                            FilePasswordProvider.EMPTY)
                    .iterator()
                    .next();
        } catch (GeneralSecurityException | IOException | RuntimeException e) {
            throw new IOException(from
                    + " is no private key without a passphrase; set it to the content of such a file from ssh-keygen");
        }
    }
}
