package dev.systally.runtime.batch.file;

import dev.systally.runtime.Call;
import dev.systally.runtime.Descriptor;
import dev.systally.runtime.Effects;
import dev.systally.runtime.NativeMethod;
import dev.systally.runtime.Rule;
import dev.systally.runtime.count.Kind;
import dev.systally.runtime.count.Syscall;

/** Tells which calls could notice that bytes are missing. A call that is not known to be blind is taken to notice. */
final class Barriers {
    private Barriers() {}

    /** Whether a call could tell another process that earlier writes are done. */
    static boolean acknowledges(Call call, Syscall syscall) {
        Descriptor descriptor = call.descriptor;
        Kind kind = descriptor.target.kind;
        if (kind == Kind.SOCKET || kind == Kind.PIPE || descriptor.stream) {
            boolean speaks = syscall.writes()
                    || syscall == Syscall.CONNECT
                    || syscall == Syscall.SHUTDOWN
                    || syscall == Syscall.CLOSE
                    || syscall == Syscall.DUP;
            return speaks && !wakesSelector(call);
        }
        return syscall == Syscall.IO_URING_ENTER
                || (syscall.writes() && (kind == Kind.OTHER || descriptor.number < 0) && !wakesSelector(call));
    }

    /** JDK 11 wakes a selector through a pipe, and later ones and Netty through an eventfd. */
    static boolean wakesSelector(Call call) {
        return call.method.syscall == Syscall.WRITE && !call.method.does(Effects.WRITE);
    }

    /** For a call that names a path, or nothing: which file it means is not known for free. */
    static boolean observesAnyFile(NativeMethod method, Syscall syscall) {
        switch (syscall) {
            case STAT:
                // These two tell only whether it exists, and of what type it is.
                return method.does(Effects.INSPECT | Effects.CHANGE);
            case OPEN:
            case UNLINK:
            case RENAME:
            case LINK:
            case SYMLINK:
            case UTIME:
            case CHMOD:
            case CHOWN:
            case TRUNCATE:
                return true;
            default:
                return false;
        }
    }

    /** A sync or a file lock, after which others may rely on everything that came before. */
    static boolean commits(NativeMethod method, Syscall syscall) {
        return syscall == Syscall.FSYNC
                || syscall == Syscall.MSYNC
                || (syscall == Syscall.FCNTL && method.rule == Rule.PLAIN);
    }

    /** Whether the kernel reads a second file, besides the call's own descriptor. */
    static boolean copies(NativeMethod method, Syscall syscall) {
        return syscall == Syscall.SENDFILE || syscall == Syscall.SPLICE || method.rule == Rule.COPY;
    }

    /** The natives of sun.nio.fs declare an exception of their own, and their callers expect no other. */
    static boolean mayThrow(NativeMethod method) {
        return !method.is(NativeMethod.SILENT);
    }
}
