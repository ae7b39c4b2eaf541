package dev.systally.tests.servers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Undertow and its thread pool inside hosts whose class loaders do not simply ask their parents. */
class ClassLoadersIT {
    private static final String MAIN = ClassLoadersIT.class.getPackageName() + ".UndertowHandlers";
    private static final String ROUTE = "/orders/{name}";
    private static final int REQUESTS = 20;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "jboss-modules, flag, true",
        "jboss-modules, attach, false",
        "felix, flag, false",
        "felix, attach, true",
        "equinox, flag, false",
        "equinox, attach, false"
    })
    void requestsAreCountedWithNoFlagOfTheHosts(String host, String start, boolean always) throws Exception {
        assumeTrue(always || Project.longForm(), "runs with -Dsystally.long=true");
        try (Server server = start(host.equals("jboss-modules") ? asModule() : asBundle(host), start)) {
            for (boolean batching : List.of(false, true)) {
                if (batching) {
                    server.attach("batch=all");
                }
                Traffic traffic = new Traffic(server, batching);
                Client client = order(server);
                traffic.sent(ROUTE, REQUESTS).check(gained -> {
                    traffic.assertFileWrites(gained, ROUTE, "orders", 7 * REQUESTS);
                    traffic.assertSocketBytes(gained, ROUTE, client);
                });
            }
            assertThat(server.jvm().metrics().values("probe", "systally_probe_status", "state", "active"))
                    .contains("undertow", "server-pools");
            assertThat(server.jvm().stderr()).doesNotContain("failed");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"flag", "attach"})
    void aLoaderThatCannotReachTheAgentKeepsItsClassesAndFailsTheProbe(String start) throws Exception {
        assumeTrue(start.equals("flag") || Project.longForm(), "runs with -Dsystally.long=true");
        Jvm host = Stack.named("plugin-host")
                .command()
                .args(MAIN)
                .args(application().toArray());
        try (Server server = start(host, start)) {
            Traffic traffic = new Traffic(server, false);
            Client client = order(server);

            traffic.check(gained ->
                    assertThat(Traffic.bytesWritten(gained, "(background)")).isEqualTo(client.received()));
            assertThat(server.jvm().metrics().values("probe", "systally_probe_status", "state", "failed"))
                    .containsExactlyInAnyOrder("undertow", "server-pools");
            assertThat(server.jvm().stderr()).containsPattern("probe undertow failed: the class loader .*PluginHost");
        }
    }

    private static Server start(Jvm host, String start) throws Exception {
        Server server = Server.start(start.equals("flag") ? host.agent() : host);
        if (start.equals("attach")) {
            // So that the classes to rewrite are loaded and in use.
            Http.get(server.url("/orders/tea"));
            server.attach("port=0");
        }
        return server;
    }

    private static Client order(Server server) throws IOException {
        try (Client client = server.connect()) {
            for (int i = 0; i < REQUESTS; i++) {
                assertThat(client.get("/orders/tea").body()).isEqualTo("order tea");
            }
            return client;
        }
    }

    private static List<Path> application() throws IOException {
        return Stack.named("undertow").classpath();
    }

    private Jvm asModule() throws IOException {
        String roots = application().stream()
                .map(entry -> "<resource-root path='" + entry + "'/>")
                .collect(joining());
        Files.writeString(
                Files.createDirectories(folder.resolve("shop/main")).resolve("module.xml"), """
                <module xmlns="urn:jboss:module:1.9" name="shop">
                  <main-class name="%s"/>
                  <resources>%s</resources>
                  <dependencies><module name="java.se"/><module name="jdk.unsupported"/></dependencies>
                </module>
                """.formatted(MAIN, roots));
        return Jvm.jar(Stack.named("jboss-modules").classpath().get(1)).args("-mp", folder, "shop");
    }

    private Jvm asBundle(String framework) throws IOException {
        Jvm host = Stack.named(framework).command();
        Path bundle = folder.resolve("shop.jar");
        Path manifest = folder.resolve("manifest");
        List<String> line = new ArrayList<>(List.of("-c0fm", bundle.toString(), manifest.toString()));
        StringBuilder entries = new StringBuilder();
        for (Path entry : application()) {
            line.addAll(List.of(
                    "-C", entry.getParent().toString(), entry.getFileName().toString()));
            entries.append(entries.isEmpty() ? "" : ",\n ").append(entry.getFileName());
        }
        Files.writeString(manifest, """
                Bundle-ManifestVersion: 2
                Bundle-SymbolicName: shop
                DynamicImport-Package: javax.*,sun.misc,sun.reflect
                Bundle-ClassPath: %s
                """.formatted(entries));
        ToolProvider jar = ToolProvider.findFirst("jar").orElseThrow();
        assertThat(jar.run(System.out, System.err, line.toArray(String[]::new))).isZero();
        return host.args(bundle.toUri(), MAIN);
    }
}
