package dev.systally.probe;

import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.jvm.Platform;
import java.io.FileDescriptor;
import java.net.Socket;
import java.nio.channels.NetworkChannel;
import org.jspecify.annotations.Nullable;

/** Finds the descriptor under one of the JDK's sockets. */
public final class Sockets {
    private static final FieldReader NUMBER = Members.field("fdVal");
    private static final FieldReader IMPL = Members.field("impl");
    private static final MethodCaller DESCRIPTOR = Members.method("getFileDescriptor");

    private Sockets() {}

    /** Null for anything but a channel of the JDK's own. */
    public static @Nullable Descriptor ofChannel(@Nullable Object channel) throws IllegalAccessException {
        boolean ofJdk = channel instanceof NetworkChannel && channel.getClass().getClassLoader() == null;
        return ofJdk ? Descriptors.find(NUMBER.intOf(channel)) : null;
    }

    /** Null for a subclass, which may be anything. */
    public static @Nullable Descriptor ofSocket(@Nullable Object socket) throws ReflectiveOperationException {
        Object descriptor = socket != null && socket.getClass() == Socket.class ? DESCRIPTOR.of(IMPL.of(socket)) : null;
        return descriptor == null ? null : Descriptors.find(Platform.get().number((FileDescriptor) descriptor));
    }
}
