package sun.nio.fs;

import java.nio.file.FileSystem;

/** Stands in at compile time for the method that we call. */
public final class DefaultFileSystemProvider {
    public static native FileSystem theFileSystem();
}
