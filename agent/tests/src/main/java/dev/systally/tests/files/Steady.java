package dev.systally.tests.files;

import com.sun.management.ThreadMXBean;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;

/** Writes rounds of small lines, each many batches long, and prints the fewest bytes that a round allocated. */
public final class Steady {
    static final int ROUNDS = 5;
    static final int LINES = 100_000;

    private Steady() {}

    public static void main(String[] arguments) throws IOException {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long self = Thread.currentThread().getId();
        byte[] line = Lines.line(12_345);
        long fewest = Long.MAX_VALUE;
        try (OutputStream out = new FileOutputStream("steady")) {
            for (int round = 0; round < ROUNDS; round++) {
                long first = threads.getThreadAllocatedBytes(self);
                long start = threads.getThreadAllocatedBytes(self);
                for (int i = 0; i < LINES; i++) {
                    out.write(line);
                }
                // On some JDKs asking allocates.
                fewest = Math.min(fewest, threads.getThreadAllocatedBytes(self) - start - (start - first));
            }
        }
        System.out.println(fewest);
    }
}
