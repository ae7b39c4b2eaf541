package sun.nio.fs;

import dev.systally.runtime.cure.FileStatus;
import dev.systally.runtime.request.ThreadState;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Defined inside java.base, which has no public way to ask what file a descriptor leads to. Its call sites are rewritten
 * like the JDK's own. Internal: not an API.
 */
public final class SystallyStatus extends FileStatus {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    // The method that reads these allocates.
    private static final long SECONDS = UNSAFE.objectFieldOffset(UnixFileAttributes.class, "st_mtime_sec");
    private static final long NANOS = UNSAFE.objectFieldOffset(UnixFileAttributes.class, "st_mtime_nsec");

    private final UnixFileAttributes file;

    private SystallyStatus(UnixFileAttributes file) {
        super(file.dev(), file.ino(), file.mode());
        this.file = file;
    }

    /** Null if the descriptor is not open. */
    public static @Nullable FileStatus of(int descriptor) {
        ThreadState thread = ThreadState.current();
        thread.agent++;
        try {
            return new SystallyStatus(UnixFileAttributes.get(descriptor));
        } catch (UnixException e) {
            return null;
        } finally {
            thread.agent--;
        }
    }

    @Override
    public boolean refresh(int descriptor) {
        ThreadState thread = ThreadState.current();
        thread.agent++;
        try {
            UnixNativeDispatcher.fstat(descriptor, file);
        } catch (UnixException e) {
            return false;
        } finally {
            thread.agent--;
        }
        return file.ino() == inode && file.dev() == device;
    }

    @Override
    public long size() {
        return file.size();
    }

    @Override
    public long modifiedMicros() {
        return UNSAFE.getLong(file, SECONDS) * 1_000_000 + UNSAFE.getLong(file, NANOS) / 1000;
    }
}
