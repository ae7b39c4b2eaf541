package dev.systally.runtime.cure.write;

import dev.systally.runtime.hook.Call;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the application's calls of one kind that are in the kernel now. A call is in one count at a time. */
final class CallsInProgress {
    private final AtomicInteger count = new AtomicInteger();

    /** An error between this and {@link #leave} leaves the count too high, which only keeps batches from beginning. */
    void enter(Call call) {
        leave(call);
        count.incrementAndGet();
        call.countedIn = count;
    }

    static void leave(Call call) {
        AtomicInteger entered = call.countedIn;
        if (entered != null) {
            call.countedIn = null;
            entered.decrementAndGet();
        }
    }

    boolean any() {
        return count.get() > 0;
    }

    /** Returns whether there came to be none in this time. */
    @SuppressWarnings("ThreadPriorityCheck") // The caller has a file's locks, and so may not park.
    boolean await(long nanos) {
        long start = System.nanoTime();
        while (any()) {
            if (System.nanoTime() - start > nanos) {
                return false;
            }
            Thread.yield();
        }
        return true;
    }
}
