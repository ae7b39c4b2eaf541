package dev.systally.install;

import dev.systally.collector.budget.Budget;
import dev.systally.collector.finding.Finding;
import dev.systally.collector.finding.Findings;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Snapshot;
import dev.systally.runtime.count.Cell;
import dev.systally.runtime.count.Outcomes;
import dev.systally.runtime.count.SampledSite;
import dev.systally.runtime.exchange.ExchangeCell;
import dev.systally.runtime.exchange.PrivateRoute;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.request.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds up what the requests of one test did. */
final class TestCounts {
    // A finding waits for enough waste to be worth a change, and a test may make one request. So findings are sought as
    // if the test had run many times, but without its rare calls, which may well have been a first time's.
    private static final long REPEATS = 1000;
    private static final long RARE_BELOW = 5;

    private final long times;
    private final Map<RouteId, PrivateRoute> sums = new HashMap<>();
    private final Map<RouteId, Long> requests = new HashMap<>();

    private TestCounts(long times) {
        this.times = times;
    }

    /** Of the whole JVM's snapshot it takes only the state of the agent. */
    static Snapshot of(List<Request> watched, Snapshot jvm) {
        return new TestCounts(1).read(watched, jvm, 0);
    }

    static List<Finding> findingsIn(List<Request> watched, Snapshot jvm) {
        return Findings.in(new TestCounts(REPEATS).read(watched, jvm, RARE_BELOW * REPEATS));
    }

    private Snapshot read(List<Request> watched, Snapshot jvm, long leastCalls) {
        for (Request request : watched) {
            Route route = request.settledRoute();
            if (route instanceof PrivateRoute) {
                add((PrivateRoute) route);
            }
        }
        List<RouteStats> routes = new ArrayList<>();
        List<Cell> cells = new ArrayList<>();
        List<ExchangeCell> peers = new ArrayList<>();
        sums.forEach((id, sum) -> {
            // The blocks inside a test are not more runs of it.
            long count = id.equals(Budget.TEST) ? times : requests.getOrDefault(id, 0L);
            routes.add(new RouteStats(id, count, 0, Buckets.REQUEST_SYSCALLS.observe(0, count), sum.guessed));
            cells.addAll(sum.cells());
            peers.addAll(sum.exchanges());
        });
        cells.removeIf(cell -> Outcomes.calls(cell.read()) < leastCalls);
        Snapshot.Builder snapshot = Snapshot.builder()
                .startMillis(jvm.startMillis())
                .endMillis(jvm.endMillis())
                .version(jvm.version())
                .javaVersion(jvm.javaVersion())
                .probes(jvm.probes())
                .routes(routes);
        return Counters.addTo(snapshot, cells, peers).build();
    }

    private void add(PrivateRoute one) {
        boolean isTest = one.template.equals(Route.BACKGROUND.template);
        RouteId id = isTest ? Budget.TEST : new RouteId(one.method, one.template);
        PrivateRoute sum = sums.computeIfAbsent(
                id, any -> new PrivateRoute(new Route(id.method(), id.template(), one.guessed), false));
        requests.merge(id, times, Long::sum);
        for (Cell cell : one.cells()) {
            // In one request, nothing tells a class that loads from a jar that is read again and again.
            if (cell.syscall.writes() || !cell.target.label.contains("*.jar")) {
                add(cell, sum.cell(cell.target, cell.syscall));
            }
        }
        for (ExchangeCell peer : one.exchanges()) {
            ExchangeCell total = sum.exchanges(peer.peer);
            total.add(peer.exchanges() * times);
            peer.lines().forEach(line -> total.saw(line.site, line.samples * times, line.repeats * times));
        }
    }

    private void add(Cell cell, Cell total) {
        long[] slots = cell.read();
        for (int slot = 0; slot < slots.length; slot++) {
            total.add(slot, slots[slot] * times);
        }
        for (SampledSite site : cell.sites()) {
            total.saw(site);
        }
    }
}
