package sun.nio.fs;

/** Stands in at compile time for the methods that we call, all of which JDK 11 to 25 have. */
class UnixFileAttributes {
    static native UnixFileAttributes get(int fd) throws UnixException;

    static native UnixFileAttributes get(UnixPath path, boolean followLinks) throws UnixException;

    native int mode();

    native long ino();

    native long dev();

    public native long size();

    public native boolean isRegularFile();
}
