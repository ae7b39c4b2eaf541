package sun.nio.fs;

/** Stands in at compile time. */
final class UnixNativeDispatcher {
    private UnixNativeDispatcher() {}

    static native void stat(UnixPath path, UnixFileAttributes attributes) throws UnixException;

    static native void fstat(int fd, UnixFileAttributes attributes) throws UnixException;
}
