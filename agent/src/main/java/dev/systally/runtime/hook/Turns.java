package dev.systally.runtime.hook;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.fd.Conversation;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.request.Errand;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The reads and writes on a client's socket. Unless a probe follows its {@link Conversation}, an exchange is a turn: a
 * thread writes, and then reads some bytes. How many calls a turn takes depends on scheduling, and the number of turns
 * does not.
 */
final class Turns {
    private Turns() {}

    /** Notes a write, before a cure can take it. */
    @ForceInline
    static void before(ThreadState thread, NativeMethod method, Descriptor socket) {
        if (method.is(NativeMethod.WRITES) && socket.isClient()) {
            socket.askedBy = thread.tag;
        }
    }

    /** Whether the call's result bears on an exchange. */
    @ForceInline
    static boolean needsResult(ThreadState thread, NativeMethod method, Descriptor socket) {
        return socket.isClient()
                && (socket.conversation != null || (method.is(NativeMethod.READS) && socket.askedBy == thread.tag));
    }

    /** Follows a read or write, and returns the request that it was for. */
    static @Nullable Request after(ThreadState thread, Descriptor socket, Syscall syscall, long size) {
        Conversation conversation = socket.conversation;
        if (conversation != null) {
            return syscall.reads() ? conversation.reader(size > 0) : conversation.writer(thread.request());
        }
        if (syscall.writes()) {
            socket.askedBy = thread.tag;
        } else if (size > 0 && socket.askedBy == thread.tag) {
            socket.askedBy = 0;
            Errand.of(thread).count(socket.target);
        }
        return socket.requestOr(thread);
    }
}
