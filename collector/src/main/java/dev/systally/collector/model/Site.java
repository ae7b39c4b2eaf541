package dev.systally.collector.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A line of code that sampled calls came from. */
public final class Site {
    private final String frame;
    private final List<String> stack;
    private final boolean application;
    private final @Nullable String examplePath;
    private final long samples;
    private final Map<List<String>, Long> stacks;

    public Site(String frame, List<String> stack, boolean application, @Nullable String examplePath, long samples) {
        this(frame, stack, application, examplePath, samples, Map.of());
    }

    public Site(
            String frame,
            List<String> stack,
            boolean application,
            @Nullable String examplePath,
            long samples,
            Map<List<String>, Long> stacks) {
        this.stacks = stacks.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(stacks));
        this.frame = frame;
        this.stack = List.copyOf(stack);
        this.application = application;
        this.examplePath = examplePath;
        this.samples = samples;
    }

    /** Such as {@code com.acme.Export.write(Export.java:42)}. */
    public String frame() {
        return frame;
    }

    /** A short stack, innermost frame first. */
    public List<String> stack() {
        return stack;
    }

    /** Whether the frame is the application's own code rather than a library's. */
    public boolean application() {
        return application;
    }

    /** One path that was named here, for calls by path. */
    public @Nullable String examplePath() {
        return examplePath;
    }

    public long samples() {
        return samples;
    }

    /** Where several callers led here, each one's stack and its samples in the whole run; else empty. */
    public Map<List<String>, Long> stacks() {
        return stacks;
    }

    Site since(Site earlier) {
        return new Site(frame, stack, application, examplePath, Math.max(0, samples - earlier.samples), stacks);
    }
}
