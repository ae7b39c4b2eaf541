package dev.systally.tests.loggers;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The program fails if java.util.logging was started before its main. */
class JulIT extends LoggerContract {
    @Override
    String framework() {
        return "jul";
    }

    @Override
    Jvm program() {
        return Jvm.main(WithJul.class);
    }

    @Override
    Map<String, String> appenders() {
        return Map.of(
                "flushing", "FileHandler",
                "buffered", "StreamHandler",
                "rolling", "WithJul$RollingHandler",
                "console", "WithJul$StdoutHandler");
    }

    @ParameterizedTest
    @EnumSource(names = {"JDK11", "JDK21", "JDK25"})
    void otherJdksAreCountedToo(Jdk jdk) {
        assumeTrue(jdk == Jdk.JDK25 || Project.longForm(), "in the long form only");
        checkAgainstStrace(program().on(jdk), FEW);
    }
}
