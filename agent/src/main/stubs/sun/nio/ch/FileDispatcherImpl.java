package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;

/** Stands in at compile time. From JDK 20 these natives are inherited, which links the same way. */
class FileDispatcherImpl {
    static native int write0(FileDescriptor fd, long address, int length) throws IOException;

    static native int pwrite0(FileDescriptor fd, long address, int length, long position) throws IOException;

    static native int pread0(FileDescriptor fd, long address, int length, long position) throws IOException;

    static native long writev0(FileDescriptor fd, long address, int count) throws IOException;

    static native void closeIntFD(int fd) throws IOException;

    static native long seek0(FileDescriptor fd, long offset) throws IOException;

    static native int truncate0(FileDescriptor fd, long size) throws IOException;

    static native int force0(FileDescriptor fd, boolean metadata) throws IOException;

    static native long size0(FileDescriptor fd) throws IOException;
}
