package dev.systally.runtime.hook;

import dev.systally.runtime.count.Outcomes;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.label.FileNames;

/** Works out the getdents calls behind readdir, which glibc serves from a buffer that it refills when empty. */
final class DirectoryReads {
    private static final int BUFFER = 32 * 1024;
    private static final int DOTS = 2 * recordSize(2);
    private static final int BITS = 10;

    // Open streams by the hash of their address, and how much of each buffer is used. A collision adds one getdents.
    private static final long[] STREAMS = new long[1 << BITS];
    private static final int[] USED = new int[1 << BITS];

    private DirectoryReads() {}

    /** A struct dirent64: 19 bytes, the name and its NUL, aligned to 8. */
    private static int recordSize(int nameLength) {
        return (19 + nameLength + 1 + 7) & ~7;
    }

    /** File.list, which reads a whole directory. */
    static void list(Call call) {
        Ledger.row(call);
        if (call.resultObject instanceof String[]) {
            FileNames.listed(call.own ? null : call.path());
            int used = DOTS;
            for (String name : (String[]) call.resultObject) {
                used = add(call, used, name.length());
            }
        }
    }

    /** One readdir on the stream whose address is at. It returns a name, or null at the end. */
    static void read(Call call) {
        int index = indexOf(call.at);
        if (STREAMS[index] != call.at) {
            STREAMS[index] = call.at;
            USED[index] = 0;
            Ledger.one(call, Syscall.GETDENTS, Outcomes.DONE);
        }
        if (call.resultObject instanceof byte[]) {
            USED[index] = add(call, USED[index], ((byte[]) call.resultObject).length);
        } else {
            Ledger.one(call, Syscall.GETDENTS, call.thrown == null ? Outcomes.DONE : Outcomes.FAILED);
        }
    }

    static void close(Call call) {
        STREAMS[indexOf(call.at)] = 0;
        Ledger.row(call);
    }

    private static int add(Call call, int used, int nameLength) {
        int size = recordSize(nameLength);
        if (used + size <= BUFFER) {
            return used + size;
        }
        Ledger.one(call, Syscall.GETDENTS, Outcomes.DONE);
        return size;
    }

    private static int indexOf(long address) {
        return (int) ((address * 0x9E3779B97F4A7C15L) >>> (64 - BITS));
    }
}
