package dev.systally.libc;

import dev.systally.runtime.bridge.NativeBridge;
import dev.systally.runtime.tally.Blocks;
import java.io.File;

/** The self-test of a patched libc. It makes only syscalls that every JVM does, which a seccomp filter must allow. */
final class CountingProof {
    private static final int READ = 0;
    private static final int GETPID = 39;
    private static final int GETTID = 186;

    private CountingProof() {}

    /** No other thread may take this one's counts meanwhile. Between them, the three calls take each form of detour. */
    static void run(LoadedLibrary libc) throws UnprovedException {
        long pid = countedOnce(libc.addressOf("getpid"), 0, GETPID);
        long thread = countedOnce(libc.addressOf("syscall"), GETTID, GETTID);
        long failure = countedOnce(libc.addressOf("read"), -1, READ);
        require(pid == ProcessHandle.current().pid() && failure == -1, "a call gave the wrong result");
        require(thread == Blocks.threadId(Blocks.ofThisThread()), "glibc keeps a thread's id in another place");
        require(new File("/proc/self/task/" + thread).exists(), "/proc belongs to another namespace");
    }

    private static long countedOnce(long function, long argument, int number) throws UnprovedException {
        int block = Blocks.ofThisThread();
        long before = Blocks.peek(block, number);
        long result = NativeBridge.call(function, argument, 0, 0);
        require(Blocks.peek(block, number) == before + 1, "syscall " + number + " was not counted once");
        return result;
    }

    private static void require(boolean holds, String otherwise) throws UnprovedException {
        if (!holds) {
            throw new UnprovedException("its self-test failed: " + otherwise);
        }
    }
}
