package dev.systally.benchmark;

import dev.systally.benchmark.measure.Cores;
import dev.systally.benchmark.section.Plan;
import dev.systally.benchmark.section.Section;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Runs the chosen sections. Tables go to stdout as each section ends, and progress to stderr. */
@Command(
        name = "samples/benchmark.sh",
        sortOptions = false,
        usageHelpWidth = 100,
        description =
                "Measures what Systally costs and saves, in shuffled, paired rounds. Needs an idle Linux machine.",
        footer = {
            "",
            "  hook         the hook alone and on a real call, with 1 and 8 threads",
            "  shop         CPU per request, throughput, p99 and writes of each variant",
            "  orders       the same for the second sample's Redis routes; needs PostgreSQL and Redis",
            "  start        start-up added to an empty main",
            "  footprint    start-up and memory added to the shop",
            "  writes       small file and socket writes: unbuffered, batched, buffered by hand",
            "  reads        one-byte reads likewise, and what read-ahead costs where it cannot help",
            "  corpus       syscalls and CPU of other people's libraries, with and without batch=all",
            "  chunks       socket writes of the shop's chunked reply",
            "  trips        round trips with and without socket batching",
            "  scale        scrapes and memory as routes, files, threads and connections grow",
            "  sizes        time against bytes per call"
        })
public final class Benchmarks implements Callable<Integer> {
    @Parameters(paramLabel = "SECTION", description = "Any of those below. The default is all of them.")
    List<Section> sections = List.of(Section.values());

    @Mixin
    Plan plan = new Plan();

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmarks())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        plan.check();
        System.out.printf(
                Locale.ROOT,
                "%s, %d cores, %s %s, JDK %s. Load average at the start: %.2f. Effort: %s.%n"
                        + "Each figure is a median over rounds, with its 95%% interval where there are six or more.%n%n",
                Cores.model(),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name"),
                System.getProperty("os.version"),
                Runtime.version(),
                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
                plan.effort());
        int failed = 0;
        for (Section section : sections) {
            String name = section.name().toLowerCase(Locale.ROOT);
            long start = System.nanoTime();
            System.err.println(name + "...");
            try {
                section.run(plan).forEach(table -> System.out.println(table.markdown()));
                System.err.printf("%s took %d s%n", name, (System.nanoTime() - start) / 1_000_000_000);
            } catch (Exception | AssertionError e) {
                // The sections that follow are still worth their time.
                System.out.println("### " + name + " failed\n");
                e.printStackTrace();
                failed++;
            }
        }
        return failed == 0 ? 0 : 1;
    }
}
