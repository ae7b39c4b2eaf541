package dev.systally.runtime;

import dev.systally.runtime.NativeMethod.Subject;
import dev.systally.runtime.count.Appender;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.ByteBuffer;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** What runs before and after each native call that {@link FastPath} does not take. {@link Ledger} then counts it. */
public final class Hooks {
    // These three change only through the methods below, which keep onlyCounting in step.

    /** Off after a detach, when a method that was running at the time can still call in. */
    static volatile boolean on;

    /** Log and file batching. It runs before socket batching, so that a reply waits for what it acknowledges. */
    public static volatile @Nullable Interceptor files;

    public static volatile @Nullable Interceptor sockets;

    /** Whether the hooks are on and nothing is batched, for the usual call to learn with one read. */
    static volatile boolean onlyCounting;

    /** Runs just before the JVM halts, and must not wait. */
    public static volatile @Nullable Runnable atHalt;

    /** The row of the native that halts the JVM. */
    public static volatile int haltRow = -1;

    private Hooks() {}

    public static synchronized void turn(boolean toOn) {
        onlyCounting = false;
        on = toOn;
        onlyCounting = on && files == null && sockets == null;
    }

    public static synchronized void interceptFiles(@Nullable Interceptor interceptor) {
        onlyCounting = false;
        files = interceptor;
        turn(on);
    }

    public static synchronized void interceptSockets(@Nullable Interceptor interceptor) {
        onlyCounting = false;
        sockets = interceptor;
        turn(on);
    }

    /** Returns null if the call will not reach the kernel. */
    @DontInline
    public static @Nullable Call before(
            int row, @Nullable Object subject, long number, @Nullable Object object, long at, long size, long flags)
            throws IOException {
        NativeMethod method = NativeMethod.TABLE[row];
        if (!on || (method.is(NativeMethod.TAKES_ARRAY) && !reachesKernel(object, at, size))) {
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
        Call call = thread.freeCall(method);
        if (call.descriptor != descriptor) {
            call.descriptor = descriptor;
        }
        call.number = number;
        call.at = at;
        call.size = size;
        call.flags = flags;
        call.own = thread.agent > 0 || descriptor.own;
        call.held = false;
        boolean intercepted = !call.own && (files != null || sockets != null);
        call.busy = true;
        if (intercepted || !method.is(NativeMethod.CARRIES_BYTES)) {
            call.subject = subject;
            call.object = object;
        }
        if (method.does(Effects.NATIVE)) {
            NativeCode.comingIn(call);
        }
        if (!intercepted || !intercept(call)) {
            start(call, method, thread);
        }
        return call;
    }

    /** The natives of java.io make no syscall for a length of 0, and throw on bad bounds. */
    static boolean reachesKernel(@Nullable Object array, long offset, long length) {
        return array != null && offset >= 0 && length > 0 && offset + length <= ((byte[]) array).length;
    }

    private static boolean intercept(Call call) throws IOException {
        Interceptor first = files;
        Interceptor second = sockets;
        boolean goesOn = false;
        try {
            if (call.method.does(Effects.UNSTATED)) {
                releaseAll(false);
            }
            call.held = (first != null && first.before(call)) || (second != null && second.before(call));
            goesOn = !call.held;
        } finally {
            if (!goesOn) {
                call.free();
            }
        }
        return call.held;
    }

    /**
     * Clears the way for a call that {@link #before} could not look at, since the heap is full. It allocates nothing.
     * A read or write leaves no trace, but after any other call the cures no longer know what they are dealing with.
     */
    public static void unseen(int row) {
        releaseAll(!NativeMethod.TABLE[row].is(NativeMethod.USUAL));
    }

    private static void releaseAll(boolean forGood) {
        Interceptor first = files;
        if (first != null) {
            first.release(forGood);
        }
        Interceptor second = sockets;
        if (second != null) {
            second.release(forGood);
        }
    }

    private static void start(Call call, NativeMethod method, ThreadState thread) {
        if (method.rule == Rule.CLOSE) {
            Lifecycle.closing(call);
        } else if (method.rule == Rule.HALT) {
            Lifecycle.halting(thread);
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
        } finally {
            finish(call);
        }
    }

    static long resultOf(Throwable thrown) {
        return Platform.get().errno(thrown) == Returns.EAGAIN ? Call.WOULD_BLOCK : Call.FAILED;
    }

    private static void count(Call call) {
        NativeMethod method = call.method;
        long result = call.result;
        if (method.is(NativeMethod.CARRIES_BYTES)) {
            Ledger.io(call, method.syscalls[0], method.bytes(result, call.size));
        } else if (method.rule == Rule.ONE_BYTE) {
            Ledger.io(call, method.syscalls[0], call.thrown != null ? Call.FAILED : result < 0 ? 0 : 1);
        } else if (method.rule != Rule.PLAIN) {
            Lifecycle.count(call);
        } else {
            Ledger.row(call);
        }
    }

    private static void finish(Call call) throws IOException {
        Interceptor first = files;
        Interceptor second = sockets;
        try {
            try {
                if (first != null && !call.own) {
                    first.after(call);
                }
            } finally {
                if (second != null && !call.own) {
                    second.after(call);
                }
            }
        } finally {
            call.free();
        }
    }

    /** Lets socket batching take a write before the JDK has begun it, unless file writes would have to go first. */
    public static int offer(int descriptor, ByteBuffer source) {
        Interceptor second = sockets;
        if (second == null) {
            return 0;
        }
        Interceptor first = files;
        return first != null && first.flushesBeforeSocketWrite() ? 0 : second.offer(descriptor, source);
    }

    /** For a logger's probe to call at the end of an event at ERROR or above. */
    public static void errorLogged(Appender appender) {
        Interceptor batching = files;
        if (batching != null) {
            batching.errorLogged(appender);
        }
    }
}
