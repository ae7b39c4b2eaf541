package dev.systally.runtime.cure.socket;

import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.SocketClose;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What socket batching knows of one thread. A thread leaves bytes in one socket at most, which keeps them in order. */
final class SocketThread extends SocketClose {
    /** The socket of its last write, unless it has since waited or told anyone anything. */
    @Nullable
    BatchedSocket last;

    /** The request that its call belongs to. Only its identity matters. */
    @Nullable
    Object request;

    /** The accepted connection that it is working for: its request's, or else the last that it read. */
    @Nullable
    BatchedSocket asker;

    /** Whether it is inside a close, where the JDK swallows what its own calls throw. */
    boolean closing;

    /** A failure that this close has met. */
    @Nullable
    SocketFailure failed;

    private @Nullable NativeWrite write;

    NativeWrite writeOf(Call call) {
        if (write == null || write.call != call) {
            write = new NativeWrite(call);
        }
        return write;
    }

    /** It is about to wait, has ended its request, or turns to something else. */
    void flush(Reason reason) {
        if (last != null) {
            last.writerTurns(reason);
            last = null;
        }
    }

    /** What it does next is for somebody else. */
    void leaveRequest() {
        request = null;
        asker = null;
    }

    @Override
    protected void end(boolean returned) throws IOException {
        closing = false;
        SocketFailure met = failed;
        failed = null;
        if (met != null && returned && met.isOwed()) {
            met.tell(this);
        }
    }
}
