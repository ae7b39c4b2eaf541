package dev.systally.install;

import dev.systally.probe.Members;
import dev.systally.runtime.request.ThreadState;
import java.io.FileDescriptor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Asks the kernel for the ports of a connection, whichever library made it. Only tests need that. */
final class SocketPorts {
    static final long UNKNOWN = -1;

    private static final Field NUMBER;
    private static final Method LOCAL;
    private static final Method REMOTE;

    static {
        try {
            Class<?> net = Class.forName("sun.nio.ch.Net", false, null);
            NUMBER = Members.opened(FileDescriptor.class.getDeclaredField("fd"), FileDescriptor.class);
            LOCAL = Members.opened(net.getDeclaredMethod("localPort", FileDescriptor.class), net);
            REMOTE = Members.opened(net.getDeclaredMethod("remotePort", FileDescriptor.class), net);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this JDK cannot be asked for a socket's ports", e);
        }
    }

    private SocketPorts() {}

    /** The same number at both ends of a connection. */
    static long of(int number, boolean accepted) {
        ThreadState thread = ThreadState.current();
        thread.agent++;
        try {
            FileDescriptor socket = new FileDescriptor();
            NUMBER.setInt(socket, number);
            long local = (Integer) LOCAL.invoke(null, socket);
            long remote = (Integer) REMOTE.invoke(null, socket);
            return local == 0 || remote == 0 ? UNKNOWN : accepted ? local << 16 | remote : remote << 16 | local;
        } catch (ReflectiveOperationException closed) {
            return UNKNOWN;
        } finally {
            thread.agent--;
        }
    }
}
