package dev.systally.runtime.request;

import dev.systally.runtime.count.Cells;
import dev.systally.runtime.count.UnroutedCalls;
import dev.systally.runtime.exchange.Exchanges;
import dev.systally.runtime.exchange.Origin;
import dev.systally.runtime.exchange.PrivateRoute;
import dev.systally.runtime.label.Clients;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One request, message or job. A call belongs to it when made on its connection, or by a thread whose {@link ThreadState#request} it is.
 * Until its route is settled it holds its calls; from then on, even just after its end, they go straight to the route.
 */
public class Request extends UnroutedCalls {
    /** A request that is still unnamed after this long, or that holds this much, goes by what is known. */
    private static final long LONGEST_WAIT_NANOS = 10_000_000_000L;

    /** Work that goes on for this long after the end is taken for a loop that the request happened to start. */
    static final long LONGEST_AFTERLIFE_NANOS = 300_000_000_000L;

    private static final int MOST_LINKS = 128;

    private static final AtomicLongFieldUpdater<Request> CALLS =
            AtomicLongFieldUpdater.newUpdater(Request.class, "calls");
    private static final AtomicIntegerFieldUpdater<Request> ENDED =
            AtomicIntegerFieldUpdater.newUpdater(Request.class, "ended");
    private static final AtomicReferenceFieldUpdater<Request, @Nullable Route> ROUTE =
            AtomicReferenceFieldUpdater.newUpdater(Request.class, Route.class, "route");

    private static final AtomicReferenceFieldUpdater<Request, @Nullable Exchanges> EXCHANGES =
            AtomicReferenceFieldUpdater.newUpdater(Request.class, Exchanges.class, "exchanges");

    /** Whether a server is tapped, so that calls on an accepted connection should wait for their request. */
    public static volatile boolean expected;

    /** Set while a cure is on. */
    public static volatile @Nullable Listener atEnd;

    /** Runs on the thread that ends a request, while calls still count for it. */
    public interface Listener {
        void ending(Request request);
    }

    /** The test that it is for, or may prove to be for. It is set before the route is settled. */
    public @Nullable Watch watch;

    /** Whether a test made it up, with no server. */
    public boolean mocked;

    /** The thread that began the request counts without an atomic instruction. Its calls happen before the end. */
    private final ThreadState beginner = ThreadState.current();

    private long beginnersCalls;
    private volatile long calls;
    private volatile int ended;
    private volatile @Nullable Route route;
    private volatile @Nullable Exchanges exchanges;
    private volatile @Nullable RequestCarrier connection;

    /** Written before {@link #ended}, and read after it. */
    long afterlifeEnds;

    private long firstChecked;

    /** Whether it has given a task to another thread. */
    private boolean handedOver;

    /** Changed only by {@link Probation}, which has it while it holds the calls that come after its end. */
    volatile int probation;

    /** Begins one whose route is known. */
    public Request(Route route) {
        this();
        this.route = own(route);
    }

    /** Begins one that is to be {@link #settle settled} later. */
    protected Request() {
        Clients.hear();
        Request outer = Watch.any == null ? null : beginner.request();
        Watch inherited = outer == null ? null : outer.watch;
        if (inherited != null) {
            watch = inherited;
            inherited.began(this);
        }
    }

    /** For a {@link Sequel}. */
    Request(Request ended) {
        this.route = ended.route;
        this.watch = ended.watch;
        this.mocked = ended.mocked;
        this.afterlifeEnds = ended.afterlifeEnds;
        this.ended = 1;
    }

    /** Takes the reads that waited on the connection, and all calls on it until the end. */
    protected final void take(RequestCarrier accepted) {
        Watch any = Watch.any;
        if (any != null) {
            watch = any.arrived(this, accepted);
        }
        connection = accepted;
        accepted.request = this;
        accepted.heldCalls = 0;
        accepted.heldSince = 0;
        count(ThreadState.current(), takeFrom(accepted));
        releaseIfSettled();
    }

    public final @Nullable RequestCarrier connection() {
        return connection;
    }

    public boolean isSettled() {
        return route != null;
    }

    /** The first route stands. */
    protected final void settle(Route found) {
        ROUTE.compareAndSet(this, null, own(found));
        releaseIfSettled();
    }

    private Route own(Route found) {
        return watch == null || found == Route.BACKGROUND ? found : new PrivateRoute(found, true);
    }

    /** The route that it was given, also long after its end. */
    public final @Nullable Route settledRoute() {
        return route;
    }

    /** Whether a test wants the line of the call or exchange in hand, whatever the pace. */
    public final boolean wantsEveryLine() {
        Watch test = watch;
        return test != null && test.takesLine();
    }

    /** Settles the route from what is known, since its calls can wait no longer. */
    protected void settleUnnamed() {
        settle(Route.BACKGROUND);
    }

    /** Only the first end counts. */
    public final void end() {
        end(true);
    }

    /** With no afterlife, work that goes on after the end is background work at once. */
    protected final void end(boolean hasAfterlife) {
        if (ended == 0) {
            afterlifeEnds = System.nanoTime() + (hasAfterlife ? LONGEST_AFTERLIFE_NANOS : -1);
        }
        if (!ENDED.compareAndSet(this, 0, 1)) {
            return;
        }
        try {
            if (route == null) {
                settleUnnamed();
            }
            Listener listener = atEnd;
            if (listener != null) {
                listener.ending(this);
            }
        } finally {
            RequestCarrier served = connection;
            if (served != null && served.request == this) {
                served.request = null;
            }
            Route settled = route;
            if (settled != null && settled != Route.BACKGROUND && settled.observe(syscalls(), standsFor())) {
                Cells.noteFirstRequest(settled, syscalls() / Math.max(1, standsFor()));
            }
        }
    }

    /** How many requests this is, where their calls cannot be told apart. */
    protected int standsFor() {
        return 1;
    }

    public boolean isEnded() {
        return ended != 0;
    }

    public void count(ThreadState thread, long more) {
        if (thread == beginner) {
            beginnersCalls += more;
        } else {
            CALLS.getAndAdd(this, more);
        }
    }

    /** Its syscalls so far. Those of the thread that began it are certain only on that thread, or after the end. */
    public final long syscalls() {
        return beginnersCalls + calls;
    }

    public Exchanges exchanges() {
        Exchanges known = exchanges;
        if (known == null) {
            EXCHANGES.compareAndSet(this, null, new Exchanges());
            return exchanges();
        }
        return known;
    }

    /** Whether an exchange that began now would need its line. */
    public final boolean isTraced() {
        if (wantsEveryLine()) {
            exchanges().traceRegardless();
        }
        Route settled = route;
        return exchanges().isTraced(settled == null ? shape() : settled.hash);
    }

    /** Counts one exchange. */
    public void exchanged(Target peer, @Nullable Origin origin) {
        Route now = routeOfCall();
        exchanges().add(peer, origin, now);
        if (now == null) {
            releaseIfSettled();
        }
    }

    /** The route, if it is settled and the request has not ended. */
    public @Nullable Route openRoute() {
        return ended == 0 ? route : null;
    }

    /** Where a call made now belongs; null until that is settled. */
    public @Nullable Route route() {
        return ended != 0 && System.nanoTime() - afterlifeEnds > 0 ? Route.BACKGROUND : route;
    }

    /** The same for a syscall, which is to be {@link #hold held} if this is null. */
    public @Nullable Route routeOfCall() {
        Route now = route();
        return ended != 0 && handedOver && now != Route.BACKGROUND && Probation.holds(this) ? null : now;
    }

    /** What a task that is handed over now is to work for. Null if it has proved to be a round of an endless loop. */
    public @Nullable Request forTask() {
        if (!handedOver) {
            handedOver = true;
        }
        return ended == 0 ? this : new Sequel(this, 1);
    }

    /** What it holds, and all that is still done for it, is background work. */
    final void endAfterlife() {
        afterlifeEnds = System.nanoTime() - 1;
        Probation.clear(this);
    }

    /** Follows a {@link #hold}. The route may have been settled meanwhile, and that release may have missed the call. */
    public void held(int links, boolean checkAge) {
        if (links >= MOST_LINKS && ended != 0) {
            Probation.clear(this);
        }
        if (links >= MOST_LINKS || checkAge) {
            settleIfOld(links >= MOST_LINKS);
        }
        releaseIfSettled();
    }

    public void settleIfOld(boolean regardless) {
        long now = System.nanoTime();
        if (regardless || (firstChecked != 0 && now - firstChecked > LONGEST_WAIT_NANOS)) {
            settleUnnamed();
        } else if (firstChecked == 0) {
            firstChecked = now;
        }
    }

    final void releaseIfSettled() {
        Route settled = probation == Probation.HOLDING ? null : route();
        if (settled != null) {
            release(settled);
            Exchanges made = exchanges;
            if (made != null) {
                made.release(settled);
            }
        }
    }

    /** A hash that is the same for most requests of one route, before that is known. */
    public int shape() {
        return 1;
    }
}
