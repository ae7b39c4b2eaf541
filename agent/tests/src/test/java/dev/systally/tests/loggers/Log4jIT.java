package dev.systally.tests.loggers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class Log4jIT extends LoggerContract {
    @Override
    String framework() {
        return "log4j2";
    }

    @Override
    Jvm program() {
        return Jvm.main(WithLog4j.class);
    }

    @Override
    Map<String, String> appenders() {
        return Stream.of(
                        "flushing",
                        "buffered",
                        "rolling",
                        "rolling-buffered",
                        "random",
                        "random-rolling",
                        "timed",
                        "console",
                        "queued",
                        "ring")
                .collect(Collectors.toMap(name -> name, name -> name));
    }

    @Test
    void anUndeployedApplicationIsFreed() {
        // Without these, Log4j itself keeps the loader.
        checkLoaderIsFreed(WithLog4j.class, "-Dlog4j2.isWebapp=true", "-Dlog4j2.shutdownHookEnabled=false");
    }

    @Test
    void aLogForEachUserShowsNoName() {
        checkLogsOfUsers();
    }

    @Test
    void aSocketAppenderHasTheBytesThatItsServerReceives() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            Jvm program = program()
                    .property("log4j2.configurationFile", "log4j2-socket.xml")
                    .property("port", server.getLocalPort());
            Metrics metrics = play(program.agent(), "info any 20").metrics();
            try (Socket accepted = server.accept()) {
                assertThat(metrics.count(EVENTS, "appender", "remote")).isEqualTo(20);
                assertThat(metrics.count(BYTES, "appender", "remote"))
                        .isPositive()
                        .isEqualTo(accepted.getInputStream().readAllBytes().length);
            }
        }
    }

    @Test
    @LongForm
    void anOlderReleaseIsCountedToo() throws IOException {
        checkAgainstStrace(withRelease("log4j-2.17", "log4j-"), FEW);
    }
}
