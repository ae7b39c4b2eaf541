package dev.systally.runtime.cure.socket;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.CountingRule;
import dev.systally.runtime.hook.Effects;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.jvm.Platform;

/**
 * The three shapes of a socket write: bytes at an address, a list of iovecs, and the array of JDK 11's
 * {@code java.net.Socket}. An iovec is an address and a length, of eight bytes each.
 */
public final class NativeWrite extends SocketWrite {
    public static final int IOVEC = 16;

    /** The most that a rider has. */
    public static final int MOST_IOVECS = 63;

    private static final int LENGTH = 8;

    /** A thread has two calls that it uses over and over, so it seldom needs another of these. */
    final Call call;

    NativeWrite(Call call) {
        this.call = call;
    }

    /** Whether this is one of the three. */
    static boolean canBeHeld(NativeMethod method) {
        return method.is(NativeMethod.ANSWERABLE)
                && method.does(Effects.WRITE)
                && (method.rule == CountingRule.BYTES
                        ? method.syscall != Syscall.SENDFILE
                        : method.rule == CountingRule.CHUNKED_SEND);
    }

    @Override
    boolean isAllOrNothing() {
        return call.method.is(NativeMethod.TAKES_ARRAY);
    }

    @Override
    boolean canRide() {
        return !isAllOrNothing() && iovecs() <= MOST_IOVECS;
    }

    private boolean gathers() {
        return call.method.syscall == Syscall.WRITEV;
    }

    private int iovecs() {
        return gathers() ? (int) call.size : 1;
    }

    @Override
    long length() {
        if (!gathers()) {
            return call.size;
        }
        long length = 0;
        for (long i = 0; i < call.size; i++) {
            length += Platform.get().getLong(call.at + i * IOVEC + LENGTH);
        }
        return length;
    }

    @Override
    void copyTo(long address) {
        Platform platform = Platform.get();
        Object array = call.object;
        if (array != null) {
            platform.copy((byte[]) array, (int) call.at, address, (int) call.size);
        } else if (!gathers()) {
            platform.copy(call.at, address, (int) call.size);
        } else {
            long next = address;
            for (long iovec = call.at; iovec < call.at + call.size * IOVEC; iovec += IOVEC) {
                int length = (int) platform.getLong(iovec + LENGTH);
                platform.copy(platform.getLong(iovec), next, length);
                next += length;
            }
        }
    }

    /** Lists the bytes of a write that can ride, without the first so many. Returns how many iovecs that took. */
    public int describe(long skipped, long to) {
        if (!gathers()) {
            putIovec(call.at + skipped, call.size - skipped, to);
            return 1;
        }
        int count = 0;
        long skip = skipped;
        for (long iovec = call.at; iovec < call.at + call.size * IOVEC; iovec += IOVEC) {
            long length = Platform.get().getLong(iovec + LENGTH);
            if (length > skip) {
                putIovec(Platform.get().getLong(iovec) + skip, length - skip, to + (long) count++ * IOVEC);
            }
            skip = Math.max(0, skip - length);
        }
        return count;
    }

    public static void putIovec(long address, long length, long to) {
        Platform.get().putLong(to, address);
        Platform.get().putLong(to + LENGTH, length);
    }
}
