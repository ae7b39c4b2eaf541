package dev.systally.runtime.tally;

import dev.systally.runtime.bridge.NativeBridge;
import dev.systally.runtime.jvm.Platform;

/**
 * The native table that libc's stubs count in. A thread takes a block at its first syscall, whether Java knows it or not.
 * Block 0 is none: it holds a bit for each other block, which says that it is taken.
 *
 * <p>The stubs and this class change a counter only with atomic additions, so no count is lost or taken twice.
 */
public final class Blocks {
    public static final int COUNT = 1 << 14;

    /** The block of all threads that have found no other free. */
    public static final int SHARED = COUNT - 1;

    /** Syscalls have numbers below this. */
    public static final int NUMBERS = 512;

    /** The number under which any higher one is counted. */
    public static final int UNKNOWN = NUMBERS - 1;

    /** The syscalls below this, among them read, write, pread and pwrite, have a second counter for small calls. */
    public static final int SIZED = 64;

    /** One page: the unit of most embedded databases. */
    public static final int SMALL_BYTES = 4096;

    /** A mark stands for eight counters. */
    public static final int GROUP_BITS = 3;

    static final int SLOTS = SIZED + NUMBERS;
    static final int GROUPS = SLOTS >> GROUP_BITS;

    // The parts of a block, by their offsets.

    /** The kernel's id of the thread, which it writes just after it has taken the block. */
    public static final int THREAD_ID = 0;

    /** A byte for each group of counters, which is 1 if any of them may hold a count. */
    public static final int MARKS = 8;

    /** Those of small calls by their numbers, then those of all other calls by theirs. */
    public static final int COUNTERS = 128;

    public static final int SIZE = COUNTERS + SLOTS * Long.BYTES;

    private static long table;
    private static long finder;

    private Blocks() {}

    /** Takes the table's address, and that of a function which returns the calling thread's block. */
    public static void lieAt(long tableAddress, long finderAddress) {
        table = tableAddress;
        finder = finderAddress;
    }

    /** For a virtual thread, that of its carrier. */
    public static int ofThisThread() {
        return (int) NativeBridge.call(finder, 0, 0, 0);
    }

    /** The first block from this one on that is taken. The shared one always is. */
    static int nextTaken(int from) {
        for (int block = from; block < SHARED; block = (block | (Long.SIZE - 1)) + 1) {
            long bits = Platform.get().getLong(wordOf(block)) >>> block;
            if (bits != 0) {
                return block + Long.numberOfTrailingZeros(bits);
            }
        }
        return Math.max(from, SHARED);
    }

    /** For a block whose thread has ended, and whose counts have been taken. */
    static void free(int block) {
        Platform.get().putLong(address(block) + THREAD_ID, 0);
        Platform.get().addToLong(wordOf(block), -(1L << block));
    }

    private static long wordOf(int block) {
        return table + (long) (block / Long.SIZE) * Long.BYTES;
    }

    public static int threadId(int block) {
        return (int) Platform.get().getLong(address(block) + THREAD_ID);
    }

    /** The calls of one syscall that have not been taken yet. */
    public static long peek(int block, int number) {
        return (number < SIZED ? inSlot(block, number) : 0) + inSlot(block, slotOf(number));
    }

    /** The slot of a call that is not small. */
    static int slotOf(int number) {
        return SIZED + number;
    }

    static int numberOf(int slot) {
        return slot < SIZED ? slot : slot - SIZED;
    }

    static long inSlot(int block, int slot) {
        return Platform.get().getLong(counter(block, slot));
    }

    /** One thread at a time may take from a block, and no more than it has seen there. */
    static void take(int block, int slot, long calls) {
        Platform.get().addToLong(counter(block, slot), -calls);
    }

    /** Does what a stub does. */
    static void count(int block, int number) {
        int slot = slotOf(number >= 0 && number < NUMBERS ? number : UNKNOWN);
        Platform.get().addToLong(counter(block, slot), 1);
        mark(block, slot);
    }

    static void mark(int block, int slot) {
        Platform.get().putByte(address(block) + MARKS + (slot >> GROUP_BITS), (byte) 1);
    }

    /**
     * Returns the marks of eight groups from this one on, a byte each, and clears them. A call that is counted after this
     * marks its group again, so the counters must be read after it.
     */
    static long takeMarks(int block, int group) {
        long at = address(block) + MARKS + group;
        long marks = Platform.get().getLong(at);
        if (marks != 0) {
            Platform.get().addToLong(at, -marks);
        }
        return marks;
    }

    private static long counter(int block, int slot) {
        return address(block) + COUNTERS + (long) slot * Long.BYTES;
    }

    private static long address(int block) {
        return table + (long) block * SIZE;
    }
}
