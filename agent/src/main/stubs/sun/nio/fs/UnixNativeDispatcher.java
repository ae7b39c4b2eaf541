package sun.nio.fs;

/** Stands in at compile time. */
final class UnixNativeDispatcher {
    private UnixNativeDispatcher() {}

    static native void fstat(int fd, UnixFileAttributes attributes) throws UnixException;
}
