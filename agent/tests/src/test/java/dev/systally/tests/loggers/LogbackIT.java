package dev.systally.tests.loggers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogbackIT extends LoggerContract {
    @Override
    String framework() {
        return "logback";
    }

    @Override
    Jvm program() {
        return Jvm.main(WithLogback.class);
    }

    @Override
    Map<String, String> appenders() {
        return Stream.of("flushing", "buffered", "rolling", "rolling-buffered", "prudent", "console", "queued")
                .collect(Collectors.toMap(name -> name, name -> name));
    }

    @Test
    void anUndeployedApplicationIsFreed() {
        checkLoaderIsFreed(WithLogback.class);
    }

    @Test
    void aConcurrentCollectionFreesItWhileItsSuccessorLogs() {
        Jvm container = Jvm.main(Redeploy.class)
                .flags("-XX:SoftRefLRUPolicyMSPerMB=0", "-XX:+UseG1GC", "-XX:+ExplicitGCInvokesConcurrent")
                .agent()
                .args(WithLogback.class.getName(), "info flushing 1000");

        assertThat(play(container, "info flushing 50").stdout()).endsWith("freed\n");
    }

    @Test
    void aLogForEachUserShowsNoName() {
        checkLogsOfUsers();
    }

    @ParameterizedTest
    @ValueSource(strings = {"logback-1.2", "logback-1.3"})
    void olderReleasesAreCountedToo(String release) throws IOException {
        assumeTrue(release.endsWith("1.2") || Project.longForm(), "in the long form only");
        checkAgainstStrace(withRelease(release, "logback-", "slf4j-"), FEW);
    }
}
