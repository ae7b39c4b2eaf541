package dev.systally.benchmark.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.benchmark.measure.RunningJob;
import dev.systally.benchmark.measure.RunningJob.Traced;
import dev.systally.benchmark.measure.Variant;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Strace;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@LongForm
class CorpusIT {
    @ParameterizedTest
    @CsvSource({
        "IMAGE_WRITE, 5, .png .jpg .gif .bmp .tiff",
        "IMAGE_READ, 5, .png .jpg .gif .bmp .tiff",
        "MAVEN_JAR, 5, .jar",
        "ZIP_READ, 2, .zip",
        "SEVEN_ZIP, 2, .7z"
    })
    void makesFewerCallsOnItsFilesForTheSameResult(Workload workload, int times, String endings) throws IOException {
        Traced plain = RunningJob.trace(workload, Variant.NONE);
        Traced batched = RunningJob.trace(workload, Variant.ALL);

        assertThat(batched.checksum()).isEqualTo(plain.checksum());
        for (String ending : endings.split(" ", -1)) {
            Strace before = plain.onOwnFiles().where(call -> call.path().endsWith(ending));
            Strace after = batched.onOwnFiles().where(call -> call.path().endsWith(ending));
            assertThat(after.calls().size())
                    .as("%s: %s became %s", ending, before, after)
                    .isBetween(1, before.calls().size() / times);
        }
    }
}
