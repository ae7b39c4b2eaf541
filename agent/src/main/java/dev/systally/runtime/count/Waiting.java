package dev.systally.runtime.count;

import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Holds calls until their route is known. A thread takes the whole list, changes it and puts it back, so no thread ever
 * waits for another: one that finds the list gone starts its own, and the two are joined.
 */
public abstract class Waiting {
    private static final AtomicReferenceFieldUpdater<Waiting, @Nullable Tally> LIST =
            AtomicReferenceFieldUpdater.newUpdater(Waiting.class, Tally.class, "list");

    private volatile @Nullable Tally list;

    /** Adds one call, and returns how many links it looked at. */
    public final int hold(Target target, Syscall syscall, int slot, long bytes, long nanos, @Nullable Site site) {
        Tally head = take();
        Tally link = head;
        int links = 0;
        while (link != null && (link.target != target || link.syscall != syscall || link.slot != slot)) {
            link = link.next;
            links++;
        }
        if (link == null || (site != null && link.site != null)) {
            link = new Tally(target, syscall, slot, head);
            head = link;
        }
        link.calls++;
        link.bytes += bytes;
        link.nanos += nanos;
        if (site != null) {
            link.site = site;
        }
        putBack(head);
        return links;
    }

    private @Nullable Tally take() {
        return list == null ? null : LIST.getAndSet(this, null);
    }

    private void putBack(@Nullable Tally head) {
        while (head != null && !LIST.compareAndSet(this, null, head)) {
            Tally last = head;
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
    public final long takeFrom(Waiting other) {
        Tally head = other.take();
        long calls = 0;
        for (Tally link = head; link != null; link = link.next) {
            calls += link.calls;
        }
        putBack(head);
        return calls;
    }

    /** Counts all that is held under this route. */
    public final void release(Route route) {
        for (Tally link = take(); link != null; link = link.next) {
            Cell cell = Cells.of(route, link.target, link.syscall);
            cell.add(link.slot, link.calls);
            cell.add(Slots.BYTES, link.bytes);
            cell.add(Slots.NANOS, link.nanos);
            if (link.site != null) {
                cell.saw(link.site);
            }
        }
    }
}
