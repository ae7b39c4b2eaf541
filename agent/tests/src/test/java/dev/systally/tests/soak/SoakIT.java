package dev.systally.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Proc;
import dev.systally.tests.fixture.Running;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Mixed load with batching, scrapes, log rotation, and threads and connections that come and go. It lasts seconds, or as
 * many minutes as samples/soak.sh is given.
 */
class SoakIT {
    private static final int MINUTES = Integer.getInteger("soak.minutes", 0);
    private static final boolean NATIVE = "all".equals(System.getProperty("soak.count"));
    private static final int SPELLS = MINUTES == 0 ? 6 : MINUTES * 4;
    private static final Duration SPELL = Duration.ofSeconds(MINUTES == 0 ? 1 : 15);

    private static final long KIB = 1024;
    /** The agent keeps some snapshots of recent traffic, which the short form is too short to fill. */
    private static final long HEAP_SLACK = 1024 * KIB;
    /** The JVM's compiler and the C allocator move by this much on their own. */
    private static final long RESIDENT_SLACK = 16 * 1024 * KIB;
    /** Idle connections and threads that are just ending. */
    private static final long COUNT_SLACK = 6;

    private record Footprint(long heap, long resident, long descriptors, long threads) {}

    @Test
    void staysFlatAndLosesNothing() throws Exception {
        // With the heap touched from the start, any growth of resident memory is native.
        Jvm command = Load.service()
                .flags(
                        "-Xms64m",
                        "-Xmx64m",
                        "-XX:+AlwaysPreTouch",
                        "-XX:+UseSerialGC",
                        "-XX:MarkSweepAlwaysCompactCount=1")
                .agent(NATIVE ? "batch=all+datagrams,count=all" : "batch=all");
        try (Running service = (MINUTES == 0 ? command : command.untuned()).start()) {
            Load load = new Load(service);
            Files.writeString(service.folder().resolve(Relay.FILE), Chore.ROWS);
            NumberedLog log = new NumberedLog(service.folder().resolve("logs"));
            List<Footprint> footprints = new ArrayList<>();
            for (int spell = 1; spell <= SPELLS; spell++) {
                load.sustain(SPELL, () -> scrape(service));
                log.readRolledFiles();
                footprints.add(measure(service, spell));
                System.out.println("Spell " + spell + " of " + SPELLS + ", " + load.rounds() + " rounds: "
                        + footprints.get(spell - 1));
            }
            // However slow the machine, the log must roll.
            while (log.files() == 0) {
                load.round();
                log.readRolledFiles();
            }
            Finished run = service.finish().succeeded();
            log.readToTheEnd();

            assertThat(run.agentLines()).hasSize(1);
            assertThat(run.metrics().syscalls("syscall", "futex") > 0).isEqualTo(NATIVE);
            assertNothingLost(run.metrics(), load.rounds(), log);
            assertFlat(footprints, "heap", Footprint::heap, HEAP_SLACK);
            assertFlat(footprints, "resident memory", Footprint::resident, RESIDENT_SLACK);
            assertFlat(footprints, "descriptors", Footprint::descriptors, COUNT_SLACK);
            assertFlat(footprints, "threads", Footprint::threads, COUNT_SLACK);
        }
    }

    private static void scrape(Running service) {
        List.of("metrics", "report", "report.json", "")
                .forEach(page -> Http.get(service.agentUrl().resolve(page)));
    }

    private static Footprint measure(Running service, int spell) {
        service.send("heap-" + spell);
        long heap =
                Long.parseLong(service.awaitStdout("^heap-" + spell + " (\\d+)").group(1));
        Proc kernel = service.proc();
        return new Footprint(heap, kernel.residentBytes(), kernel.descriptors(), kernel.threads());
    }

    private static void assertNothingLost(Metrics metrics, long rounds, NumberedLog log) {
        for (Chore chore : Chore.values()) {
            assertThat(metrics.requests("route", chore.route()))
                    .as(chore.route())
                    .isEqualTo(rounds);
        }
        assertThat(log.lines()).isEqualTo(rounds * Chore.LOG_LINES);
        assertThat(metrics.count("systally_log_events_total", "appender", "FILE"))
                .isEqualTo(log.lines());
        assertThat(metrics.count("systally_log_bytes_total", "appender", "FILE"))
                .isEqualTo(log.bytes());
        assertThat(written(metrics, "log")).isEqualTo(metrics.count("systally_log_bytes_total"));
        assertThat(written(metrics, "file")).isEqualTo(2 * rounds * Chore.ROWS.length());
        assertThat(metrics.count("systally_batch_lost_bytes_total")).isZero();
        assertThat(metrics.count("systally_batch_fills_total")).isPositive();
        assertThat(metrics.countBy("mode", "systally_batch_writes_total"))
                .containsKeys("logs", "files", "sockets")
                .matches(modes -> modes.containsKey("datagrams") == NATIVE, "has datagrams if they were asked for");
    }

    private static long written(Metrics metrics, String kind) {
        return Stream.of("write", "writev")
                .mapToLong(syscall -> metrics.bytes("syscall", syscall, "kind", kind)
                        - metrics.bytes("syscall", syscall, "kind", kind, "route", "(agent)"))
                .sum();
    }

    /** The first third warms up. A leak raises the floor of the last third above that of the second. */
    private static void assertFlat(List<Footprint> all, String what, ToLongFunction<Footprint> figure, long slack) {
        int third = all.size() / 3;
        long earlier =
                all.subList(third, 2 * third).stream().mapToLong(figure).min().orElseThrow();
        long later = all.subList(all.size() - third, all.size()).stream()
                .mapToLong(figure)
                .min()
                .orElseThrow();
        assertThat(later - earlier).as("growth of " + what).isLessThanOrEqualTo(slack);
    }
}
