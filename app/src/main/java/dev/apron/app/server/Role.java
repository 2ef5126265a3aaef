package dev.apron.app.server;

import dev.apron.app.api.Operation;
import dev.apron.app.api.http.Gate;
import dev.apron.core.limits.RouteLimits.Entrance;
import dev.apron.core.store.Diagnosis;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a hub does differently when it is the active one of a cluster. The defaults are those of a single node. */
interface Role {
    Role ALONE = new Role() {};

    default Gate.Peers peers() {
        return Gate.Peers.NONE;
    }

    /** The hub that a request came to, by the standby that it names, if any. */
    default Entrance entrance(@Nullable String via) {
        return Entrance.ONLY;
    }

    default List<Diagnosis> examine() throws IOException {
        return List.of();
    }

    default List<Operation> adapt(List<Operation> operations) {
        return operations;
    }
}
