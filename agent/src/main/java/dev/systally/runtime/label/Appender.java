package dev.systally.runtime.label;

import dev.systally.collector.term.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A logging appender: its events, and the targets that it writes to. */
public final class Appender {
    private static final int MAX_APPENDERS = 64;
    private static final int MAX_TARGETS = 8;
    private static final int LONGEST_NAME = 100;
    private static final ConcurrentHashMap<String, Appender> ALL = new ConcurrentHashMap<>();

    public final String framework;
    public final String name;
    public final AtomicLong events = new AtomicLong();

    /** Whether it is known to come from the logger's configuration, and so does the name of its file. */
    public volatile boolean configured;

    private final ConcurrentHashMap<String, Target> targets = new ConcurrentHashMap<>();

    private Appender(String framework, String name) {
        this.framework = framework;
        this.name = name;
    }

    /** The one object for this name. It builds a key, so a probe should remember the answer. */
    public static Appender of(String framework, String name) {
        String shown = Routes.shorten(name, LONGEST_NAME);
        if (ALL.size() >= MAX_APPENDERS && !ALL.containsKey(framework + ' ' + shown)) {
            shown = "(other)";
        }
        Appender made = new Appender(framework, shown);
        Appender known = ALL.putIfAbsent(framework + ' ' + shown, made);
        return known == null ? made : known;
    }

    public static List<Appender> all() {
        return new ArrayList<>(ALL.values());
    }

    /** The same place as {@code plain}, as this appender's output. */
    public Target output(Target plain, @Nullable String path) {
        String own = configured && plain.kind == Kind.FILE && path != null ? FileNames.learnPath(path) : plain.label;
        Target known = targets.get(own);
        if (known != null) {
            return known;
        }
        String label = targets.size() < MAX_TARGETS ? own : Targets.other(Kind.LOG).label;
        if (!targets.containsKey(label)) {
            targets.putIfAbsent(label, new Target(Kind.LOG, label, this));
        }
        return targets.getOrDefault(label, Targets.other(Kind.LOG));
    }

    public static void reset() {
        ALL.clear();
    }
}
