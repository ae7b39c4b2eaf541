package dev.systally.runtime.count;

import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The counters of one route, target and syscall. Any thread may add to its shared counters, and one that does so often
 * takes a {@link Lane}.
 */
public final class Cell {
    private static final int MAX_LANES_IN_ALL = 8192;
    private static final int MAX_LANES = 256;
    private static final int MAX_SITES = 6;
    private static final int MAX_CALL_PATHS = 12;

    private static final AtomicInteger LANES_IN_ALL = new AtomicInteger();
    private static final AtomicReferenceFieldUpdater<Cell, @Nullable Lane> LANES =
            AtomicReferenceFieldUpdater.newUpdater(Cell.class, Lane.class, "lanes");

    public final Route route;
    public final Target target;
    public final Syscall syscall;
    public final SamplePace pace = new SamplePace();

    private final AtomicLongArray shared = new AtomicLongArray(Outcomes.COUNT);
    private volatile @Nullable Lane lanes;
    private volatile SampledSite[] sites = new SampledSite[0];

    /** For one of {@link PrivateCells}: the cell that gets all that this one does. */
    private final @Nullable Cell mirror;

    /** One sample of each way to a site. Its frames are interned, so a way costs a list of references. */
    private volatile SampledSite[] callPaths = sites;

    private volatile long @Nullable [] samplesByCallPath;

    Cell(Route route, Target target, Syscall syscall, @Nullable Cell mirror) {
        this.mirror = mirror;
        this.route = route;
        this.target = target;
        this.syscall = syscall;
    }

    /** Adds to one of the shared counters. */
    public void add(int slot, long amount) {
        if (amount != 0) {
            shared.getAndAdd(slot, amount);
            if (mirror != null) {
                mirror.add(slot, amount);
            }
        }
    }

    /** A free lane or a new one; null past the caps, which keep memory from growing with threads. */
    @Nullable
    Lane claim(WeakReference<?> thread) {
        Lane first = lanes;
        int count = 0;
        for (Lane lane = first; lane != null; lane = lane.next) {
            if (lane.claim(thread)) {
                return lane;
            }
            count++;
        }
        if (mirror != null || count >= MAX_LANES || LANES_IN_ALL.get() >= MAX_LANES_IN_ALL) {
            return null;
        }
        Lane made = new Lane(this, first, thread);
        if (!LANES.compareAndSet(this, first, made)) {
            return null;
        }
        LANES_IN_ALL.incrementAndGet();
        return made;
    }

    /** Adds a sample, and keeps the example path that is looked up most. When the list is full, the site with the fewest samples makes room. */
    public void saw(SampledSite site) {
        sawCallPath(site);
        if (mirror != null) {
            mirror.saw(site);
        }
        SampledSite[] known = sites;
        int rarest = 0;
        for (int i = 0; i < known.length; i++) {
            if (known[i].frame.equals(site.frame)) {
                long samples = known[i].samples.incrementAndGet();
                if (site.lookups > known[i].lookups) {
                    site.samples.set(samples);
                    SampledSite[] changed = known.clone();
                    changed[i] = site;
                    sites = changed;
                }
                return;
            }
            rarest = known[i].samples.get() < known[rarest].samples.get() ? i : rarest;
        }
        SampledSite[] more = new SampledSite[Math.min(MAX_SITES, known.length + 1)];
        System.arraycopy(known, 0, more, 0, known.length);
        more[known.length < MAX_SITES ? known.length : rarest] = site;
        // A race here loses a sample, not a count.
        sites = more;
    }

    /** A race here loses a sample, or gives it to another way. */
    private void sawCallPath(SampledSite site) {
        SampledSite[] known = callPaths;
        long[] samples = samplesByCallPath;
        int place = 0;
        while (place < known.length && known[place].callPath != site.callPath) {
            place++;
        }
        if (place == MAX_CALL_PATHS) {
            return;
        }
        if (samples == null || place >= samples.length) {
            samples = samples == null ? new long[place + 1] : Arrays.copyOf(samples, place + 1);
            samplesByCallPath = samples;
        }
        samples[place]++;
        if (place == known.length) {
            SampledSite[] more = Arrays.copyOf(known, place + 1);
            more[place] = site;
            callPaths = more;
        }
    }

    /** The samples of each stack that led to a site. Those past the cap have the site alone, under "...". */
    public Map<List<String>, Long> stacksOf(SampledSite site) {
        SampledSite[] known = callPaths;
        long[] samples = samplesByCallPath;
        if (samples == null || known.length < 2) {
            return Map.of();
        }
        Map<List<String>, Long> stacks = new LinkedHashMap<>();
        long rest = site.samples.get();
        for (int i = 0; i < Math.min(known.length, samples.length); i++) {
            if (known[i].frame.equals(site.frame)) {
                stacks.put(known[i].stack, samples[i] + stacks.getOrDefault(known[i].stack, 0L));
                rest -= samples[i];
            }
        }
        if (rest > 0 && known.length == MAX_CALL_PATHS) {
            stacks.put(List.of(site.frame, "..."), rest);
        }
        return stacks.size() > 1 ? stacks : Map.of();
    }

    /** The counters, laid out as {@link Outcomes} says. */
    public long[] read() {
        long[] slots = new long[Outcomes.COUNT];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = shared.get(i);
        }
        for (Lane lane = lanes; lane != null; lane = lane.next) {
            for (int i = 0; i < slots.length; i++) {
                slots[i] += lane.counters[i];
            }
            slots[Outcomes.BYTES] += lane.bytes;
        }
        return slots;
    }

    public SampledSite[] sites() {
        return sites.clone();
    }

    /** A thread may still hold a lane whose key outlives a reset, such as the background's writes to stdout. */
    void retire() {
        for (Lane lane = lanes; lane != null; lane = lane.next) {
            lane.retire();
        }
    }

    static void reset() {
        LANES_IN_ALL.set(0);
    }
}
