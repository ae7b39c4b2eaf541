package dev.systally.runtime.cure.write;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Effects;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.label.Targets;

/** Tells from a call's effects how it could notice that bytes are missing. */
final class Barriers {
    /** On a descriptor, these see or change its file. */
    static final int TOUCHES_FILE = Effects.READ
            | Effects.WRITE
            | Effects.POSITION
            | Effects.INSPECT
            | Effects.CHANGE
            | Effects.COMMIT
            | Effects.MAP
            | Effects.CONFIGURE;

    /** By path, these may mean any file. */
    static final int TOUCHES_ANY_FILE = Effects.INSPECT | Effects.CHANGE | Effects.OPEN;

    private Barriers() {}

    /** Whether a call could tell another process that earlier writes are done. */
    static boolean acknowledges(NativeMethod method, Descriptor descriptor) {
        if (method.does(Effects.SIGNAL)) {
            return true;
        } else if (descriptor.stream || leadsToPeer(descriptor)) {
            return method.does(Effects.WRITE | Effects.CLOSE);
        }
        return method.does(Effects.WRITE)
                && descriptor.target.kind == Kind.OTHER
                && descriptor.target != Targets.EVENTFD;
    }

    static boolean leadsToPeer(Descriptor descriptor) {
        Kind kind = descriptor.target.kind;
        return kind == Kind.SOCKET || kind == Kind.PIPE;
    }

    static boolean mayBeHeldFor(Descriptor descriptor) {
        Kind kind = descriptor.target.kind;
        return (kind == Kind.FILE || kind == Kind.LOG || kind == Kind.CONSOLE) && !descriptor.stream;
    }
}
