package dev.systally.runtime.hook;

import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.OpenFlags;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.request.ThreadState;
import java.io.File;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A native call in progress. Each thread uses one over and over, so nothing may keep it. */
public final class Call {
    public static final long WOULD_BLOCK = -2;
    public static final long FAILED = -1;

    public final ThreadState thread;

    // Storing a reference runs the collector's barrier, so these two are stored only when they change.
    public NativeMethod method;

    /** Has the number -1 for a call by path. After a call that makes a descriptor, it is the new one. */
    public Descriptor descriptor;

    /** The FileDescriptor, File or String that the call names. Set only where a cure wants it, or for a call by path. */
    public @Nullable Object subject;

    /** The descriptor, or the address of the path, where the call names it by a number. */
    public long number;

    // The other operands: see the table of natives.
    public @Nullable Object object;
    public long at;
    public long size;
    public long flags;

    /** What the native returned, with the end of a stream as 0; or {@link #WOULD_BLOCK} or {@link #FAILED}. */
    public long result;

    public @Nullable Object resultObject;
    public @Nullable Throwable thrown;

    /** Whether a cure has answered the call, or thrown in its place. */
    public boolean answered;

    /** For file batching: a count of calls in progress that includes this one. */
    public @Nullable AtomicInteger countedIn;

    // For the cures of files, from before the call to after it.
    public @Nullable Object cursor;
    public @Nullable Object source;
    public long mark;

    boolean busy;

    /** Whether the agent makes this call for itself. */
    boolean own;

    /** Whether the cures see it. */
    boolean forCures;

    /** How many calls the timing of this one stands for; 0 if it is not timed. */
    int weight;

    /** The clock at the start; after the call, the weighted time that is still to be counted. */
    long nanos;

    /** For a lookup, how often its path has been looked up; else 0. */
    int lookups;

    private Call(ThreadState thread, NativeMethod method) {
        this.thread = thread;
        this.method = method;
        this.descriptor = method.nowhere;
    }

    /** One of the thread's two that is not in use, and was not abandoned by a stack overflow. */
    static Call freeOn(ThreadState thread, NativeMethod method) {
        Call free = (Call) thread.call;
        if (free == null || free.busy) {
            Call spare = (Call) thread.spareCall;
            Call other = spare == null || spare.busy ? new Call(thread, method) : spare;
            thread.spareCall = free;
            thread.call = other;
            free = other;
        }
        if (free.method != method) {
            free.method = method;
        }
        return free;
    }

    /** For a call that opens a path: its {@link OpenFlags}. */
    public int openFlags() {
        if (method.rule == CountingRule.OPEN_OUTPUT) {
            return OpenFlags.ofOutputStream(flags != 0);
        }
        return method.rule == CountingRule.OPEN_RANDOM ? OpenFlags.ofRandomAccessFile((int) flags) : (int) flags;
    }

    /** For a call that opens a path: whether it asked for any of these {@link OpenFlags}. */
    public boolean opensWith(int anyOfFlags) {
        return (openFlags() & anyOfFlags) != 0;
    }

    /** How many bytes a read or write that has returned carried; negative for any other call. */
    public long carried() {
        if (method.rule == CountingRule.ONE_BYTE) {
            return result < 0 ? 0 : 1;
        }
        return method.is(NativeMethod.CARRIES_BYTES) && !method.does(Effects.COPY)
                ? method.bytes(result, size)
                : FAILED;
    }

    /** The path as the application gave it, for a call by path. */
    public @Nullable String path() {
        if (method.subject != NativeMethod.Subject.PATH) {
            return null;
        }
        return subject == null && number > 0 ? Platform.get().string(number) : text(subject);
    }

    /** A subclass of File could run the application's code here, so it is not asked. */
    static @Nullable String text(@Nullable Object path) {
        if (path instanceof String) {
            return (String) path;
        }
        return path != null && path.getClass() == File.class ? ((File) path).getPath() : null;
    }

    Target target() {
        return descriptor.target;
    }

    /** Lets go of the application's objects: an abandoned stream must still be collected. */
    void free() {
        subject = null;
        object = null;
        resultObject = null;
        thrown = null;
        lookups = 0;
        busy = false;
    }
}
