package dev.systally.runtime.cure;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.fd.OpenFlags;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.CountingRule;
import dev.systally.runtime.hook.Cure;
import dev.systally.runtime.hook.Effects;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.jvm.Faults;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.request.ThreadState;
import java.io.FileDescriptor;
import java.io.IOException;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Answers seeks and position queries while a {@link Cursor} is kept, and gives the kernel the true position before any
 * call that the cures ahead of this one have left to it.
 */
public final class PositionCure extends Cure {
    private static final int USES_POSITION =
            Effects.READ | Effects.WRITE | Effects.POSITION | Effects.CHANGE | Effects.MAP | Effects.CONFIGURE;

    /** Calls that were past the hooks when the cure came are given this long to reach the kernel. */
    private static final long SETTLING_NANOS = 100_000_000;

    final FileKernel kernel;
    private final boolean forReaders;
    private final long startedAt = System.nanoTime();
    private volatile int highestKept = -1;
    private volatile boolean stopped;

    public PositionCure(int slot, CureSettings settings, FileKernel kernel) {
        super(slot, USES_POSITION | Effects.OPEN | Effects.CLOSE | Effects.NATIVE);
        this.kernel = kernel;
        this.forReaders = settings.reads;
    }

    @Override
    @ForceInline
    public long glance(
            ThreadState thread,
            NativeMethod method,
            Descriptor descriptor,
            @Nullable Object subject,
            @Nullable Object array,
            long at,
            long size,
            long flags) {
        Cursor cursor = Cursor.of(descriptor);
        if (method.does(Effects.COPY)) {
            return LOOK;
        } else if (cursor == null || method.is(NativeMethod.POSITIONAL)) {
            return cursor == null && isWorthACursor(method, descriptor) ? LOOK : PASS;
        } else if (method.does(Effects.POSITION)) {
            return Answers.isStillOpen(descriptor, subject) ? seek(cursor, method.rule, at) : LOOK;
        }
        return cursor.letsPass(thread) ? PASS : LOOK;
    }

    /** Returns what the native would, or {@link #LOOK}. */
    private static long seek(Cursor cursor, CountingRule rule, long at) {
        while (rule == CountingRule.SEEK || rule == CountingRule.SKIP) {
            long from = cursor.position();
            long to = rule == CountingRule.SKIP ? from + at : at < 0 ? from : at;
            if (from == Cursor.NOT_KEPT || to < 0 || to > Cursor.FARTHEST) {
                break;
            } else if (to == from || cursor.move(from, to)) {
                return rule == CountingRule.SKIP ? at : to;
            }
        }
        return LOOK;
    }

    /** A file that is only written gets one at its first seek: until then its writes follow one another. */
    private boolean isWorthACursor(NativeMethod method, Descriptor descriptor) {
        int flags = descriptor.flags;
        Kind kind = descriptor.target.kind;
        if (flags == OpenFlags.UNKNOWN
                || (flags & (OpenFlags.APPEND | OpenFlags.DIRECT | OpenFlags.DSYNC)) != 0
                || (kind != Kind.FILE && kind != Kind.LOG)
                || stopped) {
            return false;
        } else if ((flags & OpenFlags.WRONLY) != 0) {
            return method.does(Effects.POSITION) || method.is(NativeMethod.POSITIONAL);
        }
        return forReaders || (flags & OpenFlags.RDWR) != 0;
    }

    @Override
    public void notice(Call call) {
        Descriptor descriptor = call.descriptor;
        if (descriptor.cursor == null
                && call.method.does(USES_POSITION)
                && isWorthACursor(call.method, descriptor)
                && ((descriptor.flags & OpenFlags.WRONLY) != 0 || System.nanoTime() - startedAt > SETTLING_NANOS)) {
            synchronized (descriptor) {
                if (descriptor.cursor == null) {
                    descriptor.cursor = new Cursor(this, descriptor, null);
                }
            }
        }
    }

    @Override
    public boolean before(Call call) throws IOException {
        NativeMethod method = call.method;
        if (method.does(Effects.NATIVE)) {
            release(false);
        } else if (method.does(Effects.COPY) && call.object instanceof FileDescriptor) {
            Descriptor source = Descriptors.find(Platform.get().number((FileDescriptor) call.object));
            Cursor read = source == null ? null : Cursor.of(source);
            if (read != null) {
                read.enter(call.thread);
                call.source = read;
            }
        }
        Cursor cursor = Cursor.of(call.descriptor);
        if (cursor == null || method.is(NativeMethod.POSITIONAL)) {
            return false;
        } else if (method.does(Effects.CLOSE)) {
            cursor.end();
        } else if (method.does(USES_POSITION)) {
            if (answers(call, cursor)) {
                return true;
            }
            cursor.enter(call.thread);
            call.cursor = cursor;
        }
        return false;
    }

    private static boolean answers(Call call, Cursor cursor) {
        call.result = seek(cursor, call.method.rule, call.at);
        if (call.result == LOOK && isFixedSeek(call) && cursor.keepAt(call.at, call.thread)) {
            call.result = call.at;
        }
        return call.result != LOOK;
    }

    private static boolean isFixedSeek(Call call) {
        return call.method.rule == CountingRule.SEEK && call.at >= 0 && call.at <= Cursor.FARTHEST;
    }

    @Override
    public void after(Call call) {
        Cursor source = (Cursor) call.source;
        Cursor cursor = (Cursor) call.cursor;
        call.source = null;
        call.cursor = null;
        boolean made = !call.answered && call.thrown == null;
        if (source != null) {
            source.leave(call.thread, -1, -1);
        }
        if (cursor != null) {
            boolean asked = call.method.rule == CountingRule.SEEK && call.at < 0;
            cursor.leave(
                    call.thread,
                    made ? call.carried() : -1,
                    !made ? -1 : asked ? call.result : isFixedSeek(call) ? call.at : -1);
        } else if (made && call.method.does(Effects.OPEN) && isWorthACursor(call.method, call.descriptor)) {
            call.descriptor.cursor = new Cursor(this, call.descriptor, call.thread);
        }
    }

    synchronized void noteKept(Descriptor descriptor) {
        highestKept = Math.max(highestKept, descriptor.number);
    }

    boolean isStopped() {
        return stopped;
    }

    @Override
    public void release(boolean forGood) {
        stopped |= forGood;
        for (int number = 0; number <= highestKept; number++) {
            Descriptor descriptor = Descriptors.find(number);
            Cursor cursor = descriptor == null ? null : Cursor.of(descriptor);
            try {
                if (cursor != null) {
                    cursor.giveBackAndForget(null);
                }
            } catch (IOException | OutOfMemoryError e) {
                // Native code has closed it, or the seek was made and only its count is lost.
                Faults.add(e);
            }
        }
    }

    /** The next start makes its own. */
    @Override
    public void removed() {
        for (Descriptor descriptor : Descriptors.all()) {
            Cursor cursor = Cursor.of(descriptor);
            if (cursor != null) {
                try {
                    cursor.giveBackAndForget(null);
                } catch (IOException e) {
                    Faults.add(e);
                }
                descriptor.cursor = null;
            }
        }
    }
}
