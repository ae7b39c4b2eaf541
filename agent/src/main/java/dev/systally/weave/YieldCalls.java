package dev.systally.weave;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Points a class's calls of {@code Thread.yield} at the gate. Up to JDK 18 that method is a public native, so any class
 * may hold a call site. Only the constant pool changes, which is safe in code from any compiler, and every class that
 * loads can be searched: ASM would take several times as long, and refuse a class file that is newer than itself.
 */
public final class YieldCalls {
    private static final int UTF8 = 1;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int FIRST_CONSTANT = 10;
    private static final int MOST_CONSTANTS = 0xFFFF;

    private final byte[] bytes;

    /** Where each constant starts. The first place, which no constant has, holds the end of the pool. */
    private final int[] starts;

    private YieldCalls(byte[] bytes) {
        this.bytes = bytes;
        starts = ConstantPool.starts(bytes);
    }

    /** The new class file, or null if this one has no such call. */
    public static byte @Nullable [] redirect(byte[] classFile) {
        try {
            YieldCalls pool = new YieldCalls(classFile);
            int method = pool.find();
            return method < 0 || pool.starts.length + 2 > MOST_CONSTANTS ? null : pool.pointAtGate(method);
        } catch (IndexOutOfBoundsException malformed) {
            // The JVM will say so.
            return null;
        }
    }

    private int find() {
        for (int i = 1; i < starts.length; i++) {
            int at = starts[i];
            if (at > 0 && bytes[at] == METHOD) {
                int nameAndType = follow(at + 3);
                if (spells(follow(nameAndType + 1), "yield")
                        && spells(follow(nameAndType + 3), "()V")
                        && spells(follow(follow(at + 1) + 1), "java/lang/Thread")) {
                    return at;
                }
            }
        }
        return -1;
    }

    /** Where the constant starts whose index is at this place. */
    private int follow(int at) {
        return starts[ConstantPool.shortAt(bytes, at)];
    }

    private boolean spells(int at, String text) {
        return ConstantPool.shortAt(bytes, at + 1) == text.length()
                && bytes[at + 3] == text.charAt(0)
                && text.equals(new String(bytes, at + 3, text.length(), StandardCharsets.ISO_8859_1));
    }

    /** Adds the gate's name and class at the pool's end, where no index moves. */
    private byte[] pointAtGate(int method) {
        byte[] gate = GateAlias.NAME.getBytes(StandardCharsets.ISO_8859_1);
        int end = starts[0];
        return ByteBuffer.allocate(bytes.length + gate.length + 6)
                .put(bytes, 0, end)
                .put((byte) UTF8)
                .putShort((short) gate.length)
                .put(gate)
                .put((byte) CLASS)
                .putShort((short) starts.length)
                .put(bytes, end, bytes.length - end)
                .putShort(FIRST_CONSTANT - 2, (short) (starts.length + 2))
                .putShort(method + 1, (short) (starts.length + 1))
                .array();
    }
}
