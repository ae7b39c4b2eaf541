package dev.systally.runtime.request;

import dev.systally.runtime.count.Syscall;
import org.jspecify.annotations.Nullable;

/** Hears what a thread does, on that thread, so that the calls which are counted in libc can be accounted for. */
public abstract class ThreadObserver {
    /** Set while {@code count=all} is on. A thread that reads it late only counts late. */
    public static @Nullable ThreadObserver current;

    /** The thread has left one request, or none, for its present one. */
    public abstract void switched(ThreadState thread, @Nullable Request previous);

    /** A native call begins whose syscalls are counted when it has returned. */
    public abstract void entering(ThreadState thread);

    /** They have been. */
    public abstract void left(ThreadState thread);

    /** The hooks count one call, which the thread has just made or is about to. */
    public abstract void counted(ThreadState thread, Syscall syscall);

    /** The thread makes a syscall that does not go through libc. */
    public abstract void bypassing(int number);
}
