package dev.systally.runtime.cure.datagram;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.hook.CountingRule;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.jvm.Platform;
import java.net.DatagramPacket;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * The datagram that a thread is sending, in any of the shapes that the table of natives describes. Each thread uses one
 * over and over.
 */
final class Datagram {
    static final int IOVEC = 16;

    /** The flags of a row whose bytes are a list of iovecs. */
    private static final long GATHERS = -1;

    /** Set by {@link #findAddress}. */
    final PeerAddress address = new PeerAddress();

    long length;

    /** The application's packet or address, which the caller clears with a store: no call may follow a hold. */
    @Nullable
    Object object;

    private boolean isPacket;
    private long at;
    private long size;
    private long flags;

    /** Whether the native sends one datagram, and can be skipped. The one that takes an array writes a stream. */
    static boolean isSentBy(NativeMethod method) {
        return method.syscall == Syscall.SEND
                && method.is(NativeMethod.ANSWERABLE)
                && !method.is(NativeMethod.TAKES_ARRAY);
    }

    /** Takes the operands of such a native. */
    Datagram of(NativeMethod method, @Nullable Object newObject, long newAt, long newSize, long newFlags) {
        object = newObject;
        isPacket = method.rule == CountingRule.CHUNKED_SEND;
        at = newAt;
        size = newSize;
        flags = newFlags;
        length = newSize;
        if (isPacket) {
            length = newObject == null ? 0 : ((DatagramPacket) newObject).getLength();
        } else if (newFlags == GATHERS) {
            length = 0;
            for (long i = 0; i < newSize; i++) {
                length += Platform.get().getLong(newAt + i * IOVEC + Long.BYTES);
            }
        }
        return this;
    }

    /** Returns false if only the native can tell where it goes. */
    boolean findAddress(int family) {
        Object named = object;
        if (named == null) {
            if (flags > 0) {
                address.readFrom(flags);
            } else {
                address.clear();
            }
            return !isPacket;
        } else if (!isPacket) {
            return address.encode((InetAddress) named, (int) flags, 0, family);
        }
        // The packet of a connected socket names the peer, and to name it to the kernel changes nothing.
        DatagramPacket packet = (DatagramPacket) named;
        InetAddress host = packet.getAddress();
        return host != null && address.encode(host, packet.getPort(), (int) flags, family);
    }

    /** Returns false if the packet was changed under the call, and no longer has that many bytes. */
    boolean copyTo(long to) {
        Platform memory = Platform.get();
        Object named = object;
        if (isPacket && named != null) {
            byte[] bytes = ((DatagramPacket) named).getData();
            int offset = ((DatagramPacket) named).getOffset();
            if (offset < 0 || offset + length > bytes.length) {
                return false;
            }
            memory.copy(bytes, offset, to, (int) length);
        } else if (flags != GATHERS) {
            memory.copy(at, to, (int) length);
        } else {
            long next = to;
            for (long iovec = at; iovec < at + size * IOVEC; iovec += IOVEC) {
                int piece = (int) memory.getLong(iovec + Long.BYTES);
                memory.copy(memory.getLong(iovec), next, piece);
                next += piece;
            }
        }
        return true;
    }
}
