package dev.systally.probe;

import dev.systally.runtime.Faults;
import java.util.Arrays;
import java.util.function.Consumer;

/** Takes what the hooks left in {@link Faults}, and tells of the first. */
final class FaultLog {
    private final Consumer<String> messages;
    private String first = "";

    FaultLog(Consumer<String> messages) {
        this.messages = messages;
        Arrays.fill(Faults.RING, null);
    }

    synchronized void read() {
        int oldest = Faults.count;
        for (int i = 0; i <= Faults.MASK; i++) {
            int place = (oldest + i) & Faults.MASK;
            Throwable thrown = Faults.RING[place];
            if (thrown != null) {
                Faults.RING[place] = null;
                tell(thrown);
            }
        }
    }

    private void tell(Throwable thrown) {
        if (first.isEmpty()) {
            first = "a hook met " + thrown + ", so a call may have gone uncounted";
            messages.accept(first + ". Counting goes on.");
        }
    }

    /** Empty if there has been none. */
    synchronized String first() {
        return first;
    }
}
