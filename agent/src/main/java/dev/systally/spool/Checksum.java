package dev.systally.spool;

import static dev.systally.runtime.cure.write.SpoolFormat.CHECKSUM_MODULUS;

/** The spool's checksum, computed the plain way. The writer folds the same sum into its copy loop. */
final class Checksum {
    private Checksum() {}

    static int of(byte[] bytes, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += (bytes[i] & 0xffL) << (8 * ((i - from) & 3));
        }
        return (int) (sum % CHECKSUM_MODULUS);
    }

    /** All ones and zero are the same sum, and the writer may store either. */
    static boolean matches(int stored, byte[] bytes, int from, int to) {
        return (stored == -1 ? 0 : stored) == of(bytes, from, to);
    }
}
