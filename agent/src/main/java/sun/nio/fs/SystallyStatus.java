package sun.nio.fs;

import dev.systally.runtime.batch.file.FileStatus;
import java.io.IOException;
import jdk.internal.misc.Unsafe;

/**
 * Defined inside java.base, which has no public way to ask what file a descriptor leads to. Its call sites are rewritten
 * like the JDK's own. Internal: not an API.
 */
final class SystallyStatus implements FileStatus.Reading {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    // The method that reads these allocates.
    private static final long SECONDS = UNSAFE.objectFieldOffset(UnixFileAttributes.class, "st_mtime_sec");
    private static final long NANOS = UNSAFE.objectFieldOffset(UnixFileAttributes.class, "st_mtime_nsec");

    static {
        FileStatus.provide(new Source());
    }

    private final UnixFileAttributes file;

    private SystallyStatus(UnixFileAttributes file) {
        this.file = file;
    }

    @Override
    public void again(int descriptor) throws IOException {
        try {
            UnixNativeDispatcher.fstat(descriptor, file);
        } catch (UnixException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public long device() {
        return file.dev();
    }

    @Override
    public long inode() {
        return file.ino();
    }

    @Override
    public int mode() {
        return file.mode();
    }

    @Override
    public long size() {
        return file.size();
    }

    @Override
    public long modifiedMicros() {
        return UNSAFE.getLong(file, SECONDS) * 1_000_000 + UNSAFE.getLong(file, NANOS) / 1000;
    }

    static final class Source implements FileStatus.Source {
        @Override
        public FileStatus.Reading of(int descriptor) throws IOException {
            try {
                return new SystallyStatus(UnixFileAttributes.get(descriptor));
            } catch (UnixException e) {
                throw new IOException(e.getMessage(), e);
            }
        }
    }
}
