package dev.systally.runtime.cure;

import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.CountingRule;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.jvm.Platform;
import java.io.FileDescriptor;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** Answers a read as its native would: with one byte, or with bytes in an array or at an address. */
public final class Answers {
    /** What each of those natives returns at the end of a file. */
    public static final long END = -1;

    private Answers() {}

    /** Returns the native's result. */
    @ForceInline
    public static long give(NativeMethod read, @Nullable Object array, long at, long from, int count) {
        if (read.rule == CountingRule.ONE_BYTE) {
            return Platform.get().getByte(from) & 0xff;
        } else if (array != null) {
            Platform.get().copy(from, (byte[]) array, (int) at, count);
        } else {
            Platform.get().copy(from, at, count);
        }
        return count;
    }

    /** The stream may have been closed since the hook read its number, and the number given to this descriptor. */
    @ForceInline
    public static boolean isStillOpen(Descriptor descriptor, @Nullable Object subject) {
        return subject instanceof FileDescriptor
                && Platform.get().number((FileDescriptor) subject) == descriptor.number;
    }
}
