package sun.nio.ch;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.cure.socket.NativeWrite;
import dev.systally.runtime.cure.socket.SocketKernel;
import dev.systally.runtime.cure.socket.SocketWrite;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Ledger;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.label.Targets;
import dev.systally.runtime.request.ThreadState;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.SocketOption;
import java.net.StandardSocketOptions;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Defined inside java.base, like {@link SystallyPlatform}. Its own calls of natives are not hooked, so it counts them.
 * Nothing here initialises the JDK's networking before a socket exists, since that fixes its system properties.
 * Internal: not an API.
 */
final class SystallySockets extends SocketKernel {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** A buffer comes after room for its own iovec and a rider's. */
    private static final int HEADER = (1 + NativeWrite.MOST_IOVECS) * NativeWrite.IOVEC;

    private static final int IPPROTO_TCP = 6;
    private static final int TCP_NOTSENT_LOWAT = 25;
    private static final long SYSCTL_KEPT_NANOS = 10_000_000_000L;

    /** From Linux 5.0 a socket is writable only below half of its limit. Before, nothing says how near the limit it is. */
    private static final boolean WRITABLE_AT_HALF =
            !System.getProperty("os.version", "").matches("[0-4]\\..*");

    /** Up to JDK 17, reflection changes its machinery at the sixteenth call. */
    private static final int REHEARSALS = 16;

    private static final long ARRAY;
    private static final long ADDRESS;
    private static final long SEGMENT;

    // The JDK has no other way to these two.
    private static final Method GET_OPTION;
    private static final Method DUP;

    static {
        try {
            Platform platform = Platform.get();
            ARRAY = platform.offsetOf(ByteBuffer.class.getDeclaredField("hb"));
            ADDRESS = platform.offsetOf(Buffer.class.getDeclaredField("address"));
            SEGMENT =
                    Runtime.version().feature() < 14 ? -1 : platform.offsetOf(Buffer.class.getDeclaredField("segment"));
            GET_OPTION = optionMethod(Net.class, "getIntOption0");
            DUP = Class.forName("sun.nio.fs.UnixNativeDispatcher", false, null).getDeclaredMethod("dup", int.class);
            DUP.setAccessible(true);
            // Reflection initialises many classes at first, which must not happen in a hook with the stack nearly full.
            Method harmless = optionMethod(SystallySockets.class, "noOption");
            for (int i = 0; i < REHEARSALS; i++) {
                harmless.invoke(null, FileDescriptor.in, false, 0, 0);
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
        provide(new SystallySockets());
    }

    private boolean signalsByThread;
    private volatile boolean linked;
    private volatile int sysctl;
    private volatile long sysctlReadAt = System.nanoTime() - SYSCTL_KEPT_NANOS;

    private static Method optionMethod(Class<?> owner, String name) throws NoSuchMethodException {
        Method method = owner.getDeclaredMethod(name, FileDescriptor.class, boolean.class, int.class, int.class);
        method.setAccessible(true);
        return method;
    }

    static int noOption(FileDescriptor socket, boolean convert, int level, int option) {
        return 0;
    }

    @Override
    protected void prepare(boolean byThread) {
        signalsByThread = byThread;
        systemLimit();
    }

    @Override
    protected long nanoTime() {
        return System.nanoTime();
    }

    @Override
    protected long allocate(int bytes) {
        if (!linked) {
            linkFlush();
            linked = true;
        }
        return Platform.get().allocate((long) HEADER + bytes) + HEADER;
    }

    /** A native's first call takes heap, which a flush must do without. */
    private void linkFlush() {
        signalId();
        try {
            Ledger.own(Targets.UNNAMED_OTHER, Syscall.WRITEV);
            FileDispatcherImpl.writev0(new FileDescriptor(), 0, 0);
        } catch (IOException expected) {
            // It is no descriptor.
        }
    }

    @Override
    protected void free(long buffer) {
        Platform.get().free(buffer - HEADER);
    }

    /** A heap buffer's address is the offset of its first byte in its array. */
    @Override
    protected boolean copy(ByteBuffer from, int position, long to, int length) {
        if (SEGMENT >= 0 && Platform.get().getReference(from, SEGMENT) != null) {
            return false;
        }
        Object array = Platform.get().getReference(from, ARRAY);
        try {
            UNSAFE.copyMemory(array, UNSAFE.getLong(from, ADDRESS) + position, null, to, length);
        } finally {
            Reference.reachabilityFence(from);
        }
        return true;
    }

    @Override
    protected FileDescriptor wrap(int number) {
        return Platform.get().wrap(number);
    }

    @Override
    protected long send(FileDescriptor socket, long buffer, int from, int length, @Nullable SocketWrite rider)
            throws IOException {
        long iovecs = buffer - HEADER;
        NativeWrite.putIovec(buffer + from, length, iovecs);
        int more = rider == null ? 0 : ((NativeWrite) rider).describe(0, iovecs + NativeWrite.IOVEC);
        return FileDispatcherImpl.writev0(socket, iovecs, 1 + more);
    }

    @Override
    protected long sendRest(FileDescriptor socket, SocketWrite write, long done) throws IOException {
        long iovecs = Platform.get().allocate(HEADER);
        try {
            return FileDispatcherImpl.writev0(socket, iovecs, ((NativeWrite) write).describe(done, iovecs));
        } finally {
            UNSAFE.freeMemory(iovecs);
        }
    }

    @Override
    protected void count(Descriptor descriptor, Syscall syscall, long result, long nanos) {
        Ledger.flush(descriptor, descriptor.target, syscall, result, nanos);
    }

    private static void countOwn(Syscall syscall) {
        try {
            Ledger.own(Targets.UNNAMED_SOCKET, syscall);
        } catch (OutOfMemoryError e) {
            // The call matters more than its count.
        }
    }

    @Override
    protected int pollForRoom(FileDescriptor socket, int millis) throws IOException {
        countOwn(Syscall.POLL);
        // JDK 11 answers a signal with a negative number.
        return Math.max(0, Net.poll(socket, POLLOUT, millis));
    }

    @Override
    protected void sendNothing(FileDescriptor socket) throws IOException {
        countOwn(Syscall.WRITE);
        FileDispatcherImpl.write0(socket, 0, 0);
    }

    @Override
    protected int sendBuffer(FileDescriptor socket) throws IOException {
        return option(socket, StandardSocketOptions.SO_SNDBUF);
    }

    @Override
    protected boolean lingers(FileDescriptor socket) throws IOException {
        return option(socket, StandardSocketOptions.SO_LINGER) >= 0;
    }

    private static int option(FileDescriptor socket, SocketOption<Integer> option) throws IOException {
        ThreadState thread = ThreadState.current();
        thread.agent++;
        try {
            return (Integer) Net.getSocketOption(socket, Net.UNSPEC, option);
        } finally {
            thread.agent--;
        }
    }

    /** The limit is unsigned, and all ones by default. A socket's own is 0 until it is set. */
    @Override
    protected int unsentAllowance(FileDescriptor socket) {
        int limit;
        try {
            limit = invoke(Syscall.GETSOCKOPT, GET_OPTION, socket, false, IPPROTO_TCP, TCP_NOTSENT_LOWAT);
        } catch (IOException notTcp) {
            return Integer.MAX_VALUE;
        }
        limit = limit != 0 ? limit : systemLimit();
        return limit < 0 ? Integer.MAX_VALUE : WRITABLE_AT_HALF ? limit / 2 : 0;
    }

    private int systemLimit() {
        long now = System.nanoTime();
        if (now - sysctlReadAt >= SYSCTL_KEPT_NANOS) {
            ThreadState thread = ThreadState.current();
            thread.agent++;
            try (FileInputStream in = new FileInputStream("/proc/sys/net/ipv4/tcp_notsent_lowat")) {
                sysctl = (int) Long.parseLong(new String(in.readNBytes(32), StandardCharsets.US_ASCII).trim());
            } catch (IOException | NumberFormatException noSuchLimit) {
                sysctl = -1;
            } finally {
                thread.agent--;
            }
            sysctlReadAt = now;
        }
        return sysctl;
    }

    @Override
    protected void shutdownOutput(FileDescriptor socket) throws IOException {
        countOwn(Syscall.SHUTDOWN);
        Net.shutdown(socket, 1);
    }

    @Override
    protected FileDescriptor duplicate(FileDescriptor socket) throws IOException {
        return wrap(invoke(Syscall.DUP, DUP, Platform.get().number(socket)));
    }

    private static int invoke(Syscall syscall, Method method, Object... arguments) throws IOException {
        countOwn(syscall);
        ThreadState thread = ThreadState.current();
        thread.agent++;
        try {
            return (Integer) method.invoke(null, arguments);
        } catch (InvocationTargetException | IllegalAccessException e) {
            if (e.getCause() instanceof VirtualMachineError) {
                throw (VirtualMachineError) e.getCause();
            }
            throw new IOException(e);
        } finally {
            thread.agent--;
        }
    }

    @Override
    protected void close(FileDescriptor duplicate) throws IOException {
        countOwn(Syscall.CLOSE);
        FileDispatcherImpl.closeIntFD(Platform.get().number(duplicate));
    }

    @Override
    protected long signalId() {
        return signalsByThread ? ByThread.id() : ById.id();
    }

    @Override
    protected void signal(Thread thread, long id) {
        if (signalsByThread) {
            ByThread.signal(thread);
        } else {
            ById.signal(id);
        }
    }

    /** Each of these two links on some JDKs only, so each is checked by itself. */
    private static final class ById {
        static long id() {
            long id = NativeThread.current();
            return id == -1 ? 0 : id;
        }

        static void signal(long id) {
            NativeThread.signal(id);
        }
    }

    private static final class ByThread {
        /** Asking for the thread is also what records its native id. */
        static long id() {
            Thread thread = NativeThread.threadToSignal();
            return thread == null || thread.getClass().getName().equals("java.lang.VirtualThread") ? 0 : 1;
        }

        static void signal(Thread thread) {
            NativeThread.signal(thread);
        }
    }
}
