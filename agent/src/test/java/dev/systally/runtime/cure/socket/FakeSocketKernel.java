package dev.systally.runtime.cure.socket;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Call;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.IntSupplier;

/** Sockets that fail, block and write short on demand, and a clock that moves only when it is told to. */
final class FakeSocketKernel extends SocketKernel {
    private static final int INTERRUPTED = -3;

    /** What has gone out on any socket, in order. */
    final StringBuffer everything = new StringBuffer();

    final List<Wire> wires = new ArrayList<>();
    final Semaphore blocked = new Semaphore(0);
    volatile long now = 1_000_000_000_000L;
    volatile int signals;
    volatile Error nextError;
    int buffers;
    int duplicates;
    boolean outOfDescriptors;

    private final byte[] memory = new byte[1 << 20];
    private final Map<FileDescriptor, Wire> open = new ConcurrentHashMap<>();
    private final Semaphore signalled = new Semaphore(0);
    private int allocated = 1;

    /** One connection. */
    final class Wire {
        final StringBuffer received = new StringBuffer();
        int sends;
        int sendBuffer = 1 << 20;
        int allowance = Integer.MAX_VALUE;
        boolean lingers;
        boolean blocks;
        boolean shutDown;

        /** How many more bytes it takes. */
        volatile int room = Integer.MAX_VALUE;

        /** The most that it takes in one call. */
        IntSupplier gulp = () -> Integer.MAX_VALUE;

        /** Runs when someone waits for room. */
        Runnable whenAwaited = () -> {};

        private boolean peerClosed;
        private boolean dead;
        private String error;

        void reset() {
            dead = true;
            error = "Connection reset";
        }

        void closePeer() {
            peerClosed = true;
        }

        long take(String bytes) throws IOException {
            if (dead || shutDown) {
                String text = error == null ? "Broken pipe" : error;
                error = null;
                throw new IOException(text);
            }
            sends++;
            if (peerClosed) {
                dead = true;
                error = "Broken pipe";
                return bytes.length();
            }
            int count = Math.min(bytes.length(), Math.min(room, gulp.getAsInt()));
            room -= count;
            received.append(bytes, 0, count);
            everything.append(bytes, 0, count);
            if (count < bytes.length() && blocks) {
                blocked.release();
                signalled.acquireUninterruptibly();
                return count == 0 ? INTERRUPTED : count;
            }
            return count == 0 ? Call.WOULD_BLOCK : count;
        }
    }

    /** The application's write of some text. */
    final class Text extends SocketWrite {
        final String text;

        Text(String text) {
            this.text = text;
        }

        @Override
        long length() {
            return text.length();
        }

        @Override
        void copyTo(long address) {
            System.arraycopy(text.getBytes(ISO_8859_1), 0, memory, (int) address, text.length());
        }

        @Override
        boolean canRide() {
            return true;
        }

        @Override
        boolean isAllOrNothing() {
            return false;
        }
    }

    @Override
    protected long nanoTime() {
        return now;
    }

    @Override
    protected long allocate(int bytes) {
        buffers++;
        allocated += bytes;
        return allocated - bytes;
    }

    @Override
    protected void free(long buffer) {
        buffers--;
    }

    @Override
    protected boolean copy(ByteBuffer from, int position, long to, int length) {
        from.duplicate().position(position).get(memory, (int) to, length);
        return true;
    }

    /** It is asked once for each socket, just after its wire has been added. */
    @Override
    protected FileDescriptor wrap(int number) {
        return nameFor(wires.get(wires.size() - 1));
    }

    private FileDescriptor nameFor(Wire wire) {
        FileDescriptor socket = new FileDescriptor();
        open.put(socket, wire);
        return socket;
    }

    @Override
    protected long send(FileDescriptor socket, long buffer, int from, int length, SocketWrite rider)
            throws IOException {
        Error error = nextError;
        if (error != null) {
            nextError = null;
            throw error;
        }
        String held = new String(memory, (int) buffer + from, length, ISO_8859_1);
        return open.get(socket).take(rider == null ? held : held + ((Text) rider).text);
    }

    @Override
    protected long sendRest(FileDescriptor socket, SocketWrite write, long done) throws IOException {
        open.get(socket).whenAwaited.run();
        return open.get(socket).take(((Text) write).text.substring((int) done));
    }

    @Override
    protected void count(Descriptor descriptor, Syscall syscall, long result, long nanos) {}

    @Override
    protected int pollForRoom(FileDescriptor socket, int millis) {
        Wire wire = open.get(socket);
        if (millis > 0 && wire.room == 0) {
            wire.whenAwaited.run();
        }
        return (wire.room > 0 || wire.dead ? POLLOUT : 0) | (wire.error == null ? 0 : POLLERR);
    }

    @Override
    protected void sendNothing(FileDescriptor socket) throws IOException {
        open.get(socket).take("");
    }

    @Override
    protected int sendBuffer(FileDescriptor socket) {
        return open.get(socket).sendBuffer;
    }

    @Override
    protected int unsentAllowance(FileDescriptor socket) {
        return open.get(socket).allowance;
    }

    @Override
    protected boolean lingers(FileDescriptor socket) {
        return open.get(socket).lingers;
    }

    @Override
    protected void shutdownOutput(FileDescriptor socket) {
        open.get(socket).shutDown = true;
    }

    @Override
    protected FileDescriptor duplicate(FileDescriptor socket) throws IOException {
        if (outOfDescriptors) {
            throw new IOException("Too many open files");
        }
        duplicates++;
        return nameFor(open.get(socket));
    }

    @Override
    protected void close(FileDescriptor duplicate) {
        duplicates--;
        open.remove(duplicate);
    }

    @Override
    protected long signalId() {
        return 1;
    }

    @Override
    protected void signal(Thread thread, long id) {
        signals++;
        signalled.drainPermits();
        signalled.release();
    }
}
