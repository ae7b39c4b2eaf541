package dev.systally.tests.files;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.io.Reader;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@link Rules} on each JDK, and is its view of the files from outside. No timer can stand in for a barrier. */
class RulesIT {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> onJdk11() throws IOException {
        return on(Jdk.JDK11);
    }

    @LongForm
    @TestFactory
    Stream<DynamicTest> onJdk17() throws IOException {
        return on(Jdk.JDK17);
    }

    @LongForm
    @TestFactory
    Stream<DynamicTest> onJdk21() throws IOException {
        return on(Jdk.JDK21);
    }

    @TestFactory
    Stream<DynamicTest> onJdk25() throws IOException {
        return on(Jdk.JDK25);
    }

    private static long answer(String... question) throws IOException {
        Path file = Path.of(question[1]);
        if (question[0].equals("grow")) {
            Files.write(file, new byte[1], CREATE, APPEND);
        } else if (question[0].equals("change")) {
            byte[] bytes = Files.readAllBytes(file);
            Arrays.fill(bytes, (byte) (bytes[0] + 1));
            Files.write(file, bytes, WRITE);
            return bytes[0] & 0xff;
        }
        return Files.size(file);
    }

    private Stream<DynamicTest> on(Jdk jdk) throws IOException {
        Board board = new Board(folder);
        Jvm rules = Jvm.main(Rules.class)
                .on(jdk)
                .agentExactly("port=off,batch=logs+files+reads,batch.delay=1h,batch.exclude=anExcludedFile*/data")
                .stdout(Redirect.PIPE)
                .args(folder);
        try (Running program = rules.start()) {
            long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(3);
            while (program.isAlive() && System.nanoTime() - deadline < 0) {
                if (board.isPaused()) {
                    board.answer(answer(board.question().split(" ", 2)));
                } else {
                    LockSupport.parkNanos(100_000);
                }
            }
            assertThat(program.awaitExit().succeeded().agentLines())
                    .allMatch(line -> line.contains("batch=logs+files") || line.contains("StackOverflowError"));
        }
        Properties results = new Properties();
        try (Reader in = Files.newBufferedReader(folder.resolve("results"))) {
            results.load(in);
        }
        return Rules.checks().keySet().stream()
                .map(name -> DynamicTest.dynamicTest(
                        name,
                        () -> assertThat(results.getProperty(name)).as(name).isEqualTo("ok")));
    }
}
