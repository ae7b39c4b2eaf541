package sun.nio.fs;

import jdk.internal.misc.Unsafe;

/**
 * A file's length without the classes of channels. Opening any jar asks for one, and those classes load the network
 * library, which would fix {@code java.net.preferIPv4Stack} before the application could set it. Internal: not an API.
 */
public final class SystallyLength {
    private SystallyLength() {}

    /** One fstat. Gives -1 for any other kind of file, and on any failure. */
    public static long ofRegularFile(int descriptor) {
        try {
            UnixFileAttributes file =
                    (UnixFileAttributes) Unsafe.getUnsafe().allocateInstance(UnixFileAttributes.class);
            UnixNativeDispatcher.fstat(descriptor, file);
            return file.isRegularFile() ? file.size() : -1;
        } catch (UnixException | InstantiationException | OutOfMemoryError e) {
            return -1;
        }
    }
}
