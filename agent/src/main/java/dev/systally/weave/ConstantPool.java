package dev.systally.weave;

/** Walks the constant pool of a class file of any version. A malformed one throws IndexOutOfBoundsException. */
public final class ConstantPool {
    private static final int UTF8 = 1;
    private static final int FIRST_CONSTANT = 10;

    /** The size of a constant by its tag, the tag included. Text has its length on top. */
    private static final int[] SIZES = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};

    private ConstantPool() {}

    /** Where each constant starts, by its index, or 0 for the second place of a long or a double. Index 0 has the end. */
    public static int[] starts(byte[] classFile) {
        int[] starts = new int[shortAt(classFile, FIRST_CONSTANT - 2)];
        int at = FIRST_CONSTANT;
        for (int i = 1; i < starts.length; i++) {
            int tag = classFile[at];
            starts[i] = at;
            at += SIZES[tag] + (tag == UTF8 ? shortAt(classFile, at + 1) : 0);
            i += SIZES[tag] == 9 ? 1 : 0;
        }
        starts[0] = at;
        return starts;
    }

    public static int shortAt(byte[] bytes, int at) {
        return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
    }
}
