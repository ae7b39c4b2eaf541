package dev.systally.runtime.request;

import dev.systally.runtime.jvm.Platform;
import java.lang.ref.WeakReference;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Finds the state of a thread that makes many calls by its id, in half the dependent loads of a thread local. A thread
 * whose place is taken goes without. One that has a place keeps it while it lives, so it has the same state even after
 * its pool has erased its thread locals.
 */
public final class BusyThreads {
    private static final int PLACES = 512;

    /** Null where the runtime is not in the boot loader, as in unit tests. */
    private static final @Nullable Platform PLATFORM = Platform.provided;

    /** Read with no lock: a thread believes only an entry that it made itself. */
    private static final @Nullable ThreadState[] STATES = new ThreadState[PLACES];

    private BusyThreads() {}

    @ForceInline
    static @Nullable ThreadState find() {
        if (PLATFORM == null) {
            return null;
        }
        long id = PLATFORM.threadId();
        ThreadState state = STATES[(int) id & (PLACES - 1)];
        return state != null && state.threadId == id ? state : null;
    }

    /** Enters the current thread. Of two that race for a place, the loser still has its thread local. */
    static void add(ThreadState state) {
        if (PLATFORM == null || state.thread != null) {
            return;
        }
        long id = PLATFORM.threadId();
        int place = (int) id & (PLACES - 1);
        if (STATES[place] == null) {
            state.thread = new WeakReference<>(Thread.currentThread());
            state.threadId = id;
            STATES[place] = state;
        }
    }

    /** Frees the places of threads that have ended, and with them their lanes. */
    public static void sweep() {
        for (int place = 0; place < PLACES; place++) {
            ThreadState state = STATES[place];
            WeakReference<Thread> entered = state == null ? null : state.thread;
            if (entered != null) {
                Thread thread = entered.get();
                if (thread == null || !thread.isAlive()) {
                    STATES[place] = null;
                }
            }
        }
    }
}
