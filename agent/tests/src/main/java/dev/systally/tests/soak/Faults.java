package dev.systally.tests.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Meets the fault that its argument names in the middle of writing a file. It checks that file, carries on with another,
 * and says "survived" on stderr.
 */
public final class Faults {
    static final int RECORDS = 5000;

    private static final int DEEPEST_FRAMES = 400;
    /** Few, because every allocation that fails costs a full collection. */
    private static final int WRITES_WITH_NO_HEAP = 20;

    @SuppressWarnings("UnusedVariable")
    private static Object @Nullable [] ballast;

    private Faults() {}

    public static void main(String[] args) throws IOException {
        Ledger during = new Ledger("during");
        switch (args[0]) {
            case "nothing":
                break;
            case "full-disk":
                fill(args[1]);
                break;
            case "no-descriptors":
                useUpDescriptors(during);
                break;
            case "no-memory":
                useUpMemory(during);
                break;
            case "no-stack":
                useUpStack(during);
                break;
            case "closed-stdout":
                printUntilRefused();
                break;
            default:
                throw new IllegalArgumentException("No such fault: " + args[0]);
        }
        during.write(RECORDS);
        during.closeAndCheck();

        Ledger after = new Ledger("after");
        after.write(RECORDS);
        after.closeAndCheck();
        System.err.println("survived");
        System.in.readAllBytes();
    }

    private static void fill(String file) {
        byte[] line = ("x".repeat(99) + "\n").getBytes(UTF_8);
        try (OutputStream log = new FileOutputStream(file)) {
            while (true) {
                log.write(line);
            }
        } catch (IOException e) {
            System.err.println("refused: " + e.getMessage());
        }
    }

    private static void useUpDescriptors(Ledger ledger) throws IOException {
        System.in.read();
        List<InputStream> open = new ArrayList<>();
        try {
            while (true) {
                open.add(new FileInputStream("during"));
            }
        } catch (FileNotFoundException e) {
            ledger.write(RECORDS);
            System.err.println("refused: " + e.getMessage());
            System.in.read();
        }
        for (InputStream in : open) {
            in.close();
        }
    }

    private static void useUpMemory(Ledger busy) throws IOException {
        busy.write(RECORDS);
        Ledger fresh = new Ledger("fresh");
        System.in.read();
        for (int size = 1 << 16; size > 0; size /= 16) {
            try {
                while (true) {
                    Object[] link = new Object[size];
                    link[0] = ballast;
                    ballast = link;
                }
            } catch (OutOfMemoryError e) {
                // Smaller pieces fill what is left.
            }
        }
        int refused = 0;
        for (int i = 0; i < WRITES_WITH_NO_HEAP; i++) {
            try {
                (i % 2 == 0 ? busy : fresh).write();
            } catch (OutOfMemoryError e) {
                refused++;
            }
        }
        ballast = null;
        fresh.closeAndCheck();
        System.err.println("refused: " + refused + " writes");
    }

    private static void useUpStack(Ledger ledger) throws IOException {
        // The first descent meets a file that has never been written, and the second a busy one.
        descend(ledger);
        ledger.write(RECORDS);
        System.err.println("refused: stack, at a depth of " + descend(ledger));
    }

    /** Writes in each of the deepest frames, so that the stack runs out at every step on the way to the kernel. */
    @SuppressWarnings("InfiniteRecursion")
    private static int descend(Ledger ledger) throws IOException {
        int below = 0;
        try {
            below = descend(ledger);
            if (below < DEEPEST_FRAMES) {
                ledger.write();
            }
        } catch (StackOverflowError e) {
            // The frame above tries again with a little more room.
        }
        return below + 1;
    }

    private static void printUntilRefused() {
        for (int line = 0; !System.out.checkError(); line++) {
            System.out.println("line " + line);
        }
        System.err.println("refused: stdout");
    }
}
