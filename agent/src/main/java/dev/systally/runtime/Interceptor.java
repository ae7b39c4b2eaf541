package dev.systally.runtime;

import dev.systally.runtime.count.Appender;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Sees each of the application's native calls, and may take a write instead of the kernel. Batching is built on it. */
public abstract class Interceptor {
    /**
     * Runs first. Throw only from a call on a descriptor, since a call by path may declare no exception.
     *
     * @return true to skip a native that is {@link NativeMethod#HOLDABLE}, having set
     *     {@link Call#result}
     */
    public abstract boolean before(Call call) throws IOException;

    /** Runs after the call is made and counted. It does not run if an interceptor took the call or threw. */
    public void after(Call call) throws IOException {}

    /** Delivers all that it holds, with no need of the heap. If {@code forGood}, it holds nothing from then on. */
    public void release(boolean forGood) {}

    /** Whether {@link #before} and {@link #after} have nothing to do for this call of the {@link FastPath}, at this moment. */
    public boolean ignores(NativeMethod method, Descriptor descriptor) {
        return false;
    }

    /** May take the whole of a {@link NativeMethod#PLAIN_WRITE} with no {@link Call}, if that needs no wait. */
    public boolean join(
            ThreadState thread,
            NativeMethod method,
            Descriptor descriptor,
            @Nullable Object subject,
            @Nullable Object array,
            long at,
            long size) {
        return false;
    }

    /** May take all that remains in a buffer, for an open channel. Returns the bytes taken, and takes none if it throws. */
    public int offer(int descriptor, ByteBuffer source) {
        return 0;
    }

    /** Whether {@link #before} has work to do for a socket write at this moment. */
    public boolean flushesBeforeSocketWrite() {
        return true;
    }

    /** Runs on the thread that ends a request, while calls still count for it. */
    public void requestEnding(Request request) {}

    /** Runs at the end of a log event at ERROR or above. */
    public void errorLogged(Appender appender) {}
}
