package dev.systally.tests.servers;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Outside;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A server as its makers or Debian ship it, started by its own script. Only its addresses and folders are changed. All
 * but Keycloak serve src/apps/webapp at {@code /shop}, and keep an unbuffered access log. They run in the long form alone.
 */
enum Distribution {
    WILDFLY("WFLYSRV0025") {
        @Override
        Program install(Path base, int port, String flags) throws IOException {
            Path home = Libraries.unpacked("org.wildfly:wildfly-dist:39.0.1.Final:zip");
            copy(home.resolve("standalone"), base);
            copy(WEBAPP, base.resolve("deployments/shop.war"));
            Files.createFile(base.resolve("deployments/shop.war.dodeploy"));
            replace(base.resolve("configuration/standalone.xml"), "<http-invoker ", "<access-log/><http-invoker ");
            return Program.of(
                            "bash",
                            home.resolve("bin/standalone.sh"),
                            "-Djboss.http.port=" + port,
                            "-Djboss.https.port=0",
                            "-Djboss.management.http.port=0")
                    .env("JBOSS_BASE_DIR", base)
                    .env("PREPEND_JAVA_OPTS", flags);
        }
    },

    /** Its database is in its home, so only one runs at a time. A cache that is not local would look for peers. */
    KEYCLOAK("Listening on: http") {
        @Override
        Program install(Path base, int port, String flags) throws IOException {
            Path home = Libraries.unpacked("org.keycloak:keycloak-quarkus-dist:26.4.7:zip");
            Path script = home.resolve("bin/kc.sh");
            Path built = home.resolve("built");
            if (!Files.exists(built)) {
                Program.of("bash", script, "build", "--db=dev-file")
                        .env("JAVA_HOME", Jdk.CURRENT.home())
                        .env("JAVA_OPTS_APPEND", QUICK_START)
                        .run()
                        .succeeded();
                Files.createFile(built);
            }
            return Program.of("bash", script, "start", "--optimized", "--cache=local", "--hostname-strict=false")
                    .env("KC_HTTP_ENABLED", true)
                    .env("KC_HTTP_HOST", "127.0.0.1")
                    .env("KC_HTTP_PORT", port)
                    .env("JAVA_OPTS_APPEND", flags);
        }
    },

    TOMCAT("Server startup in") {
        @Override
        Program install(Path base, int port, String flags) throws IOException {
            Path home = fromDebian("tomcat10", "etc/server.xml");
            copy(home.resolve("etc"), base.resolve("conf"));
            copy(WEBAPP, base.resolve("webapps/shop"));
            Files.createDirectory(base.resolve("logs"));
            Files.createDirectory(base.resolve("temp"));
            Path server = base.resolve("conf/server.xml");
            String connector = "address=\"127.0.0.1\" port=\"" + port + "\"";
            replace(server, "port=\"8080\"", connector);
            replace(server, "AccessLogValve\"", "AccessLogValve\" buffered=\"false\"");
            return Program.of(home.resolve("bin/catalina.sh"), "run")
                    .env("CATALINA_BASE", base)
                    .env("CATALINA_OPTS", flags);
        }
    },

    JETTY("Server:main: Started") {
        @Override
        Program install(Path base, int port, String flags) throws IOException {
            Path home = fromDebian("jetty9", "start.ini");
            copy(WEBAPP, base.resolve("webapps/shop"));
            Files.createDirectory(base.resolve("logs"));
            String address = "\n--module=requestlog\njetty.http.host=127.0.0.1\njetty.http.port=" + port + "\n";
            Files.writeString(base.resolve("start.ini"), Files.readString(home.resolve("start.ini")) + address);
            return Program.of("bash", home.resolve("bin/jetty.sh"), "run")
                    .env("JETTY_HOME", home)
                    .env("JETTY_BASE", base)
                    .env("JETTY_RUN", base)
                    .env("JAVA", Jdk.CURRENT.tool("java"))
                    .env("JAVA_OPTIONS", flags);
        }
    };

    private static final Path WEBAPP = Path.of("src/apps/webapp");
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    private final String startedLine;

    Distribution(String startedLine) {
        this.startedLine = startedLine;
    }

    /** Fills the folder with what one run may change, and says how to start it there with these JVM flags. */
    abstract Program install(Path base, int port, String flags) throws IOException;

    /** Starts it with the agent, on a free port, and with these options besides. */
    StockServer startWithAgent(String options) throws IOException {
        return start("-javaagent:" + Project.agentJar() + "=port=0," + options);
    }

    /** Returns once it serves. */
    StockServer start(String... jvmFlags) throws IOException {
        assumeTrue(Project.longForm(), this + " runs with -Dsystally.long=true");
        Path base = Files.createTempDirectory(Project.target(), "stock");
        Path temporary = Files.createDirectory(base.resolve("temporary"));
        int port = Http.freePort();
        String flags = String.join(
                " ", QUICK_START, "-Djava.io.tmpdir=" + temporary, "-Dwork.folder=" + base, String.join(" ", jvmFlags));
        Running script =
                install(base, port, flags).env("JAVA_HOME", Jdk.CURRENT.home()).start();
        try {
            script.await(this + " to start", () -> (script.stdout() + script.stderr()).contains(startedLine));
        } catch (AssertionError e) {
            script.close();
            throw e;
        }
        return new StockServer(script, port, base);
    }

    private static Path fromDebian(String name, String file) {
        Path home = Path.of("/usr/share", name);
        Outside.require(Files.exists(home.resolve(file)), "Debian's " + name + " is not installed");
        return home;
    }

    private static void replace(Path file, String text, String other) throws IOException {
        Files.writeString(file, Files.readString(file).replace(text, other));
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> all = Files.walk(from)) {
            for (Path file : all.toList()) {
                Path copy = to.resolve(from.relativize(file));
                if (Files.isDirectory(file)) {
                    Files.createDirectories(copy);
                } else {
                    Files.copy(file, copy);
                }
            }
        }
    }
}
