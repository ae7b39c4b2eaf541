package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Kafka;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Rabbit;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each message and each run of a job is one request, named after the application's code, with no option. */
class JobsIT {
    private static final int EACH = 5;
    private static final int WRITES = 7;
    private static final String PACKAGE = JobsIT.class.getPackageName();

    private static final List<String> WITHOUT_SERVERS = List.of(
            "JmsListeners$Inheriting#onMessage",
            "JmsListeners#lambda$new$0",
            "JmsListeners$Receiver#take",
            "JmsListeners$Proxied#onMessage",
            "JmsListeners$Contained#onMessage",
            "JmsListeners$Receiver#receive",
            "JmsListeners$Annotated#polled",
            "JmsListeners$Annotated#pushed",
            "TimedJobs$Plain#execute",
            "TimedJobs$OfSpring#execute",
            "TimedJobs#tidy",
            "TimedJobs$Nightly#run");

    private static final List<String> ALL = Stream.concat(
                    WITHOUT_SERVERS.stream(),
                    Stream.of(
                            "KafkaListeners#loop",
                            "KafkaListeners$Annotated#one",
                            "KafkaListeners$Annotated#batch",
                            "KafkaListeners$ByType#text",
                            "RabbitListeners$Orders#handleDelivery",
                            "RabbitListeners#deliver",
                            "RabbitListeners$Annotated#simple",
                            "RabbitListeners$Annotated#direct"))
            .toList();

    /** The listed ones are a listener, an annotated method, a method behind a reference and two kinds of job. */
    @Test
    void aHandlerIsOneRequestWhetherOrNotRequestMethodsListsIt(@TempDir Path folder) throws IOException {
        List<String> listed = Stream.of(
                        "JmsListeners$Contained#onMessage",
                        "JmsListeners$Annotated#pushed",
                        "JmsListeners$Receiver#take",
                        "TimedJobs$Plain#execute",
                        "TimedJobs$Nightly#run")
                .map(method -> PACKAGE + "." + method)
                .toList();
        Jvm command = Stack.named("jobs").command().agent("request.methods=" + String.join("+", listed));
        try (Running app = command.property("work.folder", folder).start()) {
            catchUp(app);
            round(app, folder, WITHOUT_SERVERS, 1);
            assertCounted(app.agentUrl(), WITHOUT_SERVERS);
        }
    }

    /** An implementer that loaded before its interface is rewritten when the counters are next read. */
    private static void catchUp(Running app) {
        app.awaitStdout("^ready");
        app.metrics();
    }

    private static void round(Running app, Path folder, List<String> routes, int number) {
        app.send("round");
        long calls = number * (routes.size() * EACH + 1L);
        app.await("round " + number, () -> folder.resolve("orders.txt").toFile().length() == calls * WRITES * 10);
    }

    private static void assertCounted(URI agent, List<String> routes) {
        Map<String, Long> requests = new TreeMap<>();
        Map<String, Long> writes = new TreeMap<>(Map.of("(background)", (long) WRITES));
        routes.forEach(route -> requests.put(route, (long) EACH));
        routes.forEach(route -> writes.put(route, (long) EACH * WRITES));
        Await.asserted(() -> {
            Metrics metrics = Metrics.parse(Http.get(agent.resolve("metrics")));
            assertThat(metrics.values("probe", "systally_probe_status", "state", "failed"))
                    .isEmpty();
            assertThat(metrics.countBy("route", "systally_request_syscalls_count", "method", ""))
                    .isEqualTo(requests);
            Map<String, Long> counted =
                    metrics.countBy("route", "systally_syscalls_total", "syscall", "write", "kind", "file");
            counted.remove("(agent)");
            assertThat(counted).isEqualTo(writes);
        });
    }

    @Nested
    @LongForm
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class OnBrokers {
        private final List<AutoCloseable> started = new ArrayList<>();
        private Kafka kafka;
        private Rabbit rabbit;

        @BeforeAll
        void start() {
            rabbit = Rabbit.start();
            started.add(rabbit);
            kafka = Kafka.start();
            started.add(kafka);
        }

        @AfterAll
        void stop() throws Exception {
            for (AutoCloseable broker : started) {
                broker.close();
            }
        }

        private Jvm command(String stack, Path folder) throws IOException {
            return Stack.named(stack)
                    .command()
                    .property("work.folder", folder)
                    .property("queue", folder.getFileName())
                    .property("kafka", kafka.address())
                    .property("rabbit", rabbit.port());
        }

        @ParameterizedTest
        @ValueSource(strings = {"listeners", "listeners-old"})
        void everyHandlerHasItsRequestsAndItsWrites(String stack, @TempDir Path folder) throws IOException {
            try (Running app = command(stack, folder).agent().start()) {
                catchUp(app);
                round(app, folder, ALL, 1);
                assertCounted(app.agentUrl(), ALL);
            }
        }

        @Test
        void soHaveThoseThatWereListeningBeforeAnAttach(@TempDir Path folder) throws IOException {
            try (Running app = command("listeners", folder).start()) {
                round(app, folder, ALL, 1);
                String attached =
                        Jvm.cli("attach", app.pid(), "port=0").run().succeeded().stdout();
                round(app, folder, ALL, 2);
                assertCounted(URI.create(attached.replaceAll("(?s).*(http://\\S+).*", "$1")), ALL);
            }
        }
    }
}
