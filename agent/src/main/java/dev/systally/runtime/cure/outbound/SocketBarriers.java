package dev.systally.runtime.cure.outbound;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.OpenFlags;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.Effects;
import dev.systally.runtime.hook.NativeCode;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.request.ThreadState;

/** The calls that held bytes and datagrams must leave before, besides those on their own socket. */
public final class SocketBarriers {
    private static final int TELLS = Effects.CHANGE | Effects.COMMIT | Effects.SIGNAL | Effects.SPAWN;

    private SocketBarriers() {}

    /** Whether another process could learn from the call that earlier writes were made. A log line does not count. */
    public static boolean tells(Call call) {
        NativeMethod method = call.method;
        if (method.does(Effects.WRITE)) {
            return !isPrivate(method, call.descriptor, call.thread);
        }
        return method.does(TELLS)
                || (method.does(Effects.NATIVE) && NativeCode.isPresent())
                || (method.does(Effects.CLOSE) && !isFile(call.descriptor))
                || mayCreate(call);
    }

    /** Whether a read or write is of a file's bytes or of a log line, which no peer has a part in. */
    public static boolean isPrivate(NativeMethod method, Descriptor descriptor, ThreadState thread) {
        return method.does(Effects.WRITE)
                ? thread.appender != null || descriptor.target.kind == Kind.LOG
                : isFile(descriptor);
    }

    private static boolean mayCreate(Call call) {
        if (call.method.does(Effects.OPEN)) {
            return call.opensWith(OpenFlags.CREAT);
        }
        return call.method.syscall == Syscall.OPEN || call.method.syscall == Syscall.MKDIR;
    }

    /** Whether the call waits for, or asks about, what someone else does. A file's bytes depend on no peer. */
    public static boolean waits(Call call) {
        return call.method.does(Effects.READ | Effects.WAIT) && !isFile(call.descriptor);
    }

    private static boolean isFile(Descriptor descriptor) {
        Kind kind = descriptor.target.kind;
        return !descriptor.stream && (kind == Kind.FILE || kind == Kind.LOG);
    }
}
