package dev.systally.tests.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.EachJdk;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class AttachIT {
    @EachJdk
    void countsOnAFileThatWasOpenAndLeavesAgain(Jdk jdk) throws IOException {
        try (Running journal = Jvm.main(Journal.class).on(jdk).start()) {
            write(journal, "before");
            Agent agent = Agent.attach(journal, "port=0");
            write(journal, "during");
            assertThat(journalWrites(agent.metrics())).isEqualTo(100);
            assertThat(agent.threads()).isNotEmpty();

            agent.detach();

            Await.asserted(() -> assertThat(agent.threads()).isEmpty());
            new ServerSocket(agent.url().getPort(), 1, InetAddress.getLoopbackAddress()).close();
            write(journal, "after");
            assertThat(journal.finish().succeeded().stdout()).isEqualTo("ready\nbefore\nduring\nafter\n");
        }
    }

    @Test
    void attachingAgainChangesOptionsAndKeepsTheCounts() throws IOException {
        try (Running journal = Jvm.main(Journal.class).agent("port=off").start();
                ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            write(journal, "one");
            assertThat(Jvm.cli("report", journal.pid()).run().succeeded().stdout())
                    .contains("(background)");

            Agent agent = Agent.attach(journal, "port=0");
            Finished refused = Jvm.cli("attach", journal.pid(), "port=" + busy.getLocalPort(), "report=left.txt")
                    .run()
                    .exitedWith(1);

            assertThat(refused.stderr()).contains("port " + busy.getLocalPort() + " is in use");
            assertThat(refused.stdout()).contains(agent.url().toString());
            assertThat(journalWrites(agent.metrics())).isEqualTo(100);
            assertThat(Jvm.cli("report", journal.pid()).run().succeeded().stdout())
                    .contains("(background)");

            agent.detach();
            assertThat(refused.folder().resolve("left.txt")).content().contains("(background)");
            write(journal, "unseen");
            Agent second = Agent.attach(journal, "port=0");
            write(journal, "two");
            assertThat(journalWrites(second.metrics())).isEqualTo(100);
        }
    }

    @Test
    void optionsThatChangeWhatIsCountedStartTheCountsAgain() {
        try (Running journal = Jvm.main(Journal.class).agent().start()) {
            write(journal, "one");
            Agent agent = Agent.attach(journal, "probes.off=sites");
            write(journal, "two");

            assertThat(journalWrites(agent.metrics())).isEqualTo(100);
            assertThat(agent.metrics().values("state", "systally_probe_status", "probe", "sites"))
                    .containsExactly("off");
            assertThat(journal.stderr()).contains("start again from zero");
        }
    }

    @Test
    void turningBatchingOffAndDetachingEachDeliverWhatIsHeld() {
        // Under the flag from the start, because only a file that the agent saw opened is batched.
        try (Running journal = Jvm.main(Journal.class).agent().start()) {
            Path file = journal.folder().resolve("journal");
            write(journal, "one");
            Agent.attach(journal, "batch=files,batch.delay=1h,batch.include=journal");
            write(journal, "two");
            assertThat(file.toFile().length()).isLessThan(800);

            Agent.attach(journal, "batch=off");
            assertThat(file).hasSize(800);

            Agent agent = Agent.attach(journal, "batch=files");
            write(journal, "six");
            assertThat(file.toFile().length()).isLessThan(1200);

            agent.detach();
            assertThat(file).hasContent("one\n".repeat(100) + "two\n".repeat(100) + "six\n".repeat(100));
        }
    }

    @Test
    void givenTwiceItCountsOnce() {
        try (Running journal = Jvm.main(Journal.class).agent().agent().start()) {
            write(journal, "one");
            Finished run = journal.finish().succeeded();
            assertThat(journalWrites(run.metrics())).isEqualTo(100);
            assertThat(run.agentLines()).hasSize(2).anyMatch(line -> line.contains("already"));
        }
    }

    private static long journalWrites(Metrics metrics) {
        return Math.round(metrics.select("systally_call_size_bytes_count", "direction", "write").stream()
                .filter(series -> series.label("target").endsWith("/journal"))
                .mapToDouble(Metrics.Series::value)
                .sum());
    }

    private static void write(Running journal, String line) {
        journal.send(line);
        journal.awaitStdout("^" + line + "$");
    }
}
