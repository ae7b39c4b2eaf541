package dev.systally.runtime;

import dev.systally.runtime.count.Lane;
import dev.systally.runtime.count.Slots;
import dev.systally.runtime.count.Syscall;
import java.io.FileDescriptor;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Takes the usual read or write: one that joins a file's batch, or one that is not timed and that its thread has a lane
 * for. The lane is found before the call and is all that the call's end needs. {@link Hooks} takes every other call.
 *
 * <p>It runs between syscalls, which leave the caches cold, so its cost is the code and the objects that it touches. It
 * is inlined at each call site, where the row is a constant and whatever does not apply to that native falls away.
 */
public final class FastPath {
    private FastPath() {}

    /** Returns a lane, or a call that is held; null, having changed nothing that matters, for any other call. */
    @ForceInline
    public static @Nullable Object before(
            int row, @Nullable Object subject, long number, @Nullable Object array, long at, long size) {
        NativeMethod method = NativeMethod.TABLE[row];
        if (!method.is(NativeMethod.USUAL)
                || !Hooks.on
                || (Hooks.sockets != null && Hooks.files == null)
                || (method.is(NativeMethod.TAKES_ARRAY) && !Hooks.reachesKernel(array, at, size))) {
            return null;
        }
        ThreadState thread = ThreadState.current();
        Descriptor descriptor =
                Descriptors.find(subject == null ? (int) number : Platform.get().number((FileDescriptor) subject));
        if (descriptor == null || descriptor.own || thread.agent > 0) {
            return null;
        }
        Interceptor files = Hooks.files;
        if (files != null && !files.ignores(method, descriptor)) {
            if (!method.is(NativeMethod.PLAIN_WRITE)) {
                return null;
            }
            // Nothing that could fail may come after the bytes are taken.
            Call call = thread.freeCall(method);
            call.result = size;
            call.held = files.join(method, descriptor, subject, array, at, size);
            return call.held ? call : null;
        }
        return Hooks.sockets == null ? lane(method, thread, descriptor, row, size) : null;
    }

    @ForceInline
    private static @Nullable Lane lane(
            NativeMethod method, ThreadState thread, Descriptor descriptor, int row, long size) {
        if (thread.untilTimed <= 1) {
            return null;
        }
        Syscall syscall = method.syscalls[0];
        Lane lane = Ledger.enterLane(thread, descriptor, Ledger.targetOf(thread, descriptor, syscall), syscall);
        if (lane == null) {
            return null;
        }
        thread.untilTimed--;
        lane.row = row;
        lane.size = method.rule == Rule.SIZED ? size : -1;
        return lane;
    }

    @ForceInline
    public static void returned(Lane lane, long raw) {
        long result = raw >= 0 ? raw : NativeMethod.TABLE[lane.row].returns.read(raw);
        if (result < 0) {
            lane.add(Ledger.slotOf(result), 0);
        } else {
            long bytes = lane.size < 0 ? result : lane.size;
            lane.add(Slots.ofSize(bytes), bytes);
        }
    }

    public static void threw(Lane lane, Throwable thrown) {
        lane.add(Ledger.slotOf(Hooks.resultOf(thrown)), 0);
    }
}
