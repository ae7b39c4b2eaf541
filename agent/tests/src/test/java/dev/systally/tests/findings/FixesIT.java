package dev.systally.tests.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.systally.tests.findings.Report.Appender;
import dev.systally.tests.findings.Report.Finding;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each logger's own fix. */
class FixesIT {
    /** Enough for a finding even if the run takes three minutes. */
    private static final int EVENTS = 10_000;

    static List<Jdk> jdks() {
        return Project.longForm() ? List.of(Jdk.JDK11, Jdk.JDK17, Jdk.JDK21, Jdk.JDK25) : List.of(Jdk.CURRENT);
    }

    @ParameterizedTest
    @MethodSource("jdks")
    @LongForm
    void eachLoggersOwnSettingSavesWhatWasPromisedAndKeepsEveryLine(Jdk jdk) throws IOException {
        String line = Report.lineOf("findings", "Logs", "logger.accept(");
        Map<String, String> settings =
                Map.of("logback", "<immediateFlush>", "log4j2", "immediateFlush", "jul", "java.util.logging");
        for (String framework : settings.keySet()) {
            List<Finished> runs = beforeAndAfter(jdk, Logs.class, "", framework, EVENTS, 0);
            Report before = Report.of(runs.get(0));
            Report after = Report.of(runs.get(1));
            assertThat(before.findings()).as(framework).hasSize(2).allSatisfy(finding -> {
                assertThat(finding.finding()).isEqualTo("unbuffered-logging");
                assertThat(finding.site()).endsWith(line);
                assertThat(finding.fix()).contains(settings.get(framework));
            });
            assertThat(after.findings()).as(framework).isEmpty();
            assertThat(writes(before) - writes(after))
                    .as(framework)
                    .isCloseTo(
                            before.findings().stream()
                                    .mapToLong(Finding::savedSyscalls)
                                    .sum(),
                            withinPercentage(5));

            Finished fixed = runs.get(1);
            assertThat(shipped(fixed.stdout() + fixed.stderr())).as(framework).isEqualTo(EVENTS);
            assertThat(shipped(Files.readString(fixed.folder().resolve("app.log"))))
                    .as(framework)
                    .isEqualTo(EVENTS);
        }
    }

    @Test
    void aLineASecondRaisesNothing() {
        Report report = Report.of(Jvm.main(Logs.class)
                .agent(Report.AT_EXIT)
                .args("logback", 2, 1000)
                .run()
                .succeeded());
        assertThat(writes(report)).isEqualTo(4);
        assertThat(report.findings()).isEmpty();
    }

    private static List<Finished> beforeAndAfter(Jdk jdk, Class<?> program, String options, Object... arguments) {
        try (Running before = start(jdk, program, options, false, arguments);
                Running after = start(jdk, program, options, true, arguments)) {
            return List.of(before.finish().succeeded(), after.finish().succeeded());
        }
    }

    private static Running start(Jdk jdk, Class<?> program, String options, boolean fixed, Object... arguments) {
        return Jvm.main(program)
                .on(jdk)
                .agentExactly("port=off," + Report.AT_EXIT + options)
                .property("fixed", fixed)
                .args(arguments)
                .start();
    }

    private static long writes(Report report) {
        return report.appenders().stream().mapToLong(Appender::writes).sum();
    }

    private static long shipped(String log) {
        return log.lines().filter(each -> each.contains("Shipped order")).count();
    }
}
