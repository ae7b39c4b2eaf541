package dev.systally.tests.servers;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Maven;
import dev.systally.tests.fixture.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Quarkus REST, as its own plugin packages it. */
class QuarkusIT extends ServerContract {
    private static final String PACKAGE = QuarkusIT.class.getPackageName().replace('.', '/');

    QuarkusIT() {
        super("quarkus", "/{name}", Feature.WEBSOCKET);
    }

    @Override
    Jvm command() throws IOException {
        assumeTrue(Project.longForm(), "quarkus runs with -Dsystally.long=true");
        return Jvm.jar(build())
                .property("quarkus.http.host", "127.0.0.1")
                .property("quarkus.http.port", 0)
                .property("quarkus.http.ssl-port", 0)
                .property("quarkus.http.ssl.certificate.key-store-file", Tls.keyStore())
                .property("quarkus.http.ssl.certificate.key-store-password", "password")
                .property("quarkus.log.console.level", "OFF")
                .agent(options());
    }

    private static Path build() throws IOException {
        Path project = Project.target().resolve("quarkus");
        Path sources = Files.createDirectories(project.resolve("src/main/java").resolve(PACKAGE));
        copy(Path.of("src/apps/quarkus/pom.xml"), project);
        copy(Path.of("src/apps/java", PACKAGE, "QuarkusRest.java"), sources);
        copy(Path.of("src/apps/java", PACKAGE, "Work.java"), sources);
        Maven.run(project.resolve("pom.xml"), "package").succeeded();
        return project.resolve("target/quarkus-app/quarkus-run.jar");
    }

    private static void copy(Path file, Path folder) throws IOException {
        Files.copy(file, folder.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
    }
}
