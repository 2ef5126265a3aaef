package dev.apron.store.cluster.cassandra;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a hub reaches Cassandra.
 *
 * @param contacts nodes as {@code HOST} or {@code HOST:PORT}; the others are found through them
 * @param site Cassandra's data centre that this hub is in; null for that of the contacts
 * @param replicas in each site, for a keyspace that is yet to be made; null for three, or all nodes if there are fewer
 * @param eachQuorum whether a write must reach a quorum in every site, and not only in this one
 */
public record ClusterSettings(
        List<String> contacts,
        @Nullable String site,
        @Nullable Integer replicas,
        boolean eachQuorum,
        @Nullable Login login,
        @Nullable Tls tls) {
    private static final int PORT = 9042;

    /** A role of Cassandra's. */
    public record Login(String user, String password) {
        @Override
        public String toString() {
            return user;
        }
    }

    /**
     * Encrypts the connections, and checks that each node's certificate names it.
     *
     * @param authorities PEM certificates
     * @param identity a PKCS #12 file with the hub's key and certificate, for nodes that ask for one
     */
    public record Tls(Path authorities, @Nullable Path identity, String password) {
        /** The authorities, as a key store. */
        public KeyStore trusted() throws IOException, GeneralSecurityException {
            try (InputStream pem = Files.newInputStream(authorities)) {
                KeyStore trusted = KeyStore.getInstance("PKCS12");
                trusted.load(null, null);
                for (Certificate authority :
                        CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                    trusted.setCertificateEntry("authority" + trusted.size(), authority);
                }
                return trusted;
            }
        }

        @Override
        public String toString() {
            return authorities.toString();
        }
    }

    /** The defaults, for contacts with commas between them. */
    public static ClusterSettings of(String contacts) {
        return new ClusterSettings(List.of(contacts.split(",")), null, null, false, null, null);
    }

    public ClusterSettings in(String otherSite) {
        return new ClusterSettings(contacts, otherSite, replicas, eachQuorum, login, tls);
    }

    List<InetSocketAddress> addresses() throws IOException {
        List<InetSocketAddress> addresses = new ArrayList<>();
        for (String contact : contacts) {
            try {
                URI uri = new URI("cql://" + contact.strip()).parseServerAuthority();
                addresses.add(new InetSocketAddress(uri.getHost(), uri.getPort() < 0 ? PORT : uri.getPort()));
            } catch (URISyntaxException | IllegalArgumentException e) {
                throw new IOException("\"" + contact + "\" is no address of a Cassandra node; write HOST:PORT", e);
            }
        }
        return addresses;
    }
}
