package dev.systally.tests.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.systally.tests.fixture.EachJdk;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AcrossThreadsIT {
    private static final Set<String> NEED_17 = Set.of("springAsync", "springTrigger");
    private static final Set<String> NEED_21 = Set.of("virtualThread", "threadPerTask", "onVirtualWorker");
    private static final Set<String> NEED_25 = Set.of("onForkJoinPool");

    @EachJdk
    void writesStayOnTheirRouteAndJobsOnNone(Jdk jdk) throws IOException {
        Finished run;
        try (Running service =
                Jvm.main(Service.class).on(jdk).agent(options(jdk)).start()) {
            work(service, jdk, 2);
            run = service.finish().succeeded();
        }
        assertThat(run.stderr().lines()).hasSize(1);
        long counted = check(run.metrics(), jdk);
        assertThat(Files.size(run.folder().resolve("journal"))).isEqualTo(counted);
    }

    @ParameterizedTest
    @EnumSource(names = {"JDK17", "JDK25"})
    void poolsThatWereRunningBeforeAnAttachAreFollowed(Jdk jdk, @TempDir Path folder) throws IOException {
        assumeTrue(jdk == Jdk.JDK25 || Project.longForm(), "in the long form only");
        Path config = Files.writeString(folder.resolve("systally.properties"), options(jdk));
        try (Running service = Jvm.main(Service.class).on(jdk).start()) {
            work(service, jdk, 2);
            String attached = Jvm.cli("attach", service.pid(), "port=0,config=" + config)
                    .run()
                    .succeeded()
                    .stdout();
            work(service, jdk, 4);
            URI url = URI.create(attached.replaceAll("(?s).*(http://\\S+).*", "$1"));
            check(Metrics.parse(Http.get(url.resolve("metrics"))), jdk);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"JDK21", "JDK25"})
    void anEmptyProgramLoadsNoneOfTheseProbes(Jdk jdk) {
        Finished run = Jvm.main(Empty.class)
                .on(jdk)
                .flags("-Xlog:class+load")
                .agentExactly("port=0")
                .run()
                .succeeded();
        assertThat(run.stdout().lines().filter(line -> line.contains("dev.systally.probe.")))
                .isNotEmpty()
                .noneMatch(line -> line.matches(".*probe\\.(async|job|logging|method)\\..*"));
    }

    private static void work(Running service, Jdk jdk, int lines) {
        service.send("handlers " + String.join(" ", methods(Handlers.class, jdk)));
        service.send("jobs " + String.join(" ", methods(Jobs.class, jdk)));
        service.awaitStdout("done " + lines);
    }

    /** Returns the writes in all. */
    private static long check(Metrics metrics, Jdk jdk) {
        List<String> handlers = methods(Handlers.class, jdk);
        List<String> jobs = methods(Jobs.class, jdk);
        Map<String, Long> requests = new TreeMap<>();
        Map<String, Long> writes = new TreeMap<>();
        handlers.forEach(name -> requests.put("Handlers#" + name, (long) Service.ROUNDS));
        jobs.forEach(name -> requests.put("Jobs#" + name, 1L));
        handlers.forEach(name -> writes.put("Handlers#" + name, 7L * Service.ROUNDS));
        writes.put("(background)", (long) handlers.size() * Service.ROUNDS * Service.UNRELATED + 3L * jobs.size());

        Map<String, Long> counted =
                metrics.countBy("route", "systally_syscalls_total", "syscall", "write", "kind", "file");
        counted.remove("(agent)");
        assertThat(counted).isEqualTo(writes);
        assertThat(metrics.countBy("route", "systally_request_syscalls_count")).isEqualTo(requests);
        assertThat(metrics.countBy("probe", "systally_probe_status", "state", "failed"))
                .isEmpty();
        return counted.values().stream().mapToLong(Long::longValue).sum();
    }

    private static String options(Jdk jdk) {
        return Stream.of(Handlers.class, Jobs.class)
                .flatMap(type -> methods(type, jdk).stream().map(name -> type.getName() + "#" + name))
                .collect(Collectors.joining("+", "request.methods=", ""));
    }

    private static List<String> methods(Class<?> type, Jdk jdk) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .map(Method::getName)
                .filter(name -> jdk.feature() >= 17 || !NEED_17.contains(name))
                .filter(name -> jdk.feature() >= 21 || !NEED_21.contains(name))
                .filter(name -> jdk.feature() >= 25 || !NEED_25.contains(name))
                .sorted()
                .toList();
    }
}
