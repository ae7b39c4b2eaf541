package dev.systally.runtime.hook;

import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.hook.NativeMethod.Subject;
import dev.systally.runtime.jvm.Faults;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.request.ThreadObserver;
import dev.systally.runtime.request.ThreadState;
import java.io.FileDescriptor;
import java.io.IOException;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** What runs before and after each native call that {@link FastPath} does not take. {@link Ledger} then counts it. */
public final class Hooks {
    /** Runs just before the JVM halts, and must not wait. */
    public static volatile @Nullable Runnable atHalt;

    /** The row of the native that halts the JVM. */
    public static volatile int haltRow = -1;

    private Hooks() {}

    /** Returns null if the call will not reach the kernel. */
    @DontInline
    public static @Nullable Call before(
            int row, @Nullable Object subject, long number, @Nullable Object object, long at, long size, long flags)
            throws IOException {
        NativeMethod method = NativeMethod.TABLE[row];
        if (Cures.hooksAreOff() || (method.is(NativeMethod.TAKES_ARRAY) && !reachesKernel(object, at, size))) {
            return null;
        }
        ThreadState thread = ThreadState.current();
        Descriptor descriptor = method.nowhere;
        if (method.subject == Subject.DESCRIPTOR) {
            int fd = subject == null ? (int) number : Platform.get().number((FileDescriptor) subject);
            if (fd < 0) {
                return null;
            }
            descriptor = Descriptors.of(fd, thread, descriptor);
        }
        Call call = Call.freeOn(thread, method);
        if (call.descriptor != descriptor) {
            call.descriptor = descriptor;
        }
        call.number = number;
        call.at = at;
        call.size = size;
        call.flags = flags;
        call.own = thread.agent > 0 || descriptor.own;
        call.answered = false;
        call.forCures = !call.own || mayMoveKeptPosition(method, descriptor);
        boolean wanted = call.forCures && method.does(Cures.wanted);
        call.busy = true;
        if (wanted || !method.is(NativeMethod.CARRIES_BYTES)) {
            call.subject = subject;
            call.object = object;
        }
        if (method.does(Effects.NATIVE)) {
            NativeCode.comingIn(call);
        }
        if (!wanted || !offerToCures(call)) {
            start(call, method, thread);
        }
        return call;
    }

    /**
     * A thread of ours may have the application's class loader read a jar. No cure may see any other call of ours: it may
     * be that cure's own fstat, made with its locks held.
     */
    private static boolean mayMoveKeptPosition(NativeMethod method, Descriptor descriptor) {
        return descriptor.cursor != null && descriptor.onlyReads() && method.does(Effects.READ | Effects.POSITION);
    }

    /** The natives of java.io make no syscall for a length of 0, and throw on bad bounds. */
    static boolean reachesKernel(@Nullable Object array, long offset, long length) {
        return array != null && offset >= 0 && length > 0 && offset + length <= ((byte[]) array).length;
    }

    /** Returns whether a cure has answered. The call is then over. */
    private static boolean offerToCures(Call call) throws IOException {
        // It stands for "not for the kernel" if a cure throws.
        call.answered = true;
        try {
            call.answered = Cures.before(call);
        } finally {
            if (call.answered) {
                try {
                    finish(call);
                } catch (IOException | RuntimeException | Error e) {
                    // A cure may have taken bytes, so nothing may be thrown that would have the native write them too.
                    Faults.RING[Faults.count++ & Faults.MASK] = e;
                    call.busy = false;
                }
            }
        }
        return call.answered;
    }

    /**
     * Clears the way for a call that {@link #before} could not look at, since the heap is full. It allocates nothing.
     * A read or write leaves no trace, but after any other call the cures no longer know what they are dealing with.
     */
    public static void unseen(int row) {
        NativeMethod method = NativeMethod.TABLE[row];
        // A cure itself may be starting a thread, with its locks held.
        if (method.rule != CountingRule.THREAD && row != ThreadCalls.YIELD_ROW) {
            Cures.release(!method.is(NativeMethod.USUAL));
        }
    }

    private static void start(Call call, NativeMethod method, ThreadState thread) {
        if (method.rule == CountingRule.CLOSE) {
            DescriptorCalls.closing(call);
        } else if (method.rule == CountingRule.HALT) {
            DescriptorCalls.halting(thread);
        }
        ThreadObserver observer = ThreadObserver.current;
        if (observer != null) {
            observer.entering(thread);
        }
        WritePace pace = (WritePace) thread.writePace;
        if (pace != null) {
            pace.next(call);
        }
        if (method.is(NativeMethod.ALWAYS_TIMED)) {
            call.weight = 1;
        } else if (--thread.untilTimed <= 0) {
            call.weight = thread.restartTiming();
        } else {
            call.weight = 0;
        }
        call.nanos = call.weight == 0 ? 0 : System.nanoTime();
    }

    @DontInline
    public static void after(Call call, long raw, @Nullable Object resultObject, @Nullable Throwable thrown)
            throws IOException {
        try {
            if (call.weight != 0) {
                call.nanos = (System.nanoTime() - call.nanos) * call.weight;
            }
            if (thrown == null) {
                call.result = call.method.returns.read(raw);
                call.resultObject = resultObject;
            } else {
                call.result = resultOf(thrown);
                call.thrown = thrown;
            }
            count(call);
            ThreadObserver observer = ThreadObserver.current;
            if (observer != null) {
                observer.left(call.thread);
            }
        } finally {
            finish(call);
        }
    }

    static long resultOf(Throwable thrown) {
        return Platform.get().errno(thrown) == ReturnStyle.EAGAIN ? Call.WOULD_BLOCK : Call.FAILED;
    }

    private static void count(Call call) {
        NativeMethod method = call.method;
        long result = call.result;
        if (method.is(NativeMethod.CARRIES_BYTES)) {
            Ledger.io(call, method.syscalls[0], method.bytes(result, call.size));
        } else if (method.rule == CountingRule.ONE_BYTE) {
            Ledger.io(call, method.syscalls[0], call.thrown != null ? Call.FAILED : result < 0 ? 0 : 1);
        } else if (method.rule != CountingRule.PLAIN) {
            DescriptorCalls.count(call);
        } else {
            Ledger.row(call);
        }
    }

    private static void finish(Call call) throws IOException {
        try {
            if (call.forCures && call.method.does(Cures.wanted)) {
                Cures.after(call);
            }
        } finally {
            call.free();
        }
    }
}
