package dev.systally.tests.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Postgres;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Builds a release from a copy of the checkout, and uses it from a project outside. */
@LongForm
class ReleaseIT {
    private static final Path CONSUMER = Path.of("src/apps/consumer").toAbsolutePath();

    private static Workshop workshop;
    private static String version;
    private static Path release;

    @BeforeAll
    static void release(@TempDir Path outside) throws IOException {
        try (JarFile jar = new JarFile(Project.agentJar().toFile())) {
            version = jar.getManifest().getMainAttributes().getValue("Implementation-Version");
        }
        Path folder = Project.target().resolve("release");
        Program.of("rm", "-rf", folder).run().succeeded();
        workshop = new Workshop(folder);
        release = folder.resolve("files");
        Path checkout = Workshop.copy(Project.root(), outside.resolve("checkout"));
        Workshop.finish(workshop.command(checkout, ".ci/release", version, release)
                        .after("umask 077")
                        .env("TZ", "Pacific/Auckland")
                        .env("JAVA_HOME", Jdk.CURRENT.home()))
                .succeeded();
    }

    @AfterAll
    static void unlink() {
        workshop.close();
    }

    @Test
    void aBuildInAnotherFolderAndTimeZoneDeploysTheSameJar() throws IOException {
        assertThat(artifact("systally-agent", ".jar"))
                .as("a clean build; after a file was deleted, run mvn clean")
                .hasSameBinaryContentAs(Project.agentJar());
        assertThat(artifact("systally-agent", ".pom")).content().doesNotContain("<dependency>", "<parent>");
        assertThat(release.resolve("maven-repository/dev/systally").toFile().list())
                .containsExactlyInAnyOrder("systally-agent", "systally-junit");
        assertHolds(artifact("systally-agent", "-sources.jar"), "dev/systally/collector/budget/Budget.java");
        assertHolds(artifact("systally-agent", "-javadoc.jar"), "dev/systally/launch/Launcher.html");
        assertHolds(artifact("systally-junit", "-sources.jar"), "dev/systally/junit/SyscallBudget.java");
        assertHolds(
                artifact("systally-junit", "-javadoc.jar"), "dev.systally.junit/dev/systally/junit/SyscallBudget.html");
    }

    @Test
    void aProjectsTestsAttachTheAgentAndFailWhereTheyShould(@TempDir Path outside) throws Exception {
        Path project = Workshop.copy(CONSUMER, outside.resolve("my orders"));
        try (Postgres postgres = Postgres.start()) {
            for (Jdk jdk : List.of(Jdk.JDK17, Jdk.JDK25)) {
                Finished maven = test(project, jdk, postgres);

                assertThat(maven.stdout() + maven.stderr()).doesNotContain("[systally]");
                assertFailures(project, maven);
            }
        }
    }

    @Test
    void underRunMockRequestsAreInTheTestJvmsReport(@TempDir Path outside) throws Exception {
        Path project = Workshop.copy(CONSUMER, outside.resolve("orders"));
        try (Postgres postgres = Postgres.start()) {
            Object[] run = {"java", "-jar", artifact("systally-agent", ".jar"), "run", "-o", "reports/%p.json", "--"};
            Finished maven = test(project, Jdk.JDK17, postgres, run);

            assertFailures(project, maven);
            assertThat(maven.stderr()).contains("classworlds.launcher.Launcher: saved", "surefirebooter");
        }
        Path budget = Files.writeString(
                outside.resolve("budget"), "/orders exchanges=3\n/orders/joined exchanges=1\n/rows/{count} writes=6");
        Finished check = Jvm.cli("check", "--budget", budget)
                .args((Object[]) project.resolve("reports").toFile().listFiles())
                .run()
                .exitedWith(1);

        assertThat(check.stdout().replaceAll(" +", " "))
                .contains(
                        "GET /orders exchanges 1 22 3 OVER",
                        "GET /orders/joined exchanges 1 1 1 ok",
                        "} writes 1 6 6 ok",
                        lineOf("main", "Orders", "getCustomer().getName()"));
    }

    private static Finished test(Path project, Jdk jdk, Postgres postgres, Object... before) {
        List<Object> line = new ArrayList<>(List.of(before));
        line.addAll(List.of("mvn", "--batch-mode", "--no-transfer-progress", "test"));
        line.add("-Drelease.repository=" + release.resolve("maven-repository").toUri());
        line.add("-Drelease.version=" + version);
        line.add("-Ddatabase.port=" + postgres.port());
        line.add("-DargLine=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        return Workshop.finish(workshop.command(project, line.toArray()).env("JAVA_HOME", jdk.home()))
                .exitedWith(1);
    }

    private static void assertFailures(Path project, Finished maven) throws Exception {
        Map<String, String> results = results(project);
        assertThat(results).as("%s", maven).containsEntry("fetchJoins", "").hasSize(18);
        results.values().removeIf(String::isEmpty);

        assertThat(results).containsOnlyKeys("loadsEachCustomer", "neverCallsItsRoute", "writesRowByRow");
        // One query for the list, one for each of 20 customers, and the commit of the first.
        assertThat(results.get("loadsEachCustomer"))
                .contains(
                        "GET /orders exchanges 1 22 3 OVER",
                        "chatty-round-trips on GET /orders",
                        lineOf("main", "Orders", "getCustomer().getName()"),
                        "join");
        assertThat(results.get("neverCallsItsRoute")).contains("NO TRAFFIC", "seen on GET /queries/{count}");
        assertThat(results.get("writesRowByRow"))
                .contains("small-file-writes", lineOf("test", "PlainTest", "out.write("), "BufferedOutputStream");
    }

    /** What each test failed with; empty if it passed. The reports are deleted, for the next run to write. */
    private static Map<String, String> results(Path project) throws Exception {
        Map<String, String> results = new TreeMap<>();
        File[] reports =
                project.resolve("target/surefire-reports").toFile().listFiles((in, name) -> name.endsWith(".xml"));
        for (File report : reports == null ? new File[0] : reports) {
            NodeList cases = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(report)
                    .getElementsByTagName("testcase");
            for (int i = 0; i < cases.getLength(); i++) {
                Element test = (Element) cases.item(i);
                String fault = Stream.of("failure", "error", "skipped")
                        .filter(tag -> test.getElementsByTagName(tag).getLength() > 0)
                        .map(tag -> tag + " "
                                + test.getElementsByTagName(tag).item(0).getTextContent())
                        .findFirst()
                        .orElse("");
                results.put(test.getAttribute("name"), fault.replaceAll("\\s+", " "));
            }
            Files.delete(report.toPath());
        }
        return results;
    }

    private static String lineOf(String sources, String className, String code) throws IOException {
        String source =
                Files.readString(CONSUMER.resolve("src/" + sources + "/java/com/acme/orders/" + className + ".java"));
        return "(" + className + ".java:"
                + source.substring(0, source.indexOf(code)).lines().count() + ")";
    }

    private static Path artifact(String name, String ending) {
        return release.resolve(
                "maven-repository/dev/systally/" + name + "/" + version + "/" + name + "-" + version + ending);
    }

    private static void assertHolds(Path archive, String entry) throws IOException {
        try (JarFile jar = new JarFile(archive.toFile())) {
            assertThat(jar.getEntry(entry)).as("%s in %s", entry, archive).isNotNull();
        }
    }
}
