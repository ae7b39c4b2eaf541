package java.systally;

import dev.systally.runtime.count.Lane;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.Cures;
import dev.systally.runtime.hook.FastPath;
import dev.systally.runtime.hook.Hooks;
import dev.systally.runtime.hook.Privileged;
import dev.systally.runtime.hook.ThreadCalls;
import dev.systally.runtime.jvm.Faults;
import dev.systally.runtime.request.ThreadState;
import java.io.IOException;
import java.nio.ByteBuffer;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Keeps our failures from the application. The only exceptions that pass are those of batching, which are the
 * application's own: the failure of a write that it made earlier.
 *
 * <p>The handlers only store to fields and arrays, since after a stack overflow there may be no room for a call.
 */
public abstract class Gate {
    protected Gate() {}

    /** Runs before a native call. The table of natives says what each operand is. */
    @ForceInline
    public static @Nullable Object before(
            int row, @Nullable Object subject, long number, @Nullable Object object, long at, long size, long flags)
            throws IOException {
        try {
            Object usual = FastPath.before(row, subject, number, object, at, size, flags);
            if (usual != null) {
                return usual;
            }
            return Privileged.isNeeded()
                    ? Privileged.before(row, subject, number, object, at, size, flags)
                    : Hooks.before(row, subject, number, object, at, size, flags);
        } catch (RuntimeException | Error e) {
            Faults.RING[Faults.count++ & Faults.MASK] = e;
            // This call must not get ahead of bytes that are held. With no stack left for flushing them it overflows,
            // as the native might have by itself. But nothing may prevent a halt.
            if (row != Hooks.haltRow && Cures.wanted > 0) {
                if (e instanceof StackOverflowError) {
                    throw e;
                }
                Hooks.unseen(row);
            }
            return null;
        }
    }

    /** Stands in for {@code Thread.yield} outside the JDK. The JDK's own calls, and the cures', never come here. */
    @SuppressWarnings({"NamedLikeContextualKeyword", "ThreadPriorityCheck"})
    public static void yield() throws IOException {
        Object call = ThreadCalls.yieldsInKernel() ? before(ThreadCalls.YIELD_ROW, null, -1, null, 0, 0, 0) : null;
        Thread.yield();
        returned(0, ThreadCalls.YIELD_ROW, 0, call);
    }

    /** Runs at the start of a channel's write. Returns the bytes that batching took: all of them, or 0. */
    public static int offer(boolean open, int descriptor, @Nullable ByteBuffer source) {
        try {
            return open && source != null ? Cures.offer(descriptor, source) : 0;
        } catch (RuntimeException | Error e) {
            // Nothing was taken, and the write goes its usual way.
            Faults.RING[Faults.count++ & Faults.MASK] = e;
            return 0;
        }
    }

    /** Whether a cure has answered, so that the native is skipped. */
    @ForceInline
    public static boolean isAnswered(@Nullable Object call) {
        return !(call instanceof Lane)
                && (call instanceof ThreadState || (call instanceof Call && ((Call) call).answered));
    }

    /** What the skipped native would have returned. */
    @ForceInline
    public static long answerOf(Object call) {
        return call instanceof ThreadState ? ((ThreadState) call).answer : ((Call) call).result;
    }

    /** The row and the size are those that {@link #before} got. */
    @ForceInline
    public static void returned(long result, int row, long size, @Nullable Object call) throws IOException {
        try {
            if (call != null && !FastPath.returned(call, row, result, size)) {
                after((Call) call, result, null, null);
            }
        } catch (RuntimeException | Error e) {
            Faults.RING[Faults.count++ & Faults.MASK] = e;
        }
    }

    public static void returnedObject(@Nullable Object result, @Nullable Object call) throws IOException {
        try {
            if (call != null) {
                after((Call) call, result == null ? 0 : 1, result, null);
            }
        } catch (RuntimeException | Error e) {
            Faults.RING[Faults.count++ & Faults.MASK] = e;
        }
    }

    public static void threw(Throwable thrown, int row, @Nullable Object call) {
        try {
            if (call != null && !FastPath.threw(call, row, thrown)) {
                after((Call) call, 0, null, thrown);
            }
        } catch (IOException | RuntimeException | Error e) {
            Faults.RING[Faults.count++ & Faults.MASK] = e;
        }
    }

    @ForceInline
    private static void after(Call call, long raw, @Nullable Object resultObject, @Nullable Throwable thrown)
            throws IOException {
        if (Privileged.isNeeded()) {
            Privileged.after(call, raw, resultObject, thrown);
        } else {
            Hooks.after(call, raw, resultObject, thrown);
        }
    }

    /** Runs at the start of what a probe taps. */
    @ForceInline
    public static @Nullable Object enter(
            int id, @Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
        Advice advice = null;
        try {
            advice = Advice.at(id);
            if (advice == null || advice.stopped) {
                return null;
            }
            return Privileged.isNeeded() ? Privileged.enter(advice, self, a, b, c) : advice.enter(self, a, b, c);
        } catch (Throwable e) {
            if (advice != null && !(e instanceof VirtualMachineError)) {
                advice.failure = e;
                advice.stopped = true;
            } else {
                Faults.RING[Faults.count++ & Faults.MASK] = e;
            }
            return null;
        }
    }

    /** Runs at its end if {@link #enter} gave a token, even once stopped, so that what was begun is undone. */
    @ForceInline
    public static void exit(
            @Nullable Object result,
            @Nullable Throwable thrown,
            int id,
            @Nullable Object self,
            @Nullable Object token) {
        if (token == null) {
            return;
        }
        Advice advice = null;
        try {
            advice = Advice.at(id);
            if (advice != null && Privileged.isNeeded()) {
                Privileged.exit(advice, token, self, result, thrown);
            } else if (advice != null) {
                advice.exit(token, self, result, thrown);
            }
        } catch (Throwable e) {
            if (advice != null && !(e instanceof VirtualMachineError)) {
                advice.failure = e;
                advice.stopped = true;
            } else {
                Faults.RING[Faults.count++ & Faults.MASK] = e;
            }
        }
    }
}
