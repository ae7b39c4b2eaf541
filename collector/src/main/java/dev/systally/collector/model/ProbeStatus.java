package dev.systally.collector.model;

/** One thing that the agent instruments. */
public final class ProbeStatus {
    private final String name;
    private final ProbeState state;
    private final String detail;

    public ProbeStatus(String name, ProbeState state, String detail) {
        this.name = name;
        this.state = state;
        this.detail = detail;
    }

    public String name() {
        return name;
    }

    public ProbeState state() {
        return state;
    }

    /** Why it is in that state; may be empty. */
    public String detail() {
        return detail;
    }
}
