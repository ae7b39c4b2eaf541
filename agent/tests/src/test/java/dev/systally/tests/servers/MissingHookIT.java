package dev.systally.tests.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Http;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A release of Jetty that the probe does not know, made by renaming a method or a class of a real one. */
class MissingHookIT {
    private static final String PACKAGE = "org/eclipse/jetty/server/internal";

    @ParameterizedTest
    @CsvSource({"completeStream, finishedStream", "HandlerInvoker, HandlerStarter"})
    void theProbeShowsAsFailedAndTheSyscallsAreStillCounted(String name, String renamed, @TempDir Path release)
            throws IOException {
        Stack stack = Stack.named("jetty-handlers");
        List<Path> classpath = new ArrayList<>(stack.classpath());
        for (int i = 0; i < classpath.size(); i++) {
            if (classpath.get(i).getFileName().toString().startsWith("jetty-server-")) {
                classpath.set(i, rename(Files.copy(classpath.get(i), release.resolve("server.jar")), name, renamed));
            }
        }
        try (Server server = Server.start(stack.command().classpath(classpath).agent());
                Client client = server.connect()) {
            Traffic traffic = new Traffic(server, false);
            for (int i = 0; i < 20; i++) {
                assertThat(client.get("/orders/tea").body()).isEqualTo("order tea");
            }

            assertThat(server.jvm().metrics().countBy("probe", "systally_probe_status", "state", "failed"))
                    .isEqualTo(Map.of("jetty", 1L));
            assertThat(Http.get(server.jvm().agentUrl().resolve("report"))).containsPattern("(?s)jetty.*not\\s+found");
            assertThat(server.jvm().stderr()).containsOnlyOnce("[systally] probe jetty failed");
            traffic.check(gained -> {
                assertThat(gained.syscalls("kind", "file", "syscall", "write")).isEqualTo(20 * 7);
                assertThat(Traffic.bytesRead(gained, "(background)")).isEqualTo(client.sent());
                assertThat(Traffic.bytesWritten(gained, "(background)")).isEqualTo(client.received());
            });
        }
    }

    /** The two names are of one length, so a class file stays valid. */
    private static Path rename(Path jar, String name, String renamed) throws IOException {
        try (FileSystem contents = FileSystems.newFileSystem(jar);
                Stream<Path> classes = Files.list(contents.getPath(PACKAGE))) {
            for (Path file : classes.filter(Files::isRegularFile).toList()) {
                String bytes = Files.readString(file, ISO_8859_1);
                Files.delete(file);
                Path moved = contents.getPath(file.toString().replace(name, renamed));
                Files.writeString(moved, bytes.replace(name, renamed), ISO_8859_1);
            }
        }
        return jar;
    }
}
