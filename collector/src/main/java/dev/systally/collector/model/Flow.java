package dev.systally.collector.model;

import dev.systally.collector.term.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls of one syscall that one route made on one target. */
public final class Flow {
    private static final Set<String> NOT_IO = Set.of("clone", "vfork", "sched_yield");

    private final RouteId route;
    private final String target;
    private final Kind kind;
    private final String syscall;
    private final @Nullable AppenderId appender;
    private final @Nullable Direction direction;
    private final long calls;
    private final long bytes;
    private final long wouldBlock;
    private final long failed;
    private final long empty;
    private final long repeats;
    private final long queries;
    private final long watched;
    private final long followed;
    private final long byFirstRequest;
    private final long nanos;
    private final long files;
    private final boolean unbatchable;
    private final boolean synchronous;
    private final Buckets sizes;
    private final List<Site> sites;

    private Flow(Builder builder) {
        route = builder.route;
        target = builder.target;
        kind = builder.kind;
        syscall = builder.syscall;
        appender = builder.appender;
        direction = builder.direction;
        calls = builder.calls;
        bytes = builder.bytes;
        wouldBlock = builder.wouldBlock;
        failed = builder.failed;
        empty = builder.empty;
        repeats = builder.repeats;
        queries = builder.queries;
        watched = builder.watched;
        followed = builder.followed;
        byFirstRequest = builder.byFirstRequest;
        nanos = builder.nanos;
        files = builder.files;
        unbatchable = builder.unbatchable;
        synchronous = builder.synchronous;
        sizes = builder.sizes;
        sites = List.copyOf(builder.sites);
    }

    public static Builder builder(RouteId route, String target, Kind kind, String syscall) {
        return new Builder(route, target, kind, syscall);
    }

    public RouteId route() {
        return route;
    }

    /** The target's label; empty when the call has none, as with stat by path or epoll_wait. */
    public String target() {
        return target;
    }

    public Kind kind() {
        return kind;
    }

    public String syscall() {
        return syscall;
    }

    /** Whether the syscall is one for files, sockets or the like, and not for threads, processes or memory. */
    public boolean isIo() {
        return kind != Kind.SYSTEM && !NOT_IO.contains(syscall);
    }

    public @Nullable AppenderId appender() {
        return appender;
    }

    /** Null for a syscall that carries no bytes. */
    public @Nullable Direction direction() {
        return direction;
    }

    /** Every call, failed and would-block ones included. */
    public long calls() {
        return calls;
    }

    public long bytes() {
        return bytes;
    }

    public long wouldBlock() {
        return wouldBlock;
    }

    public long failed() {
        return failed;
    }

    /** Polls and waits that returned nothing. */
    public long empty() {
        return empty;
    }

    /**
     * Calls that went over old ground: a lookup or an open of a path that the process had not changed since the last, a
     * seek within the 8 KiB of the one before, or the start of a thread after another had ended.
     */
    public long repeats() {
        return repeats;
    }

    /** Calls of stat or seek that only asked an open descriptor for its size or position. */
    public long queries() {
        return queries;
    }

    /** The writes to a socket that were picked at random, to see what came next. */
    public long watched() {
        return watched;
    }

    /** Those of them whose thread wrote to the same socket again at once. */
    public long followed() {
        return followed;
    }

    /** The calls that the route's first request made; 0 where that is not known, or it made few. */
    public long byFirstRequest() {
        return byFirstRequest;
    }

    /** Time in these calls, estimated from samples; 0 if none was timed. */
    public long nanos() {
        return nanos;
    }

    /** How many files the target has stood for: 1, 2 for any more, or 0 where that is not known. */
    public long files() {
        return files;
    }

    /** Whether the target has been seen to be one that batching leaves alone: synced, mapped, locked, lingering, or a device. */
    public boolean unbatchable() {
        return unbatchable;
    }

    /** Whether these are writes that each wait for the disk, because of how their file was opened. */
    public boolean synchronous() {
        return synchronous;
    }

    /** Sizes of the successful reads and writes, with the bounds of {@link Buckets#CALL_SIZES}. */
    public Buckets sizes() {
        return sizes;
    }

    public List<Site> sites() {
        return sites;
    }

    /** What tells this flow from every other in a snapshot. */
    Object key() {
        return Arrays.<@Nullable Object>asList(route, target, kind, syscall, appender, direction);
    }

    Flow since(Flow earlier) {
        return builder(route, target, kind, syscall)
                .appender(appender)
                .direction(direction)
                .calls(Math.max(0, calls - earlier.calls))
                .bytes(Math.max(0, bytes - earlier.bytes))
                .wouldBlock(Math.max(0, wouldBlock - earlier.wouldBlock))
                .failed(Math.max(0, failed - earlier.failed))
                .empty(Math.max(0, empty - earlier.empty))
                .repeats(Math.max(0, repeats - earlier.repeats))
                .queries(Math.max(0, queries - earlier.queries))
                .pace(Math.max(0, watched - earlier.watched), Math.max(0, followed - earlier.followed))
                .byFirstRequest(Math.min(
                        Math.max(0, byFirstRequest - earlier.byFirstRequest), Math.max(0, calls - earlier.calls)))
                // The estimate is a mean times the calls, and the mean moves, so a difference could be negative.
                .nanos(calls == 0 ? 0 : (long) ((double) nanos / calls * Math.max(0, calls - earlier.calls)))
                .files(files)
                .unbatchable(unbatchable)
                .synchronous(synchronous)
                .sizes(sizes.since(earlier.sizes))
                .sites(sitesSince(earlier))
                .build();
    }

    // Sampling is sparse: a window with calls but no sample of its own is best explained by the older samples.
    private List<Site> sitesSince(Flow earlier) {
        List<Site> recent = new ArrayList<>();
        for (Site site : sites) {
            Site change = site;
            for (Site before : earlier.sites) {
                if (before.frame().equals(site.frame())) {
                    change = site.since(before);
                }
            }
            if (change.samples() > 0) {
                recent.add(change);
            }
        }
        return recent.isEmpty() ? sites : recent;
    }

    /** Collects the parts of a flow. */
    public static final class Builder {
        private final RouteId route;
        private final String target;
        private final Kind kind;
        private final String syscall;
        private @Nullable AppenderId appender;
        private @Nullable Direction direction;
        private long calls;
        private long bytes;
        private long wouldBlock;
        private long failed;
        private long empty;
        private long repeats;
        private long queries;
        private long watched;
        private long followed;
        private long byFirstRequest;
        private long nanos;
        private long files;
        private boolean unbatchable;
        private boolean synchronous;
        private Buckets sizes = Buckets.CALL_SIZES;
        private List<Site> sites = List.of();

        private Builder(RouteId route, String target, Kind kind, String syscall) {
            this.route = route;
            this.target = target;
            this.kind = kind;
            this.syscall = syscall;
        }

        public Builder appender(@Nullable AppenderId value) {
            appender = value;
            return this;
        }

        public Builder direction(@Nullable Direction value) {
            direction = value;
            return this;
        }

        public Builder calls(long value) {
            calls = value;
            return this;
        }

        public Builder bytes(long value) {
            bytes = value;
            return this;
        }

        public Builder wouldBlock(long value) {
            wouldBlock = value;
            return this;
        }

        public Builder failed(long value) {
            failed = value;
            return this;
        }

        public Builder empty(long value) {
            empty = value;
            return this;
        }

        public Builder repeats(long value) {
            repeats = value;
            return this;
        }

        public Builder queries(long value) {
            queries = value;
            return this;
        }

        public Builder pace(long watchedWrites, long followedWrites) {
            watched = watchedWrites;
            followed = followedWrites;
            return this;
        }

        public Builder byFirstRequest(long value) {
            byFirstRequest = value;
            return this;
        }

        public Builder nanos(long value) {
            nanos = value;
            return this;
        }

        public Builder files(long value) {
            files = value;
            return this;
        }

        public Builder unbatchable(boolean value) {
            unbatchable = value;
            return this;
        }

        public Builder synchronous(boolean value) {
            synchronous = value;
            return this;
        }

        public Builder sizes(Buckets value) {
            sizes = value;
            return this;
        }

        public Builder sites(List<Site> value) {
            sites = value;
            return this;
        }

        public Flow build() {
            return new Flow(this);
        }
    }
}
