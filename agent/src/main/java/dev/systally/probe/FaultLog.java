package dev.systally.probe;

import dev.systally.runtime.jvm.Faults;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts what hooks and probes throw, tells of the first, and with {@code debug} prints each. */
final class FaultLog {
    private final Consumer<String> messages;
    private int lastRead = Faults.count;
    private long total;
    private String first = "";

    /** Takes the lines of the {@code debug} option. Null while that is off. */
    volatile @Nullable Consumer<String> debug;

    FaultLog(Consumer<String> messages) {
        this.messages = messages;
        Arrays.fill(Faults.RING, null);
    }

    /** Takes what the hooks have left in {@link Faults}. */
    synchronized void read() {
        int next = Faults.count;
        int kept = 0;
        for (int i = 0; i <= Faults.MASK; i++) {
            int place = (next + i) & Faults.MASK;
            Throwable thrown = Faults.RING[place];
            if (thrown != null) {
                Faults.RING[place] = null;
                kept++;
                tell(thrown);
            }
        }
        // Threads that race can set the number back.
        int more = Math.max(0, next - lastRead);
        lastRead = next;
        total += more;
        Consumer<String> lines = debug;
        if (lines != null && more > kept) {
            lines.accept((more - kept) + " more hook faults came too fast to be printed.");
        }
    }

    private void tell(Throwable thrown) {
        if (first.isEmpty()) {
            first = "a hook met " + describe(thrown) + ", so a call may have gone uncounted";
            messages.accept(first + ". Counting goes on.");
        }
        print(thrown);
    }

    /** Another's message may quote its input, which may be a client's. Ours and the JVM's name only code. */
    static String describe(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        boolean ours = frames.length > 0 && frames[0].getClassName().matches("dev\\.systally\\.(probe|runtime)\\..*");
        boolean jvms = thrown instanceof LinkageError || thrown instanceof VirtualMachineError;
        return ours || jvms ? thrown.toString() : thrown.getClass().getName();
    }

    /** For what an advice threw. Its probe fails, and tells of that. */
    synchronized void add(Throwable thrown) {
        total++;
        print(thrown);
    }

    private void print(Throwable thrown) {
        Consumer<String> lines = debug;
        if (lines != null) {
            StringWriter stack = new StringWriter().append("hook fault: ");
            thrown.printStackTrace(new PrintWriter(stack));
            for (String line : stack.toString().strip().split("\\R", -1)) {
                lines.accept(line.replace("\t", "    "));
            }
        }
    }

    synchronized long total() {
        return total;
    }

    /** Empty if there has been none. */
    synchronized String first() {
        return first;
    }
}
