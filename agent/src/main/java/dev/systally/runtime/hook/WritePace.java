package dev.systally.runtime.hook;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.count.Cell;
import dev.systally.runtime.count.Outcomes;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Tells a message that leaves in pieces from a stream of events, which has the same counts. After a timed write to a
 * socket it has the thread's next call take the slow path, to see whether that is another write there, and how soon.
 * That call may never come, so it holds the request weakly.
 */
final class WritePace extends WeakReference<@Nullable Request> {
    /** The default {@code batch.socket.delay}. A peer that gets its pieces further apart may well be using them. */
    private static final long AT_ONCE_NANOS = 1_000_000;

    private final @Nullable Cell cell;
    private final Target target;
    private final Syscall syscall;
    private final int descriptor;
    private final int untilTimed;
    private final long since = System.nanoTime();

    private WritePace(Call call, @Nullable Cell cell, @Nullable Request request, Target target, Syscall syscall) {
        super(request);
        this.cell = cell;
        this.target = target;
        this.syscall = syscall;
        descriptor = call.descriptor.number;
        untilTimed = call.thread.untilTimed;
    }

    /** Follows a call that has been counted in the cell or, if there is none yet, is held by the request. */
    static void watch(Call call, @Nullable Cell cell, @Nullable Request request, Target target, Syscall syscall) {
        ThreadState thread = call.thread;
        if (call.weight > 1 && syscall.writes() && target.kind == Kind.SOCKET && thread.writePace == null) {
            WritePace pace = new WritePace(call, cell, request, target, syscall);
            thread.writePace = pace;
            thread.untilTimed = 0;
            pace.count(Outcomes.WATCHED);
        }
    }

    /** Runs before the watching thread's next call, and gives the thread back its count to the next timed one. */
    void next(Call call) {
        call.thread.writePace = null;
        call.thread.untilTimed = untilTimed;
        if (call.method.is(NativeMethod.WRITES)
                && call.descriptor.number == descriptor
                && System.nanoTime() - since < AT_ONCE_NANOS) {
            count(Outcomes.FOLLOWED);
        }
    }

    private void count(int slot) {
        Request request = get();
        if (cell != null) {
            cell.add(slot, 1);
        } else if (request != null) {
            request.held(request.hold(target, syscall, slot, 0, 0, null), false);
        }
    }
}
