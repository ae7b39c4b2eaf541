package dev.systally.runtime.hook;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.count.Lane;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.request.ThreadState;
import java.io.FileDescriptor;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Takes the usual read, write or wait: one that is not timed and that its thread has a lane for, one that a cure
 * answers at a glance, or a read that begins a request. {@link Hooks} takes every other call.
 *
 * <p>It runs between syscalls, which leave the caches cold, so its cost is the code and the objects that it touches. It
 * is inlined at each call site, where the row is a constant and whatever does not apply to that native falls away.
 */
public final class FastPath {
    private FastPath() {}

    /**
     * Returns the lane to count in, the thread that has a cure's answer, or a connection that is between requests. For
     * any other call it returns null, having changed nothing that matters.
     */
    @ForceInline
    public static @Nullable Object before(
            int row, @Nullable Object subject, long number, @Nullable Object array, long at, long size, long flags) {
        NativeMethod method = NativeMethod.TABLE[row];
        if (!method.is(NativeMethod.USUAL | NativeMethod.ANSWERABLE) || method.subject == NativeMethod.Subject.PATH) {
            return null;
        }
        int effects = Cures.wanted;
        boolean wanted = method.does(effects);
        if (!(wanted || method.is(NativeMethod.USUAL))
                || (method.is(NativeMethod.TAKES_ARRAY) && !Hooks.reachesKernel(array, at, size))) {
            return null;
        }
        ThreadState thread = ThreadState.current();
        Descriptor descriptor = method.subject == NativeMethod.Subject.NONE
                ? method.nowhere
                : Descriptors.find(
                        subject == null ? (int) number : Platform.get().number((FileDescriptor) subject));
        if (descriptor == null || descriptor.own || thread.agent > 0) {
            return null;
        }
        Turns.before(thread, method, descriptor);
        if (wanted) {
            long answer = effects < 0 || method.does(Effects.UNSTATED)
                    ? Cure.LOOK
                    : Cures.glance(thread, method, descriptor, subject, array, at, size, flags);
            if (answer != Cure.PASS) {
                thread.answer = answer;
                return answer == Cure.LOOK ? null : thread;
            }
        }
        if (!method.is(NativeMethod.USUAL) || thread.untilTimed <= 1 || Turns.needsResult(thread, method, descriptor)) {
            return null;
        }
        Object token = method.is(NativeMethod.READS) && descriptor.awaitsRequest(thread)
                ? descriptor
                : Ledger.enterLane(thread, descriptor, Ledger.targetOf(thread, descriptor, method), method.syscalls[0]);
        if (token != null) {
            thread.untilTimed--;
            thread.counted(method.syscalls[0]);
        }
        return token;
    }

    /** Counts the call, and returns true, if the token is one of those that {@link #before} gives. */
    @ForceInline
    public static boolean returned(Object token, int row, long raw, long size) {
        NativeMethod method = NativeMethod.TABLE[row];
        if (!method.is(NativeMethod.USUAL)) {
            return false;
        }
        long result = method.returns.read(raw);
        if (method.subject == NativeMethod.Subject.NONE) {
            return count(token, method, Ledger.slotOf(method.syscalls[0], result), 0);
        }
        long bytes = method.bytes(result, size);
        return count(token, method, Ledger.slotOf(bytes), Math.max(0, bytes));
    }

    /** Returns as {@link #returned} does. */
    public static boolean threw(Object token, int row, Throwable thrown) {
        return count(token, NativeMethod.TABLE[row], Ledger.slotOf(Hooks.resultOf(thrown)), 0);
    }

    @ForceInline
    private static boolean count(Object token, NativeMethod method, int slot, long bytes) {
        if (token instanceof Lane) {
            ((Lane) token).add(slot, bytes);
        } else if (method.is(NativeMethod.READS) && token instanceof Descriptor) {
            Ledger.readBetweenRequests((Descriptor) token, method.syscalls[0], slot, bytes);
        } else {
            return false;
        }
        if (method.does(Cures.wanted)) {
            Cures.passed(method, token instanceof Lane ? ((Lane) token).target.kind : Kind.SOCKET);
        }
        return true;
    }
}
