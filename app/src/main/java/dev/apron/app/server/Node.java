package dev.apron.app.server;

import dev.apron.app.access.Accounts;
import dev.apron.app.access.AuditLog;
import dev.apron.app.api.Operation;
import dev.apron.app.api.archive.RebuildOperations;
import dev.apron.app.api.archive.RetentionOperations;
import dev.apron.app.api.archive.SqlOperations;
import dev.apron.app.api.billing.BillingOperations;
import dev.apron.app.api.billing.CurrentLedger;
import dev.apron.app.api.billing.ImportOperations;
import dev.apron.app.api.billing.LedgerOperations;
import dev.apron.app.api.config.ConfigOperations;
import dev.apron.app.api.config.DraftOperations;
import dev.apron.app.api.config.SecretOperations;
import dev.apron.app.api.control.ControlOperations;
import dev.apron.app.api.http.Api;
import dev.apron.app.api.http.ApiServer;
import dev.apron.app.api.http.Gate;
import dev.apron.app.api.http.Limiter;
import dev.apron.app.api.messages.DryRunOperations;
import dev.apron.app.api.messages.MailboxOperations;
import dev.apron.app.api.messages.MessageOperations;
import dev.apron.app.api.messages.SearchOperations;
import dev.apron.app.api.monitoring.DoctorOperation;
import dev.apron.app.api.monitoring.LiveOperations;
import dev.apron.app.api.monitoring.RejectionOperation;
import dev.apron.app.api.monitoring.StatusOperations;
import dev.apron.app.api.replay.CutoverOperations;
import dev.apron.app.api.replay.ReplayOperations;
import dev.apron.app.console.ConsoleFiles;
import dev.apron.channels.EventLoop;
import dev.apron.channels.http.Doors;
import dev.apron.config.InvalidConfiguration;
import dev.apron.config.secrets.Vault;
import dev.apron.core.alerts.Alerts;
import dev.apron.core.alerts.Security;
import dev.apron.core.billing.Billing;
import dev.apron.core.control.Control;
import dev.apron.core.hub.Changes;
import dev.apron.core.hub.Hub;
import dev.apron.core.hub.HubPremises;
import dev.apron.core.ledger.Ledger;
import dev.apron.core.ledger.Shelves;
import dev.apron.core.ledger.Terms;
import dev.apron.core.limits.RouteLimits;
import dev.apron.core.live.Board;
import dev.apron.core.live.Live;
import dev.apron.core.live.Stopwatch;
import dev.apron.core.retention.Retention;
import dev.apron.core.search.Search;
import dev.apron.core.sql.Sql;
import dev.apron.core.store.Store;
import dev.apron.store.cluster.ClusterStore;
import dev.apron.store.cluster.redis.RedisBoard;
import dev.apron.store.embedded.EmbeddedStore;
import dev.apron.store.embedded.RocksShelf;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An active hub on its store, with its followers and its API: a single node, or the holder of a cluster's lease. */
public final class Node implements AutoCloseable {
    private final Parts parts = new Parts();
    private final Hub hub;
    private final Api api;

    /** After a failure nothing of it is left running. The store and the loop stay the caller's. */
    Node(Store store, EventLoop loop, DataFolder data, Path spool, Setup setup, Role role, Clock clock)
            throws IOException, InvalidConfiguration {
        try {
            Vault vault = setup.vault(data, store.registry());
            HubPremises premises = parts.keep(new HubPremises(vault, spool, loop, store.journal()::isWriter));
            Metrics metrics = new Metrics();
            Shelves shelves =
                    parts.keep(store instanceof ClusterStore cluster ? cluster.shelves() : RocksShelf.in(data.store()));
            Parts afterHub = parts.keep(new Parts());
            Stopwatch stopwatch = new Stopwatch(clock);
            Board redis = setup.redis() == null ? null : afterHub.keep(new RedisBoard(setup.redis()));
            hub = parts.keep(new Hub(store, premises, clock, stopwatch.beside(metrics.latencies())));
            if (data.isShadow()) {
                hub.switchboard().becomeShadow();
            }
            Changes changes = parts.keep(Changes.start(hub, store.registry(), vault, setup.model(), setup.file()));

            // Followers start here. In a cluster the store is a ClusterStore, whose derived() keyspace is for them.
            Search search = Searching.start(hub, data, setup.solr(), afterHub);
            Retention retention = parts.keep(new Retention(hub, store));

            Ledger ledger = afterHub.keep(new Ledger(
                    shelves,
                    hub.archive(),
                    store.registry(),
                    new Terms(changes.history()),
                    hub.clock(),
                    data.uploads()));
            CurrentLedger usage = new CurrentLedger(ledger, hub.follow(ledger.follower()));
            Sql sql = Querying.start(hub, store, search, ledger, data, setup.spark(), afterHub);

            Live live = parts.keep(new Live(hub, hub.clock(), stopwatch, redis));
            Security security = new Security(data.certificate());
            Alerts alerts =
                    parts.keep(new Alerts(hub, changes, live, store.registry(), premises, data.path(), security));
            Limiter limiter = new Limiter(
                    new RouteLimits(
                            () -> hub.switchboard()
                                    .revision()
                                    .configuration()
                                    .hub()
                                    .apiLimits(),
                            hub.throttles(),
                            redis,
                            hub.clock()),
                    role::entrance);
            Supplier<List<String>> warnings =
                    () -> Stream.of(changes.warnings(), live.warnings(), alerts.warnings(), limiter.warnings())
                            .flatMap(List::stream)
                            .toList();

            List<Operation> operations = new ArrayList<>(LiveOperations.of(hub, live, alerts));

            operations.addAll(StatusOperations.of(
                    hub,
                    warnings,
                    () -> metrics.scrape(hub.status(), hub.clock().instant())));
            operations.add(DoctorOperation.of(hub, data.path(), warnings, security, role::examine));
            operations.addAll(MessageOperations.of(this::hub));
            operations.addAll(ControlOperations.of(parts.keep(new Control(hub))));
            operations.addAll(SearchOperations.of(hub, search));
            operations.addAll(SqlOperations.of(sql, hub.clock(), data.uploads()));
            operations.addAll(ConsoleFiles.operations());
            operations.add(RejectionOperation.of(hub, search));
            operations.addAll(RebuildOperations.of(hub));
            operations.addAll(MailboxOperations.of(hub));
            operations.addAll(RetentionOperations.of(hub, store, shelves.imports(), retention));
            operations.addAll(DryRunOperations.of(hub));
            operations.addAll(LedgerOperations.of(() -> usage));
            operations.addAll(ImportOperations.of(hub, ledger.imports(), data.uploads()));
            operations.addAll(BillingOperations.of(hub, usage, new Billing(ledger, store.registry(), hub.clock())));
            operations.addAll(ReplayOperations.of(hub, changes));
            operations.addAll(CutoverOperations.of(hub, changes));
            operations.addAll(ConfigOperations.of(changes));
            operations.addAll(DraftOperations.of(hub, changes, premises));
            operations.addAll(SecretOperations.of(changes, Doors.of(premises)));

            Accounts accounts = parts.keep(new Accounts(
                    store.registry(),
                    () -> hub.switchboard()
                            .revision()
                            .configuration()
                            .partners()
                            .keySet(),
                    hub.clock()));
            AuditLog audit = new AuditLog(hub);
            operations.addAll(accounts.operations());
            operations.add(audit.operation());

            Gate gate = new Gate(data.ensureAdminToken(), role.peers(), Doors.of(premises), accounts);
            api = parts.keep(new Api(loop, gate, audit, limiter.guard(role.adapt(operations))));
        } catch (IOException | InvalidConfiguration | RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    /** Starts a single node, and returns once it accepts messages. */
    public static Running start(DataFolder data, Path spool, Listening listening, Setup setup)
            throws IOException, InvalidConfiguration {
        return start(data, spool, listening, setup, Clock.systemUTC());
    }

    /** The demo gives a clock that begins in the past. */
    public static Running start(DataFolder data, Path spool, Listening listening, Setup setup, Clock clock)
            throws IOException, InvalidConfiguration {
        Parts parts = new Parts();
        try {
            if (data.isImported()) {
                throw new IOException(data.path()
                        + " was imported into a cluster; add --cassandra, or give a single node a new folder");
            }
            data.create();
            Store store = parts.keep(new EmbeddedStore(data.store()));
            EventLoop loop = parts.keep(new EventLoop());
            Node node = parts.keep(new Node(store, loop, data, spool, setup, Role.ALONE, clock));
            return Running.at(
                    listening.open(parts.keep(new ApiServer(loop, node.api()::handle))), listening, data, parts);
        } catch (IOException | InvalidConfiguration | RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    Hub hub() {
        return hub;
    }

    Api api() {
        return api;
    }

    @Override
    public void close() {
        parts.close();
    }
}
