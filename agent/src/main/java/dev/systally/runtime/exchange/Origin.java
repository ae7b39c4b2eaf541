package dev.systally.runtime.exchange;

import dev.systally.runtime.count.SampledSite;
import org.jspecify.annotations.Nullable;

/** One moment at which a line asked for something. It travels with the work, to the exchanges that follow. */
public final class Origin {
    public final SampledSite site;

    /** Outside requests, how many exchanges it stands for. */
    public long weight;

    /** Whether an exchange has been counted for it. A login or a redirect makes several, and is no loop. */
    boolean used;

    /**
     * Two bits for the call path of this and of each origin that led to it. A callback's stack does not say who set it up,
     * and this does. Being a set, it stops changing after one lap of a loop of callbacks.
     */
    final long lineage;

    private Origin(SampledSite site, @Nullable Origin parent) {
        this.site = site;
        this.lineage = (parent == null ? 0 : parent.lineage) | (1L << site.callPath) | (1L << (site.callPath >>> 6));
    }

    public static @Nullable Origin of(StackTraceElement[] stack, @Nullable Origin parent) {
        SampledSite site = SampledSite.of(stack, null);
        return site == null ? null : new Origin(site, parent);
    }

    boolean repeats(Origin other) {
        return site.callPath == other.site.callPath && lineage == other.lineage;
    }
}
