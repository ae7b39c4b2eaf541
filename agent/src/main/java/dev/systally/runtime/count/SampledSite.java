package dev.systally.runtime.count;

import dev.systally.runtime.label.FileNames;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A line that calls came from. It holds text alone, so it keeps no class of the application alive. */
public final class SampledSite {
    /** Frames kept next to the syscall, and on either side of the site. */
    private static final int CONTEXT = 3;

    public final String frame;
    public final List<String> stack;
    public final boolean application;
    public final @Nullable String examplePath;
    public final AtomicLong samples = new AtomicLong(1);

    /** How often the example path had been looked up. It is set before any other thread sees the site. */
    public int lookups;

    private SampledSite(String frame, List<String> stack, boolean application, @Nullable String examplePath) {
        this.frame = frame;
        this.stack = stack;
        this.application = application;
        this.examplePath = examplePath == null ? null : FileNames.sampled(examplePath);
    }

    /** The first frame of the application's own code; else the first of a library; else the first of the JDK. */
    public static @Nullable SampledSite of(StackTraceElement[] frames, @Nullable String examplePath) {
        int top = 0;
        while (top < frames.length && CodeOwner.isAgent(frames[top].getClassName())) {
            top++;
        }
        int library = -1;
        for (int i = top; i < frames.length; i++) {
            String name = frames[i].getClassName();
            if (CodeOwner.isJdk(name) || CodeOwner.isAgent(name) || CodeOwner.isGenerated(name)) {
                continue;
            }
            if (!CodeOwner.isLibrary(name)) {
                return at(frames, top, i, true, examplePath);
            }
            library = library < 0 ? i : library;
        }
        return top == frames.length ? null : at(frames, top, Math.max(top, library), false, examplePath);
    }

    private static SampledSite at(
            StackTraceElement[] frames, int top, int site, boolean own, @Nullable String examplePath) {
        List<String> stack = new ArrayList<>();
        for (int i = top; i < frames.length && i <= site + CONTEXT; i++) {
            // A framework called the site by reflection, and the frames of that say nothing.
            if (i > site && frames[i].getClassName().startsWith("jdk.internal.reflect.")) {
                break;
            }
            if (i < top + CONTEXT || i >= site - CONTEXT) {
                stack.add(text(frames[i]));
            } else if (i == top + CONTEXT) {
                stack.add("...");
            }
        }
        return new SampledSite(text(frames[site]), stack, own, examplePath);
    }

    private static String text(StackTraceElement frame) {
        String file = frame.getFileName() == null ? "Unknown Source" : frame.getFileName();
        String line = frame.getLineNumber() < 0 ? "" : ":" + frame.getLineNumber();
        return frame.getClassName() + '.' + frame.getMethodName() + '(' + file + line + ')';
    }
}
