package dev.systally.tests.libc;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import one.profiler.AsyncProfiler;
import one.profiler.Counter;

/**
 * Runs the trial that each line of standard input names, and prints that line with the result. The argument is the
 * library that was compiled from trials.c.
 */
public final class Trials {
    private Trials() {}

    public static void main(String[] args) throws Exception {
        System.load(args[0]);
        System.out.println("ready");
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = in.readLine()) != null; ) {
            String[] words = line.split(" ", -1);
            System.out.println(line + ": " + run(words[0], words.length > 1 ? Integer.parseInt(words[1]) : 0));
        }
    }

    private static Object run(String trial, int number) throws Exception {
        switch (trial) {
            case "calls":
                return makeCalls(number);
            case "thread":
                return makeCallsOnNativeThread(number);
            case "syscall":
                return syscall(number);
            case "unwind":
                return unwindFromEachInstruction();
            case "cancel":
                return cancelAtEachInstruction();
            case "breakpoint":
                return setBreakpoint();
            case "crash":
                return crash();
            case "swaps":
                return new Swaps().run(number);
            case "profile":
                return profile(number);
            default:
                throw new IllegalArgumentException(trial);
        }
    }

    private static String profile(int calls) throws Exception {
        AsyncProfiler profiler = AsyncProfiler.getInstance();
        profiler.execute("start,event=itimer,interval=1ms");
        makeCalls(calls);
        profiler.stop();
        return "\n" + profiler.dumpCollapsed(Counter.SAMPLES) + "end of profile";
    }

    /** Makes each of several syscalls so many times, and returns how many gave the wrong result. */
    static native int makeCalls(int times);

    private static native int makeCallsOnNativeThread(int times);

    /** One with no arguments. Returns the error, or 0. */
    private static native int syscall(int number);

    /** Returns how many instructions of stubs it tried, or -1 if the stack could not be unwound from one. */
    private static native int unwindFromEachInstruction();

    /** Returns how many instructions of stubs it tried, or -1 if a cancel was missed or its clean-up skipped. */
    private static native int cancelAtEachInstruction();

    /** Cancels a thread wherever it is, and returns whether its clean-up ran. */
    static native boolean cancelBusyThread();

    /** Signals a busy thread so many times, and returns how many of its calls and its handler's went wrong. */
    static native int signalBusyThread(int times);

    /** Writes an int3 into a function of libc that nothing calls, as a debugger would. */
    private static native int setBreakpoint();

    private static native int crash();
}
