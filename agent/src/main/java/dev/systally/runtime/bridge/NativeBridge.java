package dev.systally.runtime.bridge;

import dev.systally.runtime.request.ThreadObserver;

/**
 * The natives of the agent's one library, which {@code BridgeLibrary} writes and loads. Once that has succeeded, a call
 * here allocates nothing and loads no class, so a hook may make it.
 */
public final class NativeBridge {
    /** The kernel returns an error as its number, negated, and that is never below this. */
    private static final long LOWEST_ERROR = -4095;

    private NativeBridge() {}

    /**
     * Makes a syscall by its number on x86-64, and returns what the kernel does: an interrupted call is not repeated.
     * No hook sees it, so the caller counts it, through the ledger. It is then counted once with {@code count=all} too.
     */
    public static long syscall(int number, long a, long b, long c, long d, long e, long f) {
        ThreadObserver observer = ThreadObserver.current;
        if (observer != null) {
            observer.bypassing(number);
        }
        return enterKernel(number, a, b, c, d, e, f);
    }

    /** The error number in a result of {@link #syscall}; 0 if it succeeded. */
    public static int errno(long result) {
        return result < 0 && result >= LOWEST_ERROR ? (int) -result : 0;
    }

    private static native long enterKernel(long number, long a, long b, long c, long d, long e, long f);

    /** Calls the C function at an address, with up to three integers or pointers. */
    public static native long call(long function, long a, long b, long c);

    /** The address of C's {@code dlsym}; 0 if the process has none. */
    public static native long dlsym();

    /** Where the library's thread-local word lies, counted from the thread pointer. It is 0 in a new thread. */
    public static native int threadWordOffset();
}
