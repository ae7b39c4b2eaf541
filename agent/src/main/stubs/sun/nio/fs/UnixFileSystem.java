package sun.nio.fs;

/** Stands in at compile time. */
class UnixFileSystem {
    native boolean needToResolveAgainstDefaultDirectory();
}
