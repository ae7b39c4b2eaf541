package dev.systally.runtime.hook;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A way of making fewer syscalls than the application asks for. It sees the application's calls that have one of its
 * {@link Effects}, and may answer one in full where the row allows: with a count, bytes in the caller's buffer, a
 * position or an exception. It may delay; it may not lose, reorder, or let the application believe something untrue.
 */
public abstract class Cure {
    /** From {@link #glance}: the call is no business of this cure's. */
    public static final long PASS = Long.MIN_VALUE;

    /** From {@link #glance}: it needs {@link #before} and {@link #after}. */
    public static final long LOOK = PASS + 1;

    /** From {@link #offer}: no cure may take the bytes this early. */
    public static final int NOT_YET = -1;

    /** Its place in the order of cures, and the slot for its state on each descriptor and thread. */
    public final int slot;

    final int effects;

    protected Cure(int slot, int effects) {
        this.slot = slot;
        this.effects = effects;
    }

    /**
     * Its part of the {@link FastPath}, with the row's operands. It must not wait, and nothing that could fail may follow
     * once it has taken or given bytes.
     *
     * @return {@link #PASS}, {@link #LOOK}, or what the native would have returned
     */
    public long glance(
            ThreadState thread,
            NativeMethod method,
            Descriptor descriptor,
            @Nullable Object subject,
            @Nullable Object array,
            long at,
            long size,
            long flags) {
        return LOOK;
    }

    /** Runs for every cure before any may answer. */
    public void notice(Call call) throws IOException {}

    /**
     * Runs unless an earlier cure has answered. It must not throw where the row is {@link NativeMethod#SILENT}.
     *
     * @return true to skip a native that is {@link NativeMethod#ANSWERABLE}, having set {@link Call#result}
     */
    public abstract boolean before(Call call) throws IOException;

    /** Runs when the kernel has had the call, or a cure has: see {@link Call#answered}. */
    public void after(Call call) throws IOException {}

    /**
     * Delivers all that it holds and forgets all that it has read, with no need of the heap.
     *
     * @param forGood whether to let every call through from then on
     */
    public abstract void release(boolean forGood);

    /**
     * Sees a channel's write before the JDK has begun it. It takes nothing if it throws.
     *
     * @return the bytes taken, which are all that remain; 0 to leave them to the next cure; or {@link #NOT_YET}
     */
    public int offer(Descriptor descriptor, ByteBuffer source) {
        return 0;
    }

    /** Brings its counts up to date, on a thread of the agent's. */
    public void count() {}

    /** Runs on a thread of the agent's, once it sees no more calls. */
    public void removed() {}

    /** Runs on the thread that ends a request, while calls still count for it. */
    public void requestEnding(Request request) {}

    /** Runs at the end of a log event at ERROR or above. */
    public void errorLogged() {}

    /** A cure that must know when a call is over, though it has not looked at it. Each costs all such calls some time. */
    public interface Follower {
        /** Follows a call that every cure let {@link Cure#PASS}, or whose row states no effects. The kind is its target's. */
        void passed(NativeMethod method, Kind kind);
    }
}
