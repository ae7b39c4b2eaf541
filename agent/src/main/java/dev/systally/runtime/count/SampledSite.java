package dev.systally.runtime.count;

import dev.systally.runtime.label.FileNames;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A line that calls came from. It holds text alone, so it keeps no class of the application alive. */
public final class SampledSite {
    /** Whether stacks are sampled. */
    public static volatile boolean isOn = true;

    public final String frame;
    public final List<String> stack;
    public final boolean application;

    /** A hash that is the same for each turn of a loop. */
    public final int callPath;

    public final @Nullable String examplePath;
    public final AtomicLong samples = new AtomicLong(1);

    /** How often the example path had been looked up. It is set before any other thread sees the site. */
    public int lookups;

    private SampledSite(Frames frames, @Nullable String examplePath) {
        this.frame = frames.site();
        this.stack = frames.kept();
        this.application = frames.isApplications();
        this.callPath = frames.callPath();
        this.examplePath = examplePath == null ? null : FileNames.sampled(examplePath);
    }

    /** The first frame of the application's that does more than pass the call on; else a library's; else the JDK's. */
    public static @Nullable SampledSite of(StackTraceElement[] stack, @Nullable String examplePath) {
        Frames frames = new Frames(stack);
        return frames.isEmpty() ? null : new SampledSite(frames, examplePath);
    }

    /** Whether the application has a line inside the innermost call of a method with this name. */
    public static boolean hasApplicationInside(StackTraceElement[] stack, String method) {
        int entry = 0;
        while (entry < stack.length && !isEntry(stack[entry], method)) {
            entry++;
        }
        Frames inside = new Frames(Arrays.copyOf(stack, entry));
        return !inside.isEmpty() && inside.isApplications();
    }

    private static boolean isEntry(StackTraceElement frame, String method) {
        String owner = frame.getClassName();
        return frame.getMethodName().equals(method)
                && (CodeOwner.isLibrary(owner) || owner.startsWith("java.util.concurrent.CompletableFuture$"));
    }

    /** A frame for a method that is to blame and is not on the stack, such as the getter of a lazy property. */
    public static StackTraceElement frameOf(String className, String method) {
        String file = className.substring(className.lastIndexOf('.') + 1);
        return new StackTraceElement(className, method, Relays.outerClassOf(file) + ".java", -1);
    }
}
