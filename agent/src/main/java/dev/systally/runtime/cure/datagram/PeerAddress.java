package dev.systally.runtime.cure.datagram;

import dev.systally.runtime.jvm.Platform;
import java.net.Inet4Address;
import java.net.InetAddress;

/** A sockaddr_in or sockaddr_in6, as four little-endian words. All are 0 for the peer of a connected socket. */
final class PeerAddress {
    static final int IPV4 = 2;
    static final int IPV6 = 10;

    /** What {@link #writeTo} fills. */
    static final int BYTES = 32;

    private static final int IPV4_BYTES = 16;
    private static final int IPV6_BYTES = 28;

    /** The family and the port, and then IPv4's address or IPv6's flow. */
    private long head;

    private long high;
    private long low;
    private long scope;

    void clear() {
        set(0, 0, 0, 0);
    }

    void copy(PeerAddress other) {
        set(other.head, other.high, other.low, other.scope);
    }

    private void set(long newHead, long newHigh, long newLow, long newScope) {
        head = newHead;
        high = newHigh;
        low = newLow;
        scope = newScope;
    }

    /** It reads no further than the family's own length. */
    void readFrom(long address) {
        Platform memory = Platform.get();
        long first = memory.getLong(address);
        if ((short) first == IPV6) {
            long last = memory.getLong(address + IPV6_BYTES - Long.BYTES);
            set(first, memory.getLong(address + 8), memory.getLong(address + 16), last >>> 32);
        } else {
            set(first, 0, 0, 0);
        }
    }

    void writeTo(long address) {
        Platform memory = Platform.get();
        memory.putLong(address, head);
        memory.putLong(address + 8, high);
        memory.putLong(address + 16, low);
        memory.putLong(address + 24, scope);
    }

    /**
     * Does as the natives of JDK 11 do for a socket of this family. Returns false where they do more: they choose an
     * interface for a link-local address, and another family's wildcard.
     */
    boolean encode(InetAddress host, int port, int trafficClass, int family) {
        long start = family | ((long) Character.reverseBytes((char) port) << 16);
        long flow = (long) Integer.reverseBytes((trafficClass & 0xFF) << 20) << 32;
        if (host.isAnyLocalAddress()) {
            return false;
        } else if (host instanceof Inet4Address) {
            // Its hash is the address, and takes no array.
            long word = (long) Integer.reverseBytes(host.hashCode()) << 32;
            if (family == IPV4) {
                set(start | word, 0, 0, 0);
            } else {
                set(start | flow, 0, word | 0xFFFF_0000L, 0);
            }
            return true;
        } else if (family != IPV6 || host.isLinkLocalAddress() || host.isMCLinkLocal() || host.isMCNodeLocal()) {
            return false;
        }
        byte[] bytes = host.getAddress();
        set(start | flow, Platform.get().getLong(bytes, 0), Platform.get().getLong(bytes, 8), 0);
        return true;
    }

    int family() {
        return (short) head;
    }

    int length() {
        return head == 0 ? 0 : family() == IPV6 ? IPV6_BYTES : IPV4_BYTES;
    }

    boolean isSameAs(PeerAddress other) {
        return head == other.head && low == other.low && high == other.high && scope == other.scope;
    }

    /** A number below 2 to the power of so many bits. */
    int hash(int bits) {
        long mixed = head + 31 * (high + 31 * low);
        return (int) (((mixed ^ (mixed >>> 32)) * 0x9E37_79B9_7F4A_7C15L) >>> (Long.SIZE - bits));
    }
}
