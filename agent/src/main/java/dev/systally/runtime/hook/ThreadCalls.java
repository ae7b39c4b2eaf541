package dev.systally.runtime.hook;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.count.Outcomes;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.label.Targets;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** Counts the calls that start a thread or a child process, and has the row for a yield. */
public final class ThreadCalls {
    /** No table has it: {@code Thread.yield} is public, and its callers are pointed at the gate instead. */
    public static final int YIELD_ROW = new NativeMethod(
                    "java/lang/Thread",
                    CountingRule.PLAIN,
                    NativeMethod.Subject.NONE,
                    new Syscall[] {Syscall.SCHED_YIELD},
                    ReturnStyle.VALUE,
                    Kind.OTHER,
                    Effects.NONE,
                    NativeMethod.SILENT)
            .register("java/lang/Thread.yield");

    /** ProcessImpl's number for that way to launch. The others are a clone. */
    private static final int VFORK = 3;

    /** The threads that were started last. A race here loses one, and with it one repeat. */
    private static final @Nullable Started[] STARTED = new Started[256];

    private static int next;

    private ThreadCalls() {}

    /** A virtual thread yields to its scheduler, with no syscall. */
    public static boolean yieldsInKernel() {
        return !Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread");
    }

    /** The object is the thread. */
    static void thread(Call call) {
        Thread started = (Thread) call.object;
        if (started == null) {
            return;
        }
        if (isCarrier(started) || isCarrier(Thread.currentThread())) {
            // This is inside the scheduler of virtual threads, which a wait for any lock could hang.
            Ledger.forNobody(call.thread, Targets.THREAD, Syscall.CLONE);
            return;
        }
        // A cure may start its timer on the application's thread.
        boolean own = call.own;
        call.own = own || started.getName().startsWith("systally-");
        boolean again = call.result >= 0 && !call.own && follows(new Started(started, call.thread.request() != null));
        int slot = call.result < 0 ? Outcomes.FAILED : again ? Outcomes.REPEAT : Outcomes.DONE;
        Ledger.on(call, Targets.THREAD, Syscall.CLONE, slot);
        call.own = own;
    }

    private static boolean isCarrier(Thread thread) {
        return thread.getClass().getName().equals("jdk.internal.misc.CarrierThread");
    }

    /** Whether it takes the place of a like one that has ended, which could have done its work. A pool that fills does not. */
    private static boolean follows(Started started) {
        for (int i = 0; i < STARTED.length; i++) {
            Started earlier = STARTED[i];
            if (earlier != null && earlier.sort == started.sort && earlier.hasEnded()) {
                STARTED[i] = started;
                return true;
            }
        }
        int place = next;
        next = (place + 1) % STARTED.length;
        STARTED[place] = started;
        return false;
    }

    /** The flags are the way to launch. A program that cannot be run fails in the child, so the call still succeeded. */
    static void process(Call call) {
        Ledger.on(call, Targets.PROCESS, call.flags == VFORK ? Syscall.VFORK : Syscall.CLONE, Outcomes.DONE);
    }

    private static final class Started extends WeakReference<Thread> {
        /** The same for threads whose names differ only in their numbers, if both or neither began in a request. */
        final int sort;

        Started(Thread thread, boolean inRequest) {
            super(thread);
            String name = thread.getName();
            int hash = inRequest ? 1 : 0;
            for (int i = 0; i < name.length(); i++) {
                char letter = name.charAt(i);
                hash = letter >= '0' && letter <= '9' ? hash : 31 * hash + letter;
            }
            sort = hash;
        }

        boolean hasEnded() {
            Thread thread = get();
            return thread == null || !thread.isAlive();
        }
    }
}
