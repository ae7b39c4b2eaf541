package dev.systally.runtime.count;

import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Holds calls until their route is known. A thread takes the whole list, changes it and puts it back, so no thread ever
 * waits for another: one that finds the list gone starts its own, and the two are joined.
 */
public abstract class UnroutedCalls {
    private static final AtomicReferenceFieldUpdater<UnroutedCalls, @Nullable UnroutedTally> LIST =
            AtomicReferenceFieldUpdater.newUpdater(UnroutedCalls.class, UnroutedTally.class, "list");

    private volatile @Nullable UnroutedTally list;

    /** Adds one call, and returns how many links it looked at. */
    public final int hold(
            Target target, Syscall syscall, int slot, long bytes, long nanos, @Nullable SampledSite site) {
        return hold(target, syscall, slot, 1, bytes, nanos, site);
    }

    /** Adds calls of which nothing is known but their number, which may be 0 if there is a site. */
    public final void holdMany(Target target, Syscall syscall, long calls, @Nullable SampledSite site) {
        hold(target, syscall, Outcomes.DONE, calls, 0, 0, site);
    }

    private int hold(
            Target target, Syscall syscall, int slot, long calls, long bytes, long nanos, @Nullable SampledSite site) {
        UnroutedTally head = take();
        UnroutedTally link = head;
        int links = 0;
        while (link != null && (link.target != target || link.syscall != syscall || link.slot != slot)) {
            link = link.next;
            links++;
        }
        if (link == null || (site != null && link.site != null)) {
            link = new UnroutedTally(target, syscall, slot, head);
            head = link;
        }
        link.calls += calls;
        link.bytes += bytes;
        link.nanos += nanos;
        if (site != null) {
            link.site = site;
        }
        putBack(head);
        return links;
    }

    private @Nullable UnroutedTally take() {
        return list == null ? null : LIST.getAndSet(this, null);
    }

    private void putBack(@Nullable UnroutedTally head) {
        while (head != null && !LIST.compareAndSet(this, null, head)) {
            UnroutedTally last = head;
            while (last.next != null) {
                last = last.next;
            }
            last.next = LIST.getAndSet(this, null);
        }
    }

    public final boolean holdsCalls() {
        return list != null;
    }

    /** Takes over what another holds, and returns the number of calls in it. */
    public final long takeFrom(UnroutedCalls other) {
        UnroutedTally head = other.take();
        long calls = 0;
        for (UnroutedTally link = head; link != null; link = link.next) {
            calls += link.calls;
        }
        putBack(head);
        return calls;
    }

    /** Counts all that is held under this route. */
    public final void release(Route route) {
        for (UnroutedTally link = take(); link != null; link = link.next) {
            Cell cell = Cells.of(route, link.target, link.syscall);
            cell.add(link.slot, link.calls);
            cell.add(Outcomes.BYTES, link.bytes);
            cell.add(Outcomes.NANOS, link.nanos);
            if (link.site != null) {
                cell.saw(link.site);
            }
        }
    }
}
