package dev.systally.collector;

import dev.systally.collector.model.AppenderId;
import dev.systally.collector.model.AppenderStats;
import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.Direction;
import dev.systally.collector.model.ExchangeSite;
import dev.systally.collector.model.ExchangeStats;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.LibcCalls;
import dev.systally.collector.model.ProbeState;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Site;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.term.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Makes a snapshot from a short description. After {@link #route}, counts are per request. */
public final class Scene {
    public static final String LINE = "com.acme.Export.write(Export.java:42)";

    private static final long START = 1_767_225_600_000L;

    private final List<Flow.Builder> flows = new ArrayList<>();
    private final List<RouteStats> routes = new ArrayList<>();
    private final List<ExchangeStats> exchanges = new ArrayList<>();
    private final List<AppenderStats> appenders = new ArrayList<>();
    private final List<BatchTarget> batches = new ArrayList<>();
    private final List<ProbeStatus> probes = new ArrayList<>();
    private final Snapshot.Builder snapshot =
            Snapshot.builder().pid(4242).version("0.1.0").javaVersion("17.0.2").startMillis(START);
    private RouteId route = RouteId.BACKGROUND;
    private long times = 1;

    public static Scene lasting(double seconds) {
        Scene scene = new Scene();
        scene.snapshot.endMillis(START + Math.round(seconds * 1000));
        return scene;
    }

    public Scene route(String template, long requests) {
        return route("GET", template, requests);
    }

    public Scene route(String method, String template, long requests) {
        route = new RouteId(method, template);
        times = requests;
        routes.add(new RouteStats(route, requests, 2 * requests, Buckets.REQUEST_SYSCALLS.observe(2, requests), false));
        return this;
    }

    /** Says that the last route was guessed from paths. */
    public Scene guessed() {
        RouteStats last = routes.remove(routes.size() - 1);
        routes.add(new RouteStats(last.route(), last.requests(), last.syscalls(), last.buckets(), true));
        return this;
    }

    public Scene outside(RouteId pseudoRoute) {
        route = pseudoRoute;
        times = 1;
        return this;
    }

    /** The read of a request and the write of its answer. */
    public Scene served() {
        return io("read", "tcp:in:8080", 1, 90).io("write", "tcp:in:8080", 1, 200);
    }

    /** Reads or writes of one size. Each takes a microsecond. */
    public Scene io(String syscall, String target, long calls, long size) {
        return calls(syscall, target, calls)
                .with(flow -> flow.direction(
                                syscall.contains("read") || syscall.equals("recv") ? Direction.READ : Direction.WRITE)
                        .bytes(calls * times * size)
                        .sizes(Buckets.CALL_SIZES.observe(size, calls * times)));
    }

    public Scene calls(String syscall, String target, long calls) {
        return add(kind(target), syscall, target, calls);
    }

    /** Exchanges with a peer, in which every request was traced. The lines give their counts for one request. */
    public Scene exchanges(String peer, long count, ExchangeSite... lines) {
        exchanges.add(new ExchangeStats(route, peer, count * times, count, List.of(lines)));
        return this;
    }

    /** Calls that all go over old ground. */
    public Scene again(String syscall, String target, long calls) {
        return calls(syscall, target, calls).with(flow -> flow.repeats(calls * times));
    }

    /** Calls that all ask for a size or a position. */
    public Scene asking(String syscall, String target, long calls) {
        return calls(syscall, target, calls).with(flow -> flow.queries(calls * times));
    }

    /** Has the calls that were added last pass through this frame on their way from the application's line. */
    public Scene through(String frame) {
        return from(new Site(LINE, List.of(frame, LINE), true, null, 1));
    }

    public Scene log(String framework, String appender, String target, long writes, long size) {
        appenders.add(new AppenderStats(framework, appender, writes * times));
        return add(Kind.LOG, "write", target, writes)
                .with(flow -> flow.direction(Direction.WRITE)
                        .appender(new AppenderId(framework, appender))
                        .bytes(writes * times * size)
                        .sizes(Buckets.CALL_SIZES.observe(size, writes * times)));
    }

    /** Changes the flow that was added last. */
    public Scene with(Consumer<Flow.Builder> change) {
        change.accept(flows.get(flows.size() - 1));
        return this;
    }

    public Scene from(Site... sites) {
        return with(flow -> flow.sites(List.of(sites)));
    }

    public Scene batching(String modes, BatchTarget... targets) {
        snapshot.batchMode(modes);
        batches.addAll(List.of(targets));
        return this;
    }

    public Scene probe(String name, ProbeState state, String detail) {
        probes.add(new ProbeStatus(name, state, detail));
        return this;
    }

    /** Calls that only {@code count=all} sees: I/O on a target such as {@code (native)}, or any other on none. */
    public Scene inLibc(String syscall, String target, long calls) {
        return countingAll(false, Map.of()).add(target.isEmpty() ? Kind.SYSTEM : Kind.NATIVE, syscall, target, calls);
    }

    /** Says that libc was counting from a second after the start. */
    public Scene countingAll(boolean late, Map<String, Long> byKernelName) {
        snapshot.libcCalls(new LibcCalls(START + 1000, late, byKernelName));
        return this;
    }

    public Scene withNativeCode() {
        snapshot.nativeCode(true);
        return this;
    }

    public Scene kernel(long reads, long writes) {
        snapshot.kernelReads(reads).kernelWrites(writes);
        return this;
    }

    public Snapshot snapshot() {
        List<Flow> built = new ArrayList<>();
        flows.forEach(flow -> built.add(flow.build()));
        return snapshot.flows(built)
                .routes(routes)
                .exchanges(exchanges)
                .appenders(appenders)
                .batches(batches)
                .probes(probes)
                .build();
    }

    public static Site site(String frame, String path, long samples) {
        return new Site(frame, List.of("java.io.File.length(File.java:9)", frame), true, path, samples);
    }

    /** A little of everything that a report can show. */
    public static Scene everything() {
        return lasting(12)
                .route("/orders/{id}", 100)
                .served()
                .io("pread", "*.jar", 3, 900)
                .exchanges("tcp:out:10.0.0.7:5432", 2, new ExchangeSite(site(LINE, null, 2), 0))
                .route("POST", "/export", 50)
                .served()
                .calls("open", "/data/export-*.csv", 1)
                .from(site(LINE, "/data/export-17.csv", 1))
                .io("write", "/data/export-*.csv", 200, 21)
                .calls("close", "/data/export-*.csv", 1)
                .log("logback", "FILE", "/var/log/app.log", 1, 4000)
                .outside(RouteId.BACKGROUND)
                .calls("epoll_wait", "", 300)
                .with(flow -> flow.empty(20))
                .io("write", "stdout", 40, 80)
                .outside(RouteId.AGENT)
                .io("write", "tcp:in:17970", 2, 70_000)
                .batching(
                        "logs",
                        new BatchTarget(
                                "logs", "/var/log/app.log", 1500, 190_000, Map.of("delay", 40L, "full", 2L), 0, null),
                        new BatchTarget("logs", "stdout", 0, 0, Map.of(), 0, "it is a terminal"))
                .probe("tomcat", ProbeState.ACTIVE, "")
                .probe("jetty", ProbeState.WAITING, "")
                .probe("io_uring", ProbeState.UNVERIFIED, "the kernel refused it")
                .kernel(500, 10_250);
    }

    private Scene add(Kind kind, String syscall, String target, long calls) {
        flows.add(Flow.builder(route, target, kind, syscall)
                .calls(calls * times)
                .nanos(calls * times * 1000)
                .sites(List.of(new Site(LINE, List.of(LINE), true, null, 1))));
        return this;
    }

    private static Kind kind(String target) {
        if (target.startsWith("std")) {
            return Kind.CONSOLE;
        }
        if (target.equals("thread") || target.equals("process") || target.equals("pipe")) {
            return target.equals("pipe") ? Kind.PIPE : Kind.OTHER;
        }
        return target.startsWith("tcp") || target.startsWith("udp") ? Kind.SOCKET : Kind.FILE;
    }
}
