package dev.systally.libc;

import dev.systally.runtime.bridge.NativeBridge;
import dev.systally.runtime.jvm.Platform;

/** Pages of native memory. The calls go around libc, whose code may be what they are replacing. */
final class Memory {
    static final int PAGE = 4096;

    private static final int MMAP = 9;
    private static final int MPROTECT = 10;
    private static final int MUNMAP = 11;
    private static final int MREMAP = 25;

    private static final int PROT_READ = 1;
    private static final int PROT_WRITE = 2;
    private static final int PROT_EXEC = 4;
    private static final int MAP_PRIVATE = 2;
    private static final int MAP_ANONYMOUS = 0x20;
    private static final int MAP_NORESERVE = 0x4000;
    private static final int MREMAP_MAYMOVE = 1;
    private static final int MREMAP_FIXED = 2;

    /** A jump reaches 2 GiB either way. The rest is for the sizes of a library and of its stubs. */
    private static final long REACH = 1L << 30;

    private static final long SEARCH_STEP = 4L << 20;

    final long address;
    final int size;

    private Memory(long address, int size) {
        this.address = address;
        this.size = size;
    }

    /** Zeroed and writable. A page takes memory only once it is used. */
    static Memory anywhere(int size) throws UnprovedException {
        return preferablyAt(0, size);
    }

    /** The same, within a jump of the address. */
    static Memory near(long address, int size) throws UnprovedException {
        // Ever further out, on either side. The kernel takes a wish only if the place is free.
        for (long away = SEARCH_STEP; Math.abs(away) < REACH; away = away > 0 ? -away : SEARCH_STEP - away) {
            Memory memory = preferablyAt(address + away, size);
            if (Math.abs(memory.address - address) < REACH) {
                return memory;
            }
            memory.unmap();
        }
        throw new UnprovedException("there is no free address near libc");
    }

    private static Memory preferablyAt(long address, int size) throws UnprovedException {
        return map(address, size, PROT_READ | PROT_WRITE, MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    }

    /** A part of a file. What is written to it stays in this process. */
    static Memory writableCopy(int descriptor, long offset, int size) throws UnprovedException {
        return map(0, size, PROT_READ | PROT_WRITE, 0, descriptor, offset);
    }

    /** A part of a file, mapped as the loader maps code. */
    static Memory code(int descriptor, long offset, int size) throws UnprovedException {
        return map(0, size, PROT_READ | PROT_EXEC, 0, descriptor, offset);
    }

    private static Memory map(long wish, int size, int access, int flags, int descriptor, long offset)
            throws UnprovedException {
        long address = NativeBridge.syscall(MMAP, wish, size, access, MAP_PRIVATE | flags, descriptor, offset);
        require(address, "mmap");
        return new Memory(address, size);
    }

    static byte[] read(long address, int size) {
        byte[] bytes = new byte[size];
        Platform.get().copy(address, bytes, 0, size);
        return bytes;
    }

    void write(long offset, byte[] bytes) {
        if (offset < 0 || offset + bytes.length > size) {
            throw new IndexOutOfBoundsException("offset " + offset + " in " + size + " bytes");
        }
        Platform.get().copy(bytes, 0, address + offset, bytes.length);
    }

    /** From here on it can be run, and not written. */
    void makeExecutable() throws UnprovedException {
        require(NativeBridge.syscall(MPROTECT, address, size, PROT_READ | PROT_EXEC, 0, 0, 0), "mprotect");
    }

    /**
     * Puts these pages in the place of those at an address, in one step: a thread that runs there meanwhile takes a page
     * fault, which waits for the end of this call.
     */
    void moveTo(long destination) throws UnprovedException {
        require(
                NativeBridge.syscall(MREMAP, address, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, destination, 0),
                "mremap");
    }

    void unmap() {
        NativeBridge.syscall(MUNMAP, address, size, 0, 0, 0, 0);
    }

    private static void require(long result, String syscall) throws UnprovedException {
        int errno = NativeBridge.errno(result);
        if (errno != 0) {
            throw new UnprovedException("the kernel refused " + syscall + " with error " + errno
                    + ". A security policy or a limit on memory mappings may forbid it");
        }
    }
}
