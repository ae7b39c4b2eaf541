package dev.systally.install;

import dev.systally.collector.model.AppenderId;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.Direction;
import dev.systally.collector.model.ExchangeStats;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Site;
import dev.systally.collector.model.Snapshot;
import dev.systally.runtime.count.Cell;
import dev.systally.runtime.count.Cells;
import dev.systally.runtime.count.Outcomes;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.exchange.ExchangeCell;
import dev.systally.runtime.hook.NativeCode;
import dev.systally.runtime.label.Appender;
import dev.systally.runtime.label.Routes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Copies the runtime's counters into the collector's model. */
final class Counters {
    private Counters() {}

    static Snapshot.Builder addTo(Snapshot.Builder snapshot) {
        return addTo(snapshot.routes(routes()), Cells.all(), ExchangeCell.all())
                .appenders(appenders())
                .nativeCode(NativeCode.isPresent());
    }

    static Snapshot.Builder addTo(Snapshot.Builder snapshot, List<Cell> cells, List<ExchangeCell> peers) {
        List<ExchangeStats> exchanges = ExchangeCounters.read(peers);
        return snapshot.flows(flows(cells, ExchangeCounters.lines(exchanges))).exchanges(exchanges);
    }

    private static List<RouteStats> routes() {
        List<RouteStats> routes = new ArrayList<>();
        for (var route : Routes.all()) {
            Buckets buckets = Buckets.REQUEST_SYSCALLS.withCounts(route.buckets());
            routes.add(new RouteStats(
                    new RouteId(route.method, route.template),
                    buckets.total(),
                    route.syscalls(),
                    buckets,
                    route.guessed));
        }
        return routes;
    }

    private static List<dev.systally.collector.model.AppenderStats> appenders() {
        List<dev.systally.collector.model.AppenderStats> appenders = new ArrayList<>();
        for (Appender appender : Appender.all()) {
            appenders.add(new dev.systally.collector.model.AppenderStats(
                    appender.framework, appender.name, appender.events.get()));
        }
        return appenders;
    }

    private static List<Flow> flows(List<Cell> all, Map<List<Object>, List<Site>> askingLines) {
        // Past a cap, two cells can have the same labels. The model wants one flow for them.
        Map<List<Object>, List<Cell>> byLabels = new HashMap<>();
        for (Cell cell : all) {
            Object owner = cell.target.appender == null ? cell.target.kind : cell.target.appender;
            List<Object> labels =
                    List.of(cell.route.method, cell.route.template, cell.target.label, owner, cell.syscall);
            List<Cell> same = byLabels.putIfAbsent(labels, new ArrayList<>(List.of(cell)));
            if (same != null) {
                same.add(cell);
            }
        }
        List<Flow> flows = new ArrayList<>(byLabels.size());
        for (List<Cell> cells : byLabels.values()) {
            long[] slots = new long[Outcomes.COUNT];
            for (Cell cell : cells) {
                long[] more = cell.read();
                for (int i = 0; i < slots.length; i++) {
                    slots[i] += more[i];
                }
            }
            if (Outcomes.calls(slots) > 0) {
                flows.add(flow(cells.get(0), slots, askingLines));
            }
        }
        return flows;
    }

    private static Flow flow(Cell cell, long[] slots, Map<List<Object>, List<Site>> askingLines) {
        Syscall syscall = cell.syscall;
        Appender appender = cell.target.appender;
        RouteId route = new RouteId(cell.route.method, cell.route.template);
        List<Site> sites = sites(cell);
        if (syscall.carriesBytes() && !hasApplications(sites)) {
            // A client's own thread has no line of the application's on its stack.
            sites = askingLines.getOrDefault(List.of(route, cell.target.label), sites);
        }
        Flow.Builder flow = Flow.builder(route, cell.target.label, cell.target.kind, syscall.label())
                .appender(appender == null ? null : new AppenderId(appender.framework, appender.name))
                .calls(Outcomes.calls(slots))
                .bytes(slots[Outcomes.BYTES])
                .wouldBlock(slots[Outcomes.WOULD_BLOCK])
                .failed(slots[Outcomes.FAILED])
                .empty(slots[Outcomes.EMPTY])
                .pace(slots[Outcomes.WATCHED], slots[Outcomes.FOLLOWED])
                .byFirstRequest(slots[Outcomes.BY_FIRST])
                .nanos(slots[Outcomes.NANOS])
                .files(cell.target.files())
                .unbatchable(cell.target.isUnbatchable())
                .synchronous(cell.target.isSynchronous() && syscall.writes())
                .sites(sites);
        if (syscall.carriesBytes() && !cell.target.kind.isFromLibc()) {
            flow.direction(syscall.reads() ? Direction.READ : Direction.WRITE)
                    .sizes(Buckets.CALL_SIZES.withCounts(Arrays.copyOf(slots, Outcomes.SIZES)));
        } else {
            flow.failed(slots[Outcomes.FAILED] + slots[Outcomes.FAILED_REPEAT])
                    .repeats(slots[Outcomes.REPEAT] + slots[Outcomes.FAILED_REPEAT])
                    .queries(slots[Outcomes.QUERY]);
        }
        return flow.build();
    }

    private static boolean hasApplications(List<Site> sites) {
        return !sites.isEmpty() && sites.get(0).application();
    }

    /** The most sampled first. */
    private static List<Site> sites(Cell cell) {
        List<Site> sites = new ArrayList<>();
        for (var seen : cell.sites()) {
            Site site = new Site(
                    seen.frame,
                    seen.stack,
                    seen.application,
                    seen.examplePath,
                    seen.samples.get(),
                    cell.stacksOf(seen));
            int place = 0;
            while (place < sites.size() && sites.get(place).samples() >= site.samples()) {
                place++;
            }
            sites.add(place, site);
        }
        return sites;
    }
}
