package dev.systally.libc;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.SortedMap;

/**
 * An {@code .eh_frame} section for the stubs. Without one, {@code pthread_cancel} cannot unwind a thread that it finds in
 * a stub, and skips its clean-up handlers.
 *
 * <p>A stub changes neither the stack nor a register that libc needs. So it is described as if it were a signal handler
 * with no frame, which has interrupted libc at the instruction that it stands for. libc's own table does the rest.
 */
final class UnwindTable {
    private static final byte DW_CFA_ADVANCE_LOC2 = 0x03;
    private static final byte DW_CFA_DEF_CFA = 0x0c;
    private static final byte DW_CFA_VAL_EXPRESSION = 0x16;
    private static final byte DW_OP_CONST8U = 0x0e;
    private static final byte RSP = 7;
    private static final byte RETURN_ADDRESS = 16;
    private static final byte MINUS_EIGHT = 0x78;
    private static final int MOST_ENTRY_BYTES = 512;

    private final ByteArrayOutputStream table = new ByteArrayOutputStream();

    /** Begins with the entry that all others refer to. */
    UnwindTable() {
        ByteBuffer common = newEntry().putInt(0);
        // Version 1. With S, the return address is that of an instruction still to run, and not one after a call.
        common.put(new byte[] {1, 'z', 'S', 0});
        // The factors for code and for data, the column of the return address, and no augmentation data.
        common.put(new byte[] {1, MINUS_EIGHT, RETURN_ADDRESS, 0});
        common.put(new byte[] {DW_CFA_DEF_CFA, RSP, 0});
        append(common);
    }

    /** From each key on, the stub stands for the address in libc that is its value. */
    void add(MachineCode stub, SortedMap<Long, Long> origins) {
        // The distance back to the common entry, the stub's range, and no augmentation data.
        ByteBuffer entry = newEntry().putInt(table.size() + Integer.BYTES);
        entry.putLong(stub.address).putLong(stub.bytes.length).put((byte) 0);
        long reached = stub.address;
        for (Map.Entry<Long, Long> origin : origins.entrySet()) {
            entry.put(DW_CFA_ADVANCE_LOC2).putShort((short) (origin.getKey() - reached));
            entry.put(new byte[] {DW_CFA_VAL_EXPRESSION, RETURN_ADDRESS, 1 + Long.BYTES, DW_OP_CONST8U});
            entry.putLong(origin.getValue());
            reached = origin.getKey();
        }
        append(entry);
    }

    private static ByteBuffer newEntry() {
        return ByteBuffer.allocate(MOST_ENTRY_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .position(Integer.BYTES);
    }

    /** An entry begins with its length, and is padded with zeros, which do nothing. */
    private void append(ByteBuffer entry) {
        int size = (entry.position() + Long.BYTES - 1) & -Long.BYTES;
        byte[] bytes = new byte[size];
        entry.putInt(0, size - Integer.BYTES).rewind().get(bytes);
        table.writeBytes(bytes);
    }

    /** An entry of no length ends it. */
    byte[] toBytes() {
        return ByteBuffer.allocate(table.size() + Integer.BYTES)
                .put(table.toByteArray())
                .array();
    }
}
