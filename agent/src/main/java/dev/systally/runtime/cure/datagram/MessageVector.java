package dev.systally.runtime.cure.datagram;

import dev.systally.runtime.jvm.Platform;

/**
 * Datagrams in a buffer, as sendmmsg takes them on a 64-bit Linux. Their headers fill it from the front. From the back
 * each has its iovec, its address and its bytes.
 */
final class MessageVector {
    /** The size of a struct mmsghdr. */
    static final int HEADER = 64;

    /** The most that a datagram takes besides its bytes. */
    static final int OVERHEAD = HEADER + Datagram.IOVEC + PeerAddress.BYTES + 2 * Long.BYTES;

    /** More would save under 2% of the calls, and make a longer burst for the receiver and a longer wait for the lock. */
    static final int MOST = 64;

    // The fields of a header, after the pointer to the address.
    private static final int NAME_LENGTH = 8;
    private static final int IOVECS = 16;
    private static final int IOVEC_COUNT = 24;
    private static final int CONTROL = 32;

    int count;

    private long start;
    private long back;

    void reset(long buffer, int size) {
        count = 0;
        start = buffer;
        back = buffer + size;
    }

    boolean fits(long length) {
        return count < MOST && header(count) + OVERHEAD + length <= back;
    }

    /** Lays out one that {@link #fits}, after the others. It is one of them once the caller has raised the count. */
    boolean put(Datagram datagram) {
        long iovec = (back - datagram.length - PeerAddress.BYTES - Datagram.IOVEC) & -Long.BYTES;
        long name = iovec + Datagram.IOVEC;
        long bytes = name + PeerAddress.BYTES;
        if (!datagram.copyTo(bytes)) {
            return false;
        }
        Platform memory = Platform.get();
        datagram.address.writeTo(name);
        memory.putLong(iovec, bytes);
        memory.putLong(iovec + Long.BYTES, datagram.length);
        long header = header(count);
        int nameLength = datagram.address.length();
        memory.putLong(header, nameLength == 0 ? 0 : name);
        memory.putLong(header + NAME_LENGTH, nameLength);
        memory.putLong(header + IOVECS, iovec);
        memory.putLong(header + IOVEC_COUNT, 1);
        for (int field = CONTROL; field < HEADER; field += Long.BYTES) {
            memory.putLong(header + field, 0);
        }
        back = iovec;
        return true;
    }

    long header(int index) {
        return start + (long) index * HEADER;
    }

    /** Where the address of one lies. */
    long name(int index) {
        return Platform.get().getLong(header(index) + IOVECS) + Datagram.IOVEC;
    }

    long bytes(int from, int to) {
        Platform memory = Platform.get();
        long bytes = 0;
        for (int index = from; index < to; index++) {
            bytes += memory.getLong(memory.getLong(header(index) + IOVECS) + Long.BYTES);
        }
        return bytes;
    }
}
