package dev.systally.collector.model;

/** A logging appender. Its writes and bytes are those of the write flows that carry its id. */
public final class AppenderStats {
    private final AppenderId id;
    private final long events;

    public AppenderStats(AppenderId id, long events) {
        this.id = id;
        this.events = events;
    }

    public AppenderId id() {
        return id;
    }

    public long events() {
        return events;
    }

    public AppenderStats(String framework, String name, long events) {
        this(new AppenderId(framework, name), events);
    }

    public String framework() {
        return id.framework();
    }

    public String name() {
        return id.name();
    }

    AppenderStats since(AppenderStats earlier) {
        return new AppenderStats(id, Math.max(0, events - earlier.events));
    }
}
