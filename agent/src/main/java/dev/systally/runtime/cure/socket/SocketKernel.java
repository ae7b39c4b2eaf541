package dev.systally.runtime.cure.socket;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.cure.outbound.OutboundKernel;
import dev.systally.runtime.fd.Descriptor;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that socket batching asks of the kernel and the JDK. A call that carries the application's bytes is counted by its
 * caller. The others count as the agent's own.
 */
public abstract class SocketKernel extends OutboundKernel {
    // The events of poll, as Linux numbers them.
    protected static final int POLLOUT = 4;
    protected static final int POLLERR = 8;

    private static @Nullable SocketKernel real;

    protected static void provide(SocketKernel kernel) {
        real = kernel;
    }

    /** Call it only once the bridge is known to link, with the one of its two ways to signal that does. */
    public static SocketKernel real(boolean signalsByThread) {
        SocketKernel kernel = Objects.requireNonNull(real);
        kernel.prepare(signalsByThread);
        return kernel;
    }

    protected void prepare(boolean signalsByThread) {}

    @Override
    protected abstract long nanoTime();

    /** Copies with no bounds check. Refuses the buffer of a memory segment, whose owner could free it meanwhile. */
    protected abstract boolean copy(ByteBuffer from, int position, long to, int length);

    /** An object for a number, which does not own the descriptor. */
    protected abstract FileDescriptor wrap(int number);

    /** One writev of part of a buffer, and then of the rider. Returns as {@code Platform.write} does. */
    protected abstract long send(FileDescriptor socket, long buffer, int from, int length, @Nullable SocketWrite rider)
            throws IOException;

    /** One writev of a write without its first bytes. */
    protected abstract long sendRest(FileDescriptor socket, SocketWrite write, long done) throws IOException;

    /** Counts one of those two for the application. */
    protected abstract void count(Descriptor descriptor, Syscall syscall, long result, long nanos);

    /** Waits for room. Returns the events: {@link #POLLOUT}, those of an error or a hang-up, or none. */
    protected abstract int pollForRoom(FileDescriptor socket, int millis) throws IOException;

    /** Writes no bytes, which throws the socket's error if it has one. */
    protected abstract void sendNothing(FileDescriptor socket) throws IOException;

    /** {@code SO_SNDBUF} as the JDK reports it, which is half of the kernel's figure. */
    protected abstract int sendBuffer(FileDescriptor socket) throws IOException;

    /** How many bytes {@code TCP_NOTSENT_LOWAT}, or the sysctl behind it, is sure to let a writable socket take. */
    protected abstract int unsentAllowance(FileDescriptor socket) throws IOException;

    protected abstract boolean lingers(FileDescriptor socket) throws IOException;

    protected abstract void shutdownOutput(FileDescriptor socket) throws IOException;

    protected abstract FileDescriptor duplicate(FileDescriptor socket) throws IOException;

    protected abstract void close(FileDescriptor duplicate) throws IOException;

    /** What {@link #signal} needs of the current thread; 0 on a virtual thread, which cannot be signalled. */
    protected abstract long signalId();

    /** Cuts short the syscall that a live thread is blocked in, as the JDK does when a channel is closed under it. */
    protected abstract void signal(Thread thread, long id);
}
