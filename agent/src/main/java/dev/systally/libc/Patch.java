package dev.systally.libc;

/** Bytes that take the place of a library's own. */
final class Patch {
    final long address;
    final byte[] bytes;

    Patch(long address, byte[] bytes) {
        this.address = address;
        this.bytes = bytes;
    }
}
