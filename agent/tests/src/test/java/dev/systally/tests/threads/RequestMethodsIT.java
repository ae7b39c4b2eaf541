package dev.systally.tests.threads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jvm;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RequestMethodsIT {
    private static final String CONSUMER = Consumer.class.getName();

    private static Finished run;

    @BeforeAll
    static void runOnce() {
        String methods = String.join(
                "+",
                CONSUMER + "#batch",
                CONSUMER + "#handle",
                CONSUMER + "#handle",
                CONSUMER + ".Audit#record",
                CONSUMER + "#hnadle",
                CONSUMER + "#inherited",
                "com.acme.Missing#handle",
                "java.lang.String#length");
        run = Jvm.main(Consumer.class).agent("request.methods=" + methods).run().succeeded();
    }

    @Test
    void everyCallIsARequestWhetherNestedRecursiveOrThrowing() {
        assertThat(run.stdout()).isEqualTo("message 2 is refused\n");
        assertThat(run.metrics().countBy("route", "systally_request_syscalls_count", "method", ""))
                .isEqualTo(Map.of("Consumer#batch", 1L, "Consumer#handle", 5L, "Consumer$Audit#record", 4L));
    }

    @Test
    void aWriteCountsForTheInnermostCall() {
        Map<String, Long> writes =
                run.metrics().countBy("route", "systally_syscalls_total", "syscall", "write", "kind", "file");
        writes.remove("(agent)");
        assertThat(writes)
                .isEqualTo(Map.of(
                        "Consumer#batch", 4L, "Consumer#handle", 35L, "Consumer$Audit#record", 3L, "(background)", 2L));
    }

    @Test
    void eachNameThatIsNotFoundIsToldOnceAndShownAsFailed() {
        assertThat(run.agentLines().stream().filter(line -> line.contains(" failed: ")))
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).contains("has no method hnadle", "request.methods"),
                        line -> assertThat(line).contains("has no method inherited", "the class that holds the code"),
                        line -> assertThat(line).contains("never loaded a class com.acme.Missing"),
                        line -> assertThat(line).contains("java.lang.String#length", "a class of the JDK"));
        assertThat(run.metrics().countBy("probe", "systally_probe_status", "state", "failed"))
                .containsOnlyKeys(
                        CONSUMER + "#hnadle",
                        CONSUMER + "#inherited",
                        "com.acme.Missing#handle",
                        "java.lang.String#length");
    }
}
