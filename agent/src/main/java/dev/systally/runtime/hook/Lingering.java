package dev.systally.runtime.hook;

import dev.systally.runtime.fd.Descriptor;
import java.net.SocketOptions;

/** Notes the sockets with SO_LINGER, which batching leaves alone, so that no finding offers it for their target. */
final class Lingering {
    private static final int SOL_SOCKET = 1;
    private static final int SO_LINGER = 13;

    private Lingering() {}

    /** Follows a setsockopt. JDK 11's java.net.Socket has numbers of its own for options. */
    static void optionSet(Call call) {
        call.descriptor.lingers |= call.method.rule == CountingRule.SET_OPTION
                ? call.at == SocketOptions.SO_LINGER && call.flags != 0
                : call.at == SOL_SOCKET && call.size == SO_LINGER && call.flags >= 0;
        tellTarget(call.descriptor);
    }

    /** A client's socket gets its target only when it connects. */
    static void tellTarget(Descriptor socket) {
        if (socket.lingers) {
            socket.target.neverBatch();
        }
    }
}
