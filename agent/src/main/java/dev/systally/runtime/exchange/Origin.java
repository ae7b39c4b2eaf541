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

    public Origin(SampledSite site) {
        this.site = site;
    }

    public static @Nullable Origin of(StackTraceElement[] stack) {
        SampledSite site = SampledSite.of(stack, null);
        return site == null ? null : new Origin(site);
    }
}
