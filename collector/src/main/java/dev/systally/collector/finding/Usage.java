package dev.systally.collector.finding;

import dev.systally.collector.model.Flow;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.term.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What one route did with one target: the unit that a rule examines. */
final class Usage {
    /** What happens less often than this may be a start-up's doing. No rule finds fault with fewer calls on one target. */
    static final long MIN_RECURRENCES = 15;

    private static final long MIN_SAVED_IN_REQUESTS = 50;
    private static final long MIN_SAVED_PER_REQUEST = 3;
    private static final long MIN_SAVED = 500;
    private static final long MIN_SAVED_PER_SECOND = 50;
    // A long run thins out the rate of a burst, so 40 times the least count needs only a tenth of the least rate.
    private static final int BURST_COUNT = 40;
    private static final int BURST_DILUTION = 10;

    private final RouteId route;
    private final String target;
    private final Calls calls;
    private final List<Usage> ofSameRoute;
    private final Workload workload;

    private Usage(RouteId route, String target, Calls calls, List<Usage> ofSameRoute, Workload workload) {
        this.route = route;
        this.target = target;
        this.calls = calls;
        this.ofSameRoute = ofSameRoute;
        this.workload = workload;
    }

    static List<Usage> in(Snapshot snapshot) {
        Map<RouteId, Map<String, List<Flow>>> routes = new LinkedHashMap<>();
        for (Flow flow : snapshot.flows()) {
            if (isApplications(flow) && !flow.kind().isFromLibc()) {
                routes.computeIfAbsent(flow.route(), any -> new LinkedHashMap<>())
                        .computeIfAbsent(flow.target(), any -> new ArrayList<>())
                        .add(flow);
            }
        }
        Workload workload = new Workload(snapshot);
        List<Usage> all = new ArrayList<>();
        routes.forEach((route, targets) -> {
            List<Usage> ofRoute = new ArrayList<>();
            targets.forEach(
                    (target, flows) -> ofRoute.add(new Usage(route, target, new Calls(flows), ofRoute, workload)));
            for (Usage usage : ofRoute) {
                if (usage.speaksForRoute() || usage.calls.count() >= MIN_RECURRENCES) {
                    all.add(usage);
                }
            }
        });
        return all;
    }

    /** One for each route, on no target, since libc knows none. Empty unless {@code count=all} was counting. */
    static List<Usage> ofWholeRoutes(Snapshot snapshot) {
        if (snapshot.libcCalls().isEmpty()) {
            return List.of();
        }
        Map<RouteId, List<Flow>> routes = new LinkedHashMap<>();
        for (Flow flow : snapshot.flows()) {
            if (isApplications(flow)) {
                routes.computeIfAbsent(flow.route(), any -> new ArrayList<>()).add(flow);
            }
        }
        Workload workload = new Workload(snapshot);
        List<Usage> all = new ArrayList<>();
        routes.forEach((route, flows) -> all.add(new Usage(route, "", new Calls(flows), List.of(), workload)));
        return all;
    }

    /** Neither the agent's own calls, nor the JVM's, nor class loading is the application's to fix. */
    private static boolean isApplications(Flow flow) {
        return !flow.route().equals(RouteId.AGENT)
                && !ClassLoading.is(flow)
                && !flow.route().equals(RouteId.JVM);
    }

    /** True for one usage of each route, so that a rule about a whole route runs once. */
    boolean speaksForRoute() {
        return ofSameRoute.get(0).target.equals(target);
    }

    RouteId route() {
        return route;
    }

    String target() {
        return target;
    }

    Calls calls() {
        return calls;
    }

    Calls calls(Kind kind) {
        return calls.where(flow -> flow.kind() == kind);
    }

    /** Every usage of this route, this one included. */
    List<Usage> ofSameRoute() {
        return ofSameRoute;
    }

    /** Such calls of this route, on any target. */
    Calls ofRoute(Predicate<Flow> test) {
        List<Flow> flows = new ArrayList<>();
        ofSameRoute.forEach(usage -> flows.addAll(usage.calls.where(test).flows()));
        return new Calls(flows);
    }

    Workload workload() {
        return workload;
    }

    long requests() {
        return workload.requests(route);
    }

    /** Whether the target is a file whose content the kernel makes up at each read, so that it cannot be kept. */
    boolean isKernelFile() {
        return target.startsWith("/proc/")
                || target.startsWith("/sys/")
                || (target.startsWith("/dev/") && !target.startsWith("/dev/shm/"));
    }

    /** False where another finding would have the calls go altogether, so that how they are made is beside the point. */
    boolean isOrdinaryFile() {
        return !isKernelFile() && !target.equals(ClassLoading.RECURRING) && !TempFilePerRequest.isAbout(this);
    }

    /** Whether the target stands for many files. Where that was not counted, a folded name is taken to. */
    boolean isManyFiles() {
        long files = 0;
        for (Flow flow : calls.flows()) {
            files = Math.max(files, flow.files());
        }
        return !target.startsWith("/")
                || files > 1
                || (files == 0 && target.indexOf('*', target.lastIndexOf('/')) >= 0);
    }

    /** Whether saving so many syscalls is worth a reader's time: several in each request, or a steady stream. */
    boolean matters(long saved) {
        return inRequests(saved, MIN_SAVED_IN_REQUESTS, MIN_SAVED_PER_REQUEST)
                || overTime(saved, MIN_SAVED, MIN_SAVED_PER_SECOND);
    }

    /** Whether something costly happens in at least every other request, or steadily. */
    boolean recurs(long count, long atLeast, long perSecond) {
        return (requests() > 0 && count >= MIN_RECURRENCES && count * 2 >= requests())
                || overTime(count, atLeast, perSecond);
    }

    /**
     * The messages that the process's clients may have sent for this work, when it is outside requests. A broker's
     * protocol is not one that a probe knows, and it must hand each message to the kernel before it answers.
     */
    long unknownRequests() {
        return requests() > 0 ? 0 : workload.unknownRequests();
    }

    /**
     * Whether a finding's calls were made by one request of many, as when the first loads what the others use. A mean per
     * request would then describe none of them.
     */
    boolean isOneOff(Finding finding) {
        long calls = finding.savedSyscalls();
        RouteStats stats = workload.stats(route);
        if (stats == null || stats.requests() < MIN_RECURRENCES || calls >= MIN_SAVED * BURST_COUNT) {
            return false;
        }
        Calls onTarget = ofRoute(flow -> flow.target().equals(finding.target()));
        long byFirst = onTarget.sum(Flow::byFirstRequest);
        if (byFirst * 2 > calls && (onTarget.count() - byFirst) * 2 < calls) {
            return true;
        }
        // What a request leaves to be done after its end is in no request's count.
        long afterTheEnd = workload.callsOf(route) - stats.syscalls();
        long lighter = stats.buckets().countUpTo(calls / stats.requests() / 2);
        return afterTheEnd * 2 < calls && stats.syscalls() >= calls && stats.requests() - lighter <= 1;
    }

    boolean inRequests(long count, long atLeast, long perRequest) {
        return requests() > 0 && count >= atLeast && count >= perRequest * requests();
    }

    boolean overTime(long count, long atLeast, long perSecond) {
        double least = perSecond * workload.seconds();
        return (count >= atLeast && count >= least)
                || (count >= atLeast * BURST_COUNT && count >= least / BURST_DILUTION);
    }

    /** As in {@code 200 writes per request to X}, or outside requests {@code 100,000 writes to X in 2.1 s}. */
    String rate(long count, String singular, String where) {
        if (requests() > 0) {
            return Figures.counted((double) count / requests(), singular) + " per request" + where;
        }
        return Figures.counted((double) count, singular) + where + " in " + Figures.seconds(workload.seconds());
    }

    /** Starts a finding that blames the busiest site of these calls. */
    Finding.Builder finding(String name, Calls culprits) {
        return finding(name, target, culprits);
    }

    Finding.Builder finding(String name, String about, Calls culprits) {
        Finding.Builder finding = Finding.builder(name, route, about).requests(requests());
        culprits.busiestSite().ifPresent(site -> finding.site(site.frame(), site.stack()));
        return finding;
    }
}
