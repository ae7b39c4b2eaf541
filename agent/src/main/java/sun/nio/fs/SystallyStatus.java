package sun.nio.fs;

import dev.systally.runtime.cure.FileStatus;
import dev.systally.runtime.request.ThreadState;
import java.util.Objects;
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

    private static final UnixFileSystem FILE_SYSTEM =
            UnixFileSystem.class.cast(DefaultFileSystemProvider.theFileSystem());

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

    public static FileStatus in(Object attributes) {
        return new SystallyStatus((UnixFileAttributes) attributes);
    }

    /** Links and loads all that a lookup needs. */
    public static void rehearse() {
        Object root = Objects.requireNonNull((SystallyStatus) peek("/")).file;
        again(new byte[] {'/'}, root);
        peek("/proc/self/none");
    }

    /** java.io and java.nio agree on these, whatever the locale. */
    public static boolean canSpell(String path) {
        for (int i = 0; i < path.length(); i++) {
            if (path.charAt(i) == 0 || path.charAt(i) > '~') {
                return false;
            }
        }
        return !path.isEmpty() && (path.charAt(0) == '/' || !FILE_SYSTEM.needToResolveAgainstDefaultDirectory());
    }

    public static @Nullable FileStatus at(String path) {
        try {
            return new SystallyStatus(UnixFileAttributes.get(new UnixPath(FILE_SYSTEM, path), true));
        } catch (UnixException e) {
            return null;
        }
    }

    public static @Nullable FileStatus peek(String path) {
        ThreadState thread = ThreadState.current();
        thread.agent++;
        try {
            return at(path);
        } finally {
            thread.agent--;
        }
    }

    public static void again(byte[] path, Object attributes) {
        ThreadState thread = ThreadState.current();
        thread.agent++;
        try {
            UnixNativeDispatcher.stat(new UnixPath(FILE_SYSTEM, path), (UnixFileAttributes) attributes);
        } catch (UnixException e) {
            // It has gone since. The first answer stands.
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
