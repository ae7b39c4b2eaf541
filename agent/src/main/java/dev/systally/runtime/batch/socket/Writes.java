package dev.systally.runtime.batch.socket;

import dev.systally.runtime.Call;
import dev.systally.runtime.NativeMethod;
import dev.systally.runtime.Platform;
import dev.systally.runtime.Rule;
import dev.systally.runtime.count.Syscall;
import java.io.FileDescriptor;
import java.io.IOException;

/**
 * The three shapes of a socket write: bytes at an address, a list of iovecs, and the array of JDK 11's
 * {@code java.net.Socket}. An iovec is an address and a length, of eight bytes each.
 */
final class Writes {
    static final int IOVEC = 16;

    private static final int LENGTH = 8;

    private Writes() {}

    /** Whether this is one of the three. */
    static boolean canBeHeld(NativeMethod method) {
        return method.is(NativeMethod.HOLDABLE)
                && (method.rule == Rule.BYTES ? method.syscall != Syscall.SENDFILE : method.rule == Rule.CHUNKED_SEND);
    }

    static boolean isArray(Call call) {
        return call.method.is(NativeMethod.TAKES_ARRAY);
    }

    private static boolean gathers(Call call) {
        return call.method.syscall == Syscall.WRITEV;
    }

    static long iovecs(Call call) {
        return gathers(call) ? call.size : 1;
    }

    static long length(Call call) {
        if (!gathers(call)) {
            return call.size;
        }
        long length = 0;
        for (long i = 0; i < call.size; i++) {
            length += Platform.get().getLong(call.at + i * IOVEC + LENGTH);
        }
        return length;
    }

    static void copy(Call call, long to) {
        Platform platform = Platform.get();
        Object array = call.object;
        if (array != null) {
            platform.copy((byte[]) array, (int) call.at, to, (int) call.size);
        } else if (!gathers(call)) {
            platform.copy(call.at, to, (int) call.size);
        } else {
            long next = to;
            for (long iovec = call.at; iovec < call.at + call.size * IOVEC; iovec += IOVEC) {
                int length = (int) platform.getLong(iovec + LENGTH);
                platform.copy(platform.getLong(iovec), next, length);
                next += length;
            }
        }
    }

    /** Lists the bytes of a write that is not an array, as {@link #iovecs} iovecs. */
    static void describe(Call call, long to) {
        if (gathers(call)) {
            Platform.get().copy(call.at, to, (int) call.size * IOVEC);
        } else {
            describe(call.at, call.size, to);
        }
    }

    static void describe(long address, long length, long to) {
        Platform.get().putLong(to, address);
        Platform.get().putLong(to + LENGTH, length);
    }

    /** Makes the write without its first bytes. The JDK fills in its iovecs anew for each call, so one may be changed. */
    static long writeRest(Call call, FileDescriptor socket, long done) throws IOException {
        Platform platform = Platform.get();
        if (!gathers(call)) {
            return platform.write(socket, call.at + done, (int) (call.size - done));
        }
        long iovec = call.at;
        int count = (int) call.size;
        long skip = done;
        for (; skip >= platform.getLong(iovec + LENGTH); iovec += IOVEC, count--) {
            skip -= platform.getLong(iovec + LENGTH);
        }
        describe(platform.getLong(iovec) + skip, platform.getLong(iovec + LENGTH) - skip, iovec);
        return platform.writev(socket, iovec, count);
    }
}
