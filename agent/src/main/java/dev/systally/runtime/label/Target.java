package dev.systally.runtime.label;

import dev.systally.collector.term.Kind;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Where calls go, under the label that users see. {@link Targets} makes one object for each. */
public final class Target {
    private static final AtomicInteger IDS = new AtomicInteger();

    public final Kind kind;
    public final String label;

    /** Set when the kind is {@link Kind#LOG}. */
    public final @Nullable Appender appender;

    /** Jars and class files are read on behalf of whichever line first needs a class, so no line is at fault for that. */
    public final boolean holdsClasses;

    public final int hash = IDS.incrementAndGet() * 0x9E3779B1;

    private volatile @Nullable String firstPath;
    private volatile boolean manyFiles;
    private volatile boolean unbatchable;
    private volatile boolean openedSynchronous;
    private volatile boolean openedPlain;

    Target(Kind kind, String label, @Nullable Appender appender) {
        this.kind = kind;
        this.label = label;
        this.appender = appender;
        this.holdsClasses = label.equals("*.jar") || label.equals("*.class");
    }

    /**
     * How many files the label has stood for: 0, 1, or 2 for any more. Its stars cannot tell, since they also hide the
     * name of a single file.
     */
    public int files() {
        return manyFiles ? 2 : firstPath == null ? 0 : 1;
    }

    /** Notes that it has been synced, mapped or locked, lingers, or is a device, so that no finding offers batching for it. */
    public void neverBatch() {
        if (!unbatchable) {
            unbatchable = true;
        }
    }

    public boolean isUnbatchable() {
        // A logger's way to the console has a target of its own.
        Target console = label.equals("stdout") ? Targets.STDOUT : label.equals("stderr") ? Targets.STDERR : this;
        return unbatchable || console.unbatchable;
    }

    /** Notes how it was opened for writing. */
    public void openedToWrite(boolean synchronous) {
        if (synchronous && !openedSynchronous) {
            openedSynchronous = true;
        } else if (!synchronous && !openedPlain) {
            openedPlain = true;
        }
    }

    /** Whether every write waits for the disk, as far as is known. */
    public boolean isSynchronous() {
        return openedSynchronous && !openedPlain;
    }

    Target openedAt(String path) {
        String first = firstPath;
        if (first == null) {
            firstPath = path;
        } else if (!manyFiles && !first.equals(path)) {
            manyFiles = true;
        }
        return this;
    }
}
