package sun.nio.fs;

/** Stands in at compile time. */
class UnixPath {
    UnixPath(UnixFileSystem fileSystem, String path) {}

    UnixPath(UnixFileSystem fileSystem, byte[] path) {}
}
