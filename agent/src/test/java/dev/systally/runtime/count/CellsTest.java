package dev.systally.runtime.count;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.model.Buckets;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CellsTest {
    private static final int THREADS = 8;
    private static final int CALLS = 50_000;

    @BeforeEach
    void startEmpty() {
        Cells.reset();
    }

    @Test
    void eachCallerOfALineKeepsItsOwnSamplesUpToACap() {
        Cell cell = Cells.of(Route.BACKGROUND, Targets.STDOUT, Syscall.WRITE);
        for (int caller = 1; caller <= 20; caller++) {
            for (int sample = 0; sample < caller; sample++) {
                StackTraceElement[] stack = {
                    new StackTraceElement("com.acme.Rows", "write", "Rows.java", 7),
                    new StackTraceElement("com.acme.Export", "run", "Export.java", caller)
                };
                cell.saw(SampledSite.of(stack, null));
            }
        }
        String line = "com.acme.Rows.write(Rows.java:7)";

        assertThat(cell.sites()).hasSize(1);
        assertThat(cell.stacksOf(cell.sites()[0]))
                .hasSize(13)
                .containsEntry(List.of(line, "com.acme.Export.run(Export.java:3)"), 3L)
                .containsEntry(
                        List.of(line, "..."),
                        IntStream.rangeClosed(13, 20).asLongStream().sum());
    }

    @Test
    void threadsOnTheSameCellsLoseNothing() throws InterruptedException {
        // More cells than a thread has places for, so that lanes are given up and pass between threads.
        List<Route> routes = IntStream.range(0, 40)
                .mapToObj(i -> new Route("GET", "/" + i, false))
                .collect(Collectors.toList());
        ThreadLocal<Lanes> lanes = ThreadLocal.withInitial(Lanes::new);
        together(call -> {
            Cell cell = Cells.of(routes.get(call / 100 % routes.size()), Targets.STDOUT, Syscall.WRITE);
            Lane lane = lanes.get().find(cell.route, cell.target, cell.syscall);
            if (lane != null) {
                lane.add(Outcomes.ofSize(3), 3);
            } else {
                cell.add(Outcomes.ofSize(3), 1);
                cell.add(Outcomes.BYTES, 3);
                lanes.get().take(cell);
            }
        });

        assertThat(total(Outcomes.ofSize(3))).isEqualTo(THREADS * CALLS);
        assertThat(total(Outcomes.BYTES)).isEqualTo(3L * THREADS * CALLS);
    }

    @Test
    void aLaneFromBeforeAResetTakesNoMoreCalls() {
        Lanes lanes = new Lanes();
        lanes.take(Cells.of(Route.BACKGROUND, Targets.STDOUT, Syscall.WRITE));
        assertThat(lanes.find(Route.BACKGROUND, Targets.STDOUT, Syscall.WRITE)).isNotNull();

        Cells.reset();

        assertThat(lanes.find(Route.BACKGROUND, Targets.STDOUT, Syscall.WRITE)).isNull();
    }

    @Test
    void threadsHoldingAndReleasingLoseNothing() throws InterruptedException {
        UnroutedCalls request = new UnroutedCalls() {};
        together(call -> {
            request.hold(Targets.STDOUT, call % 2 == 0 ? Syscall.WRITE : Syscall.READ, Outcomes.ofSize(3), 3, 0, null);
            if (call % 50 == 0) {
                request.release(Route.BACKGROUND);
            }
        });
        request.release(Route.BACKGROUND);

        assertThat(total(Outcomes.ofSize(3))).isEqualTo(THREADS * CALLS);
        assertThat(total(Outcomes.BYTES)).isEqualTo(3L * THREADS * CALLS);
    }

    @Test
    void aFullTableFoldsLabelsAndKeepsEveryCall() {
        int calls = 0;
        for (int r = 0; r < 1000; r++) {
            Route route = new Route("GET", "/" + r, false);
            for (Syscall syscall : Syscall.ofHooks()) {
                Cells.of(route, Targets.PIPE, syscall).add(Outcomes.DONE, 1);
                Cells.of(route, Targets.UDP, syscall).add(Outcomes.DONE, 1);
                calls += 2;
            }
        }
        assertThat(Cells.all()).hasSizeLessThan(13_000);
        assertThat(total(Outcomes.DONE)).isEqualTo(calls);
    }

    @Test
    void bucketsAreTheOnesThatAreExported() {
        for (long value = 0; value < 70_000; value++) {
            assertThat(Buckets.CALL_SIZES.observe(value, 1).count(Outcomes.ofSize(value)))
                    .isOne();
        }
        Route route = new Route("GET", "/", false);
        Buckets expected = Buckets.REQUEST_SYSCALLS;
        for (long value = 0; value < 11_000; value++) {
            route.observe(value, 1);
            expected = expected.observe(value, 1);
        }
        assertThat(Buckets.REQUEST_SYSCALLS.withCounts(route.buckets()))
                .usingRecursiveComparison()
                .isEqualTo(expected);
    }

    private static long total(int slot) {
        return Cells.all().stream().mapToLong(cell -> cell.read()[slot]).sum();
    }

    private static void together(IntConsumer call) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int t = 0; t < THREADS; t++) {
            threads.add(new Thread(() -> {
                for (int i = 0; i < CALLS; i++) {
                    call.accept(i);
                }
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
