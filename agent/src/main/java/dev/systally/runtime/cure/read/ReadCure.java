package dev.systally.runtime.cure.read;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.cure.Answers;
import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.CureSettings;
import dev.systally.runtime.cure.Cursor;
import dev.systally.runtime.cure.DurableFiles;
import dev.systally.runtime.cure.FileKernel;
import dev.systally.runtime.cure.FileStatus;
import dev.systally.runtime.cure.FileSystems;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.fd.OpenFlags;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.Cure;
import dev.systally.runtime.hook.Effects;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.request.ThreadState;
import java.io.IOException;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** Serves small reads of regular files from a window, and drops that whenever it could have become untrue. */
public final class ReadCure extends Cure implements Cure.Follower {
    /** A read that fills a page has little to gain. */
    static final int LARGEST_SMALL_READ = 4096;

    /** Each of these may tell the process of something that another has done. */
    private static final int HEARS = Effects.READ
            | Effects.WAIT
            | Effects.HEAR
            | Effects.FIND
            | Effects.INSPECT
            | Effects.OPEN
            | Effects.CHANGE
            | Effects.COPY
            | Effects.COMMIT
            | Effects.MAP
            | Effects.SPAWN
            | Effects.NATIVE;

    final FileKernel kernel;
    final ReadWindows windows;
    private final CureSettings settings;
    private final FileSystems fileSystems;
    private final ConcurrentHashMap<Target, ReadAhead> byTarget = new ConcurrentHashMap<>();

    public ReadCure(int slot, CureSettings settings, FileKernel kernel) {
        super(slot, HEARS | Effects.WRITE | Effects.POSITION | Effects.CLOSE);
        this.settings = settings;
        this.kernel = kernel;
        this.fileSystems = new FileSystems(kernel);
        this.windows = new ReadWindows(settings.delayNanos);
        windows.start();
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
        ReadWindow window = windows.fresh;
        if (!method.is(NativeMethod.PLAIN_READ)) {
            return window != null && method.does(Effects.WRITE) && isFileKind(descriptor.target.kind) ? LOOK : PASS;
        }
        if (window != null && window.descriptor == descriptor && Answers.isStillOpen(descriptor, subject)) {
            if (method.is(NativeMethod.POSITIONAL)) {
                return windows.serve(window, null, flags, method, array, at, size);
            }
            Cursor cursor = Cursor.of(descriptor);
            return cursor == null ? LOOK : windows.serve(window, cursor, cursor.position(), method, array, at, size);
        }
        if (size > LARGEST_SMALL_READ || !mayBeReadAhead(descriptor)) {
            return PASS;
        }
        ReadHandle handle = existing(descriptor);
        if (handle == null || (handle.rest <= 0 && !handle.refused)) {
            return LOOK;
        }
        handle.rest = Math.max(0, handle.rest - 1);
        return PASS;
    }

    /** An append changes no byte that a window could have. */
    private static boolean mayOverwrite(Descriptor descriptor) {
        return !descriptor.stream
                && isFileKind(descriptor.target.kind)
                && (descriptor.flags == OpenFlags.UNKNOWN || (descriptor.flags & OpenFlags.APPEND) == 0);
    }

    private static boolean isFileKind(Kind kind) {
        return kind == Kind.FILE || kind == Kind.LOG || kind == Kind.CONSOLE;
    }

    private static boolean mayBeReadAhead(Descriptor descriptor) {
        return descriptor.cursor != null && (descriptor.flags & OpenFlags.WRONLY) == 0;
    }

    /** A write to a file passes only while no window is fresh, but one may have been filled during it. */
    @Override
    public void passed(NativeMethod method, Kind kind) {
        if (method.does(HEARS | Effects.UNSTATED) || (method.does(Effects.WRITE) && isFileKind(kind))) {
            windows.drop();
        }
    }

    @Override
    public boolean before(Call call) {
        NativeMethod method = call.method;
        Descriptor descriptor = call.descriptor;
        if (method.does(Effects.COMMIT | Effects.MAP) && descriptor.number >= 0) {
            noteDurable(descriptor);
        }
        if (method.does(Effects.CLOSE)) {
            ReadHandle handle = existing(descriptor);
            if (handle != null) {
                handle.close();
            }
            return false;
        }
        Cursor cursor = Cursor.of(descriptor);
        if (cursor == null || !mayBeReadAhead(descriptor) || windows.stopped) {
            return false;
        } else if (method.is(NativeMethod.PLAIN_READ)) {
            return read(call, method.is(NativeMethod.POSITIONAL) ? null : cursor);
        } else if (method.does(Effects.POSITION)
                && method.is(NativeMethod.ANSWERABLE)
                && handleOf(descriptor).engages()) {
            cursor.keep(call.thread);
        }
        return false;
    }

    private void noteDurable(Descriptor descriptor) {
        try {
            DurableFiles.ALL.add(kernel.identify(descriptor));
        } catch (RuntimeException | Error e) {
            // There is no telling now which file must be left alone.
            windows.stop();
            throw e;
        }
    }

    private boolean read(Call call, @Nullable Cursor cursor) {
        boolean small = call.size <= LARGEST_SMALL_READ;
        ReadHandle handle = small ? handleOf(call.descriptor) : existing(call.descriptor);
        if (handle == null || call.size <= 0 || call.size > WindowBuffer.BYTES || !handle.engages()) {
            return false;
        }
        long position =
                cursor == null ? call.flags : small && handle.rest <= 0 ? cursor.keep(call.thread) : cursor.position();
        ReadWindow window = windows.fresh;
        if (window != null && window.handle == handle) {
            call.result = windows.serve(window, cursor, position, call.method, call.object, call.at, call.size);
            if (call.result != LOOK) {
                return true;
            }
        }
        if (position < 0 && small && handle.rest > 0) {
            handle.rest--;
        }
        return handle.fill(call, cursor);
    }

    @Override
    public void after(Call call) {
        ReadWindow window = windows.fresh;
        NativeMethod method = call.method;
        if (window == null) {
            return;
        }
        boolean heard = method.does(HEARS) && !call.answered;
        if (heard || (method.does(Effects.WRITE) && mayOverwrite(call.descriptor) && isOf(window, call.descriptor))) {
            windows.drop();
        }
    }

    /** When in doubt, it is. */
    private boolean isOf(ReadWindow window, Descriptor written) {
        try {
            FileStatus file = kernel.identify(written);
            return file == null || file.equals(window.handle.status);
        } catch (RuntimeException | Error e) {
            return true;
        }
    }

    /** Why a file may not be read ahead in, if it may not. */
    @Nullable
    String objectionTo(Descriptor descriptor, FileStatus file) {
        if (descriptor.path == null || !settings.targets.test(descriptor.path)) {
            return "batch.include or batch.exclude leaves it out";
        } else if (!file.isRegular()) {
            return "it is a pipe or a device";
        }
        try {
            String type = fileSystems.typeOf(descriptor.number, file);
            return FileSystems.isLocal(type)
                    ? laterObjectionTo(file)
                    : "its file system, " + type + ", is not one that is known to be safe";
        } catch (IOException e) {
            return "/proc does not say what it is";
        }
    }

    /** What can change while a file is open. */
    @Nullable
    String laterObjectionTo(FileStatus file) {
        if (settings.mustHeedNativeCode()) {
            return "native code could change it unseen; if none does, name it in batch.include";
        }
        return DurableFiles.ALL.contains(file) ? "this process has mapped, locked or synced it" : null;
    }

    private @Nullable ReadHandle existing(Descriptor descriptor) {
        Object state = descriptor.cureState(slot);
        return state instanceof ReadHandle && ((ReadHandle) state).cure == this ? (ReadHandle) state : null;
    }

    private ReadHandle handleOf(Descriptor descriptor) {
        ReadHandle known;
        while ((known = existing(descriptor)) == null) {
            ReadHandle made = new ReadHandle(this, descriptor, aheadOf(descriptor.target));
            synchronized (descriptor) {
                if (existing(descriptor) == null) {
                    descriptor.replaceCureState(slot, descriptor.cureState(slot), made);
                }
            }
        }
        return known;
    }

    private ReadAhead aheadOf(Target target) {
        ReadAhead known = byTarget.get(target);
        if (known != null) {
            return known;
        }
        ReadAhead made = new ReadAhead(BatchCounts.of(BatchCounts.READS, target.label), settings.size);
        known = byTarget.putIfAbsent(target, made);
        return known == null ? made : known;
    }

    @Override
    public void count() {
        for (Descriptor descriptor : Descriptors.all()) {
            ReadHandle handle = existing(descriptor);
            if (handle != null && handle.served > 0) {
                handle.harvest();
            }
        }
    }

    @Override
    public void release(boolean forGood) {
        if (forGood) {
            windows.stop();
        }
        windows.drop();
    }

    @Override
    public void removed() {
        count();
        for (Descriptor descriptor : Descriptors.all()) {
            descriptor.replaceCureState(slot, existing(descriptor), null);
        }
    }
}
