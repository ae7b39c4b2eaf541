package dev.systally.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UndeployIT {
    private static final int REQUESTS = 40;

    @Test
    void undeployedApplicationsClassLoaderIsCollected(@TempDir Path application) throws IOException {
        List<Path> tomcatOnly = layOut(application);
        Jvm command = Jvm.main(Undeploy.class)
                .classpath(tomcatOnly)
                .args(application)
                .flags("-XX:SoftRefLRUPolicyMSPerMB=0")
                .agent("batch=all");

        try (Running tomcat = command.start()) {
            URI sign = URI.create(tomcat.awaitStdout("Serving (\\S+)").group(1) + "guestbook/sign");
            for (int i = 0; i < REQUESTS; i++) {
                assertThat(Http.get(sign)).contains("WebappClassLoader");
            }
            assertThat(tomcat.metrics().count("systally_log_events_total", "framework", "logback"))
                    .isEqualTo(REQUESTS * (Guestbook.SIGNATURES + 1L));
            Http.get(tomcat.agentUrl().resolve("report"));

            tomcat.send("undeploy");

            assertThat(tomcat.awaitStdout("The class loader is (.+)").group(1)).isEqualTo("collected");
            assertThat(tomcat.metrics().requests()).isEqualTo(REQUESTS);
        }
    }

    /** Copies the guestbook and its logging libraries into the application, and returns the rest of the class path. */
    private static List<Path> layOut(Path application) throws IOException {
        String folder = Guestbook.class.getPackageName().replace('.', '/');
        Path classes =
                Files.createDirectories(application.resolve("WEB-INF/classes").resolve(folder));
        try (DirectoryStream<Path> own =
                Files.newDirectoryStream(Project.classes().resolve(folder), "Guestbook*")) {
            for (Path file : own) {
                Files.copy(file, classes.resolve(file.getFileName()));
            }
        }
        Path libraries = Files.createDirectories(application.resolve("WEB-INF/lib"));
        List<Path> rest = new ArrayList<>();
        for (Path entry : Project.classpath(Undeploy.class.getName())) {
            if (entry.getFileName().toString().matches("(logback|slf4j)-.*")) {
                Files.copy(entry, libraries.resolve(entry.getFileName()));
            } else {
                rest.add(entry);
            }
        }
        return rest;
    }
}
