package dev.systally.tests.soak;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** A file of numbered records that remembers which writes returned, without allocating, and can then check itself. */
final class Ledger {
    static final int RECORD_BYTES = 4;

    private static final int MOST_RECORDS = 1 << 20;

    private final boolean[] returned = new boolean[MOST_RECORDS];
    private final byte[] bytes = new byte[RECORD_BYTES];
    private final Path file;
    private final OutputStream out;
    private int next;

    Ledger(String name) throws IOException {
        file = Path.of(name);
        out = new FileOutputStream(name);
    }

    void write() throws IOException {
        int number = next++;
        // A ByteBuffer would load a class when the stack overflows in it.
        for (int i = 0; i < RECORD_BYTES; i++) {
            bytes[i] = (byte) (number >>> (24 - 8 * i));
        }
        out.write(bytes);
        returned[number] = true;
    }

    void write(int records) throws IOException {
        for (int i = 0; i < records; i++) {
            write();
        }
    }

    /** Fails unless the file holds just the records whose write returned, once each and in order. */
    void closeAndCheck() throws IOException {
        out.close();
        IntBuffer expected = IntBuffer.wrap(
                IntStream.range(0, next).filter(number -> returned[number]).toArray());
        IntBuffer found = ByteBuffer.wrap(Files.readAllBytes(file)).asIntBuffer();
        if (!found.equals(expected)) {
            throw new IllegalStateException(file + " has " + found.limit() + " records for " + expected.limit()
                    + " writes that returned, of " + next + "; the first difference is at " + found.mismatch(expected));
        }
    }
}
