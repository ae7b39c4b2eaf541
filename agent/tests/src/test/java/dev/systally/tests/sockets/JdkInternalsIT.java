package dev.systally.tests.sockets;

import static dev.systally.tests.sockets.scenario.Api.CHANNEL;
import static dev.systally.tests.sockets.scenario.Api.SOCKET;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.sockets.scenario.Scenarios;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** JDK 25, patched to stand in for later ones: their {@code NativeThread} signals a thread and not an id. */
class JdkInternalsIT {
    private static final String PACKAGE = "sun/nio/ch/";

    private static final String SOURCE = """
            package sun.nio.ch;

            public class NativeThread {
                private static final java.util.Map<Thread, Long> IDS = new java.util.concurrent.ConcurrentHashMap<>();

                public static Thread threadToSignal() {
                    IDS.put(Thread.currentThread(), current0());
                    return Thread.currentThread();
                }

                public static void signal(Thread thread) { signal0(IDS.get(thread)); }

                static native long current0();
                static native void signal0(long id);
                private static native void init();
                static { IOUtil.load(); init(); }
            }

            /** The rest of JDK 25 is pointed at this. */
            class FormerThread {
                static long current() { return Thread.currentThread().isVirtual() ? -1 : NativeThread.current0(); }
                static void signal(long id) { NativeThread.signal0(id); }
                static boolean isNativeThread(long id) { return id != 0 && id != -1; }
                static boolean isVirtualThread(long id) { return id == -1; }
                static boolean supportPendingSignals() { return true; }
            }
            """;

    @TempDir
    static Path folder;

    private static Path patch;

    @BeforeAll
    static void patchTheJdk() throws IOException {
        patch = folder.resolve("patch");
        Files.createDirectories(patch.resolve(PACKAGE));
        Map<String, String> home = Map.of("java.home", Jdk.JDK25.home().toString());
        try (FileSystem image = FileSystems.newFileSystem(URI.create("jrt:/"), home);
                Stream<Path> classes = Files.list(image.getPath("/modules/java.base", PACKAGE))) {
            for (Path file : classes.filter(Files::isRegularFile).toList()) {
                // A constant ends where the next one's tag begins, which tells this name from NativeThreadSet.
                rename(file, patch, "(?<=ch/)NativeThread(?!Set)", "FormerThread");
            }
        }
        Path sources = Files.createDirectories(folder.resolve("src"));
        Path source = Files.writeString(sources.resolve("NativeThread.java"), SOURCE);
        Program.of(Jdk.JDK25.tool("javac"), "--patch-module", "java.base=" + sources, "-d", patch, source)
                .run()
                .succeeded();
    }

    /** The two names are equally long, so nothing else in the class file moves. */
    private static void rename(Path file, Path into, String regex, String name) throws IOException {
        String before = Files.readString(file, ISO_8859_1);
        String after = before.replaceAll(regex, name);
        if (!after.equals(before)) {
            Path target = Files.createDirectories(into.resolve(PACKAGE))
                    .resolve(file.getFileName().toString());
            Files.writeString(target, after, ISO_8859_1);
        }
    }

    @TestFactory
    Stream<DynamicTest> blockingSocketsAreBatchedAndTheirFlushesCutShort() {
        ScenarioRun run = new ScenarioRun(Jdk.JDK25, false, ScenarioRun.NO_TIMER + ",batch.size=1MiB");
        run.jvm().flags("--patch-module", "java.base=" + patch, ScenarioRun.OPEN_NIO);
        return run.batched("close", CHANNEL, SOCKET)
                .batched("shortFlushThenClose", CHANNEL)
                .batched("blockingWriteIsWhole", CHANNEL)
                .tests();
    }

    @Test
    void withNeitherWayToSignalNothingIsHeld() throws IOException {
        Path stranger = folder.resolve("stranger");
        rename(patch.resolve(PACKAGE + "NativeThread.class"), stranger, "threadToSignal", "threadToNotify");

        Finished run = Jvm.main(Scenarios.class)
                .on(Jdk.JDK25)
                .agent("port=off,batch=sockets")
                .flags("--patch-module", "java.base=" + stranger + ":" + patch)
                .args("close:CHANNEL")
                .run()
                .succeeded();

        assertThat(run.stdout()).endsWith(" ok\n");
        assertThat(run.stderr()).contains("batch=sockets is off: it needs sun.nio.ch.NativeThread.threadToSignal");
        assertThat(run.metrics().count("systally_batch_writes_total")).isZero();
    }
}
