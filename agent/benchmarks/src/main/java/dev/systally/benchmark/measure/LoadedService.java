package dev.systally.benchmark.measure;

import dev.systally.tests.fixture.Proc;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** One variant of a service, its clients and its meters. */
public final class LoadedService implements AutoCloseable {
    /** C2 takes a method after 5,000 calls. */
    private static final int WARM_REQUESTS_PER_ROUTE = 6000;

    private static final Duration WARM_UP_STEP = Duration.ofSeconds(3);
    private static final Duration WARM_UP_PAUSE = Duration.ofMillis(4);

    private final Path stdout;
    private final Service service;
    private final Running running;
    private final Load load;
    private final CpuClock clock;
    private final Proc jvm;
    private long writes;

    /** What one round cost. CPU is in microseconds per request, and {@code compiling} is a share of all CPU. */
    public record Sample(double cpu, double perSecond, double p99Micros, double writes, double compiling) {}

    public LoadedService(Service service, Variant variant) throws IOException {
        this.service = service;
        stdout = Files.createTempFile(Files.createDirectories(Project.target().resolve("forks")), "stdout", "");
        running = variant.on(service.command().get())
                // No JVM spends a round growing its heap or touching new pages.
                .flags("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch")
                .property("server.tomcat.max-keep-alive-requests", -1)
                .property("server.tomcat.connection-timeout", "1h")
                .property("server.tomcat.keep-alive-timeout", "1h")
                .property("logging.logback.rollingpolicy.max-file-size", "100GB")
                .stdout(Redirect.appendTo(stdout.toFile()))
                .start();
        try {
            load = new Load(
                    URI.create(running.awaitStdout(service.ready() + "(\\S+)").group(1)));
        } catch (AssertionError | IOException e) {
            running.close();
            throw e;
        }
        clock = new CpuClock(process());
        jvm = new Proc(
                process().children().findFirst().orElse(process().toHandle()).pid());
    }

    public Process process() {
        return running.process();
    }

    /**
     * Sends light load until the compilers rest, and says whether they did before the deadline. Full load would take
     * the cores from them, and with none they drop the methods that they have queued.
     */
    public boolean warmUp(List<String> routes, long deadline)
            throws InterruptedException, ExecutionException, IOException {
        long requests = 0;
        do {
            load.run(routes, WARM_UP_STEP, WARM_UP_PAUSE);
            requests += load.lap().requests();
            boolean resting = clock.lap().compiling() < WARM_UP_STEP.toNanos() / 100;
            if (resting && requests >= (long) WARM_REQUESTS_PER_ROUTE * routes.size()) {
                return true;
            }
        } while (System.nanoTime() - deadline < 0);
        return false;
    }

    /** Empties the logs, before the kernel starts to write them to disk, and zeroes the meters. */
    public void beginRound() throws IOException {
        Files.write(stdout, new byte[0]);
        for (String log : service.logs()) {
            Files.write(running.folder().resolve(log), new byte[0]);
        }
        load.lap();
        clock.lap();
        writes = jvm.io().writes();
    }

    public void load(String route, Duration length) throws InterruptedException, ExecutionException {
        load.run(List.of(route), length, Duration.ZERO);
    }

    public Sample endRound() throws IOException {
        Load.Lap served = load.lap();
        CpuClock.Lap used = clock.lap();
        double requests = served.requests();
        return new Sample(
                used.working() / 1e3 / requests,
                requests * 1e9 / served.nanos(),
                served.p99Nanos() / 1e3,
                (jvm.io().writes() - writes) / requests,
                (double) used.compiling() / used.total());
    }

    /** Fails if Systally did not count these requests: an agent that does nothing is very cheap. */
    public void checkCounting() {
        if (running.metrics().requests() == 0) {
            throw new IllegalStateException("the agent counted no request: " + running.stderr());
        }
    }

    @Override
    public void close() throws IOException {
        running.close();
        load.close();
    }
}
