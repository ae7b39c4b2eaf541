package dev.systally.runtime.cure.read;

import dev.systally.runtime.fd.Descriptor;

/** A stretch of a file as one pread found it. Its bytes count only while it is {@link ReadWindows#fresh}. */
final class ReadWindow {
    final ReadHandle handle;
    final Descriptor descriptor;
    final WindowBuffer buffer;
    final long address;
    final long start;

    /** Not the end of the file, which is never remembered. It is the start while the pread is on its way. */
    final long end;

    ReadWindow(ReadHandle handle, WindowBuffer buffer, long start, int length) {
        this.handle = handle;
        this.descriptor = handle.descriptor;
        this.buffer = buffer;
        this.address = buffer.address;
        this.start = start;
        this.end = start + length;
    }
}
