package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Metrics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Guava's sequential executor, an actor's mailbox, and one Runnable that waits in a pool many times over. */
class SharedQueuesIT {
    @Test
    void eachTaskInAQueueIsForItsOwnRequest(@TempDir Path folder) throws IOException {
        String methods = Stream.of("begin", "order", "note")
                .map(method -> getClass().getPackageName() + ".SharedQueues#" + method)
                .collect(Collectors.joining("+"));
        Metrics metrics = Stack.named("shared-queues")
                .command()
                .property("work.folder", folder)
                .agent("request.methods=" + methods)
                .run()
                .succeeded()
                .metrics();

        Map<String, Long> writes =
                metrics.countBy("route", "systally_syscalls_total", "syscall", "write", "kind", "file");
        writes.remove("(agent)");
        assertThat(writes).isEqualTo(Map.of("SharedQueues#order", 3L * 10 * 7, "SharedQueues#note", 3L * 10 * 3));
    }
}
