package dev.apron.app.server;

import dev.apron.app.api.http.Gate;
import dev.apron.store.cluster.Cluster;
import dev.apron.store.cluster.lease.Roster;
import dev.apron.store.cluster.lease.Roster.Card;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What this hub last learnt of the hubs of its cluster. One thread refreshes it; any may ask, which never blocks. */
final class Fellows implements Gate.Peers {
    private static final Logger LOG = LoggerFactory.getLogger(Fellows.class);
    private static final long SIGNING_NANOS = TimeUnit.SECONDS.toNanos(5);

    private record View(Cluster.Lead lead, List<Roster.Entry> entries) {}

    private final Cluster cluster;
    private final Card self;
    private volatile View view = new View(new Cluster.Lead("", null), List.of());
    private Set<UUID> signedFor = Set.of();
    private long signedAt;

    Fellows(Cluster cluster, Card self) {
        this.cluster = cluster;
        this.self = self;
    }

    void refresh() throws IOException {
        view = new View(cluster.glance(), cluster.roster().entries());
        Set<UUID> known = Stream.concat(Stream.of(self), cards()).map(Card::id).collect(Collectors.toSet());
        if (!known.equals(signedFor) || System.nanoTime() - signedAt > SIGNING_NANOS) {
            cluster.roster().sign(self, known);
            signedFor = known;
            signedAt = System.nanoTime();
        }
    }

    void leave() {
        try {
            cluster.roster().leave(self);
        } catch (IOException e) {
            LOG.warn("This hub cannot sign off, so the others still list it: {}", e.getMessage());
        }
    }

    Card self() {
        return self;
    }

    /** The holder of the lease, if that is another hub. */
    @Nullable
    Card otherActive() {
        UUID active = view.lead().hub();
        return cards().filter(card -> card.id().equals(active) && !card.url().equals(self.url()))
                .findAny()
                .orElse(null);
    }

    /** The hubs of all sites, this one included. */
    int count() {
        return (int) Stream.concat(Stream.of(self), cards())
                .map(Card::url)
                .distinct()
                .count();
    }

    long standbysAtHome() {
        return cards().filter(
                        card -> card.site().equals(self.site()) && !card.url().equals(self.url()))
                .count();
    }

    /** Whether the active hub knows this one, and so its administrator. */
    boolean isAdmitted() {
        View seen = view;
        return seen.entries().stream()
                .anyMatch(entry -> entry.card().id().equals(seen.lead().hub())
                        && entry.knows().contains(self.id()));
    }

    @Nullable
    Card find(@Nullable String id) {
        return cards().filter(card -> card.id().toString().equals(id)).findAny().orElse(null);
    }

    @Override
    public boolean include(String id) {
        return find(id) != null;
    }

    @Override
    public boolean vouchFor(String token) {
        String fingerprint = Roster.fingerprint(token);
        return self.admin().equals(fingerprint)
                || cards().anyMatch(card -> card.admin().equals(fingerprint));
    }

    /** The hubs that could not read a secret that this one stores. */
    List<String> withAnotherKey() {
        return cards().filter(
                        card -> !card.key().equals(self.key()) && !card.url().equals(self.url()))
                .map(Card::url)
                .toList();
    }

    /** The cluster's part of the status, as the hub that was asked reports it. */
    Map<String, Object> describe(Card asked, @Nullable UUID active) {
        Function<Card, String> role = card -> card.id().equals(active) ? "active" : "standby";
        Map<String, Object> status = new LinkedHashMap<>();
        status.put("role", role.apply(asked));
        status.put("site", asked.site());
        status.put("homeSite", view.lead().homeSite());
        status.put(
                "hubs",
                cards().map(card ->
                                new TreeMap<>(Map.of("url", card.url(), "site", card.site(), "role", role.apply(card))))
                        .toList());
        return status;
    }

    private Stream<Card> cards() {
        return view.entries().stream().map(Roster.Entry::card);
    }
}
