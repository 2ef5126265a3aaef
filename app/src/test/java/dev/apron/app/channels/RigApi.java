package dev.apron.app.channels;

import dev.apron.app.api.Keyring;
import dev.apron.app.api.Operation;
import dev.apron.app.api.Witness;
import dev.apron.app.api.http.Api;
import dev.apron.app.api.http.ApiServer;
import dev.apron.app.api.http.Gate;
import dev.apron.channels.EventLoop;
import dev.apron.channels.http.Doors;
import dev.apron.testkit.hub.Rig;
import java.io.IOException;
import java.util.List;

/** The hub's HTTP server in front of a rig. */
final class RigApi {
    private RigApi() {}

    /** Returns the port. The server ends with the hub's premises. */
    static int serve(Rig rig, List<Operation> operations) throws IOException {
        EventLoop loop = (EventLoop) rig.premises().loop();
        Api api = new Api(
                loop,
                new Gate("admin", Gate.Peers.NONE, Doors.of(rig.premises()), Keyring.NONE),
                Witness.LOG,
                operations);
        return rig.premises()
                .shared(ApiServer.class, () -> new ApiServer(loop, api::handle))
                .listen("127.0.0.1", 0, null);
    }
}
