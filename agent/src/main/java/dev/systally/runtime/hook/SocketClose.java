package dev.systally.runtime.hook;

import dev.systally.runtime.jvm.Faults;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One call of a socket's public {@code close}. Batching throws the failure of held writes at its very end, when the
 * descriptor is closed and its selectors know. Only the JDK's own classes call this, so they need no gate.
 */
public abstract class SocketClose {
    /** Set while socket batching may have a failure to tell. */
    public static volatile @Nullable Watcher watcher;

    /** Socket batching. */
    public interface Watcher {
        /** Returns null for a close inside another. */
        @Nullable
        SocketClose closing();
    }

    public static @Nullable Object begin() {
        try {
            Watcher batching = watcher;
            return batching == null ? null : batching.closing();
        } catch (RuntimeException | Error e) {
            Faults.RING[Faults.count++ & Faults.MASK] = e;
            return null;
        }
    }

    /** If this throws, it runs again as for any other exception. */
    public static void end(@Nullable Object token, boolean returned) throws IOException {
        try {
            if (token != null) {
                ((SocketClose) token).end(returned);
            }
        } catch (RuntimeException | Error e) {
            Faults.RING[Faults.count++ & Faults.MASK] = e;
        }
    }

    protected abstract void end(boolean returned) throws IOException;
}
