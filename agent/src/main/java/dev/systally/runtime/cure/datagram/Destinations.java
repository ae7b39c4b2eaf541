package dev.systally.runtime.cure.datagram;

import org.jspecify.annotations.Nullable;

/**
 * Where the kernel has just taken one socket's datagrams, and up to what size. Only such a datagram is held, so that one
 * which is too large, has no route or is not allowed fails in the application's own call.
 */
final class Destinations {
    /** After this long, a datagram goes straight out to show that the route is still there. */
    static final long FRESH_NANOS = 1_000_000_000;

    private static final int BITS = 7;
    private static final int PLACES_TRIED = 8;

    private final @Nullable Destination[] table = new Destination[1 << BITS];

    boolean accepts(PeerAddress address, long length, long now) {
        Destination known = table[placeOf(address)];
        return known != null
                && length <= known.largest
                && now - known.acceptedAt < FRESH_NANOS
                && known.address.isSameAs(address);
    }

    void accepted(PeerAddress address, long length, long now) {
        int place = placeOf(address);
        Destination known = table[place];
        if (known == null) {
            known = new Destination();
            table[place] = known;
        }
        if (!known.address.isSameAs(address)) {
            known.largest = 0;
            known.address.copy(address);
        }
        known.largest = Math.max(known.largest, length);
        known.acceptedAt = now;
    }

    /** Its own place; else a free one; else that of the address which has gone unused for longest. */
    private int placeOf(PeerAddress address) {
        int home = address.hash(BITS);
        int oldest = home;
        long oldestAt = 0;
        for (int i = 0; i < PLACES_TRIED; i++) {
            int place = (home + i) & (table.length - 1);
            Destination there = table[place];
            if (there == null || there.address.isSameAs(address)) {
                return place;
            } else if (i == 0 || there.acceptedAt - oldestAt < 0) {
                oldest = place;
                oldestAt = there.acceptedAt;
            }
        }
        return oldest;
    }

    private static final class Destination {
        final PeerAddress address = new PeerAddress();
        long largest;
        long acceptedAt;
    }
}
